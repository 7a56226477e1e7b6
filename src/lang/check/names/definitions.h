#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Reports;

// All that a name can mean wherever it stands.
struct Meanings {
  Definition* definitions = nullptr;
  Overload* overloads = nullptr;
  std::array<std::optional<Field>, 3> fields;  // By ScopeKind.
  bool is_group = false;
};

// The names that the tables and the files define, and which file sees which.
class Definitions : Part {
 public:
  Definitions(const Part& base, Budget& budget, Reports& reports)
      : Part(base), budget_(budget), reports_(reports) {
    learn_tables();
  }

  void define_all(const ParsedFile& file);
  Definition* find(Sort sort, Name name, Range used_at, const Definition* excluded = nullptr);
  // Whether the host, asking for this name, gets another definition.
  bool is_hidden(const Definition& definition) const;
  Definition* constant_in(const ParsedFile& file, Name name) const;
  bool sees_constant(Name name) const;
  std::optional<Field> field_of(ScopeKind kind, Name name) const;
  std::optional<Field> field_in_group(ScopeKind kind, Name group, Name member) const;
  // Fields, variants or parameters: not too many, and each name once.
  bool has_sound_members(Syntaxes members, std::string_view what);
  std::span<Definition* const> all() const { return all_; }
  const Meanings& meanings(Name name) const { return meanings_[static_cast<size_t>(name)]; }

 private:
  void learn_tables();
  void define(Sort sort, const Syntax& item, const Syntax& named, const ParsedFile& file);
  void define_constants(const ParsedFile& file);
  void note_changes(const Syntax& syntax, const ParsedFile& file);

  Budget& budget_;
  Reports& reports_;

  std::vector<Meanings> meanings_;  // By name.
  std::vector<Definition*> all_;
};

}  // namespace mote::lang
