#pragma once

#include <map>
#include <unordered_map>

#include "lang/check/trace.h"
#include "lang/index/details.h"

namespace mote::lang {

Origin origin_of(const ParsedFile& file);

// Makes the symbols of an Analysis: one for each thing, however often it was checked.
class SymbolTable {
 public:
  // Starts with all that the tables and the files define.
  SymbolTable(std::span<Definition* const> definitions, const ParsedFile& root, const Names& names,
              Analysis& analysis, Analysis::Details& details);

  // None for what has no name.
  std::optional<SymbolId> symbol_for(const Meaning& meaning);
  std::optional<SymbolId> defined_at(Range name) const;
  SymbolId atom(Name name);
  // The one that the host gets for that name.
  std::optional<SymbolId> effect_called(Name name) const;
  // Of the attempts at a variable, the one of the highest rank gives its type.
  void learn_type(SymbolId symbol, const Variable& variable, int rank);
  MemberList members_of(const Receiver& receiver);

 private:
  SymbolId add(Symbol symbol);
  SymbolId add_defined(SymbolKind kind, const Syntax& named, Range extent, Origin origin);
  SymbolId add_built_in(SymbolKind kind, std::string_view name, std::string_view type, std::string_view doc);
  SymbolId add_row(std::string_view name, std::string_view signature, std::string_view help);
  void add_fields();
  void add_words();
  void add_definition(const Definition& definition);
  void describe_function(SymbolId id, const Definition& definition);
  void describe_type(SymbolId id, const Definition& definition);
  void add_parameters(SymbolId id, const Syntax& effect);
  void describe_effect(SymbolId id, const Definition& definition);
  void list_globals(const ParsedFile& root);
  const Definition* base_of(const Definition& variant) const;
  std::optional<SymbolId> find(const Variable* variable);
  std::optional<SymbolId> find(const Definition* definition) const;
  std::optional<SymbolId> find(const BuiltinRow* row) const;
  std::optional<SymbolId> find(const Type* type) const;
  std::optional<SymbolId> find(const Scope* emitter);
  std::optional<SymbolId> find(Field field) const;
  std::optional<SymbolId> find(PartOf part) const;
  std::optional<SymbolId> find(Word word) const;
  std::optional<SymbolId> container_of(Range range) const;
  std::string brief(Range range) const;

  std::span<Definition* const> definitions_;
  const Names& names_;
  const Diagnostics& files_;
  std::vector<Symbol>& symbols_;
  Analysis::Details& details_;
  const std::vector<AnalysedFile>& analysed_;

  using Place = std::pair<uint32_t, uint32_t>;
  std::map<Place, SymbolId> by_place_;
  std::map<Place, SymbolId> containers_;
  std::unordered_map<const Definition*, SymbolId> by_definition_;
  std::unordered_map<Name, std::vector<const Definition*>> effects_;
  std::map<std::pair<Word::As, std::string_view>, SymbolId> words_;
  std::unordered_map<Name, SymbolId> atoms_;
  std::unordered_map<SymbolId, int> type_ranks_;
  std::vector<GlobalName> built_in_;
  SymbolId first_field_ = 0;
  SymbolId first_row_ = 0;
  SymbolId first_type_ = 0;
  SymbolId first_coordinate_ = 0;
  SymbolId first_channel_ = 0;
  size_t arguments_left_;
};

}  // namespace mote::lang
