#include "lang/index/symbol_table.h"

#include <algorithm>

namespace mote::lang {
namespace {

std::string_view owner_of_group(const FieldRow& field) { return field.name.substr(0, field.name.find('.')); }

SymbolKind kind_of(const Variable& variable) {
  switch (variable.storage) {
    case Storage::Own: return SymbolKind::OwnField;
    case Storage::Shared: return SymbolKind::Shared;
    default: return SymbolKind::Local;
  }
}

}  // namespace

Origin origin_of(const ParsedFile& file) {
  return file.is_users() ? Origin::User : file.kind == FileKind::Library ? Origin::Library : Origin::Prelude;
}

SymbolTable::SymbolTable(std::span<Definition* const> definitions, const ParsedFile& root, const Names& names,
                         Analysis& analysis, Analysis::Details& details)
    : definitions_(definitions),
      names_(names),
      files_(analysis.diagnostics),
      symbols_(analysis.symbols),
      details_(details),
      analysed_(analysis.files),
      arguments_left_(kMostTokens / 8) {
  symbols_.reserve(4 * definitions.size() + 2 * kBuiltins.size());
  add_fields();
  add_words();
  for (const Definition* definition : definitions) add_definition(*definition);
  for (const Definition* definition : definitions) {
    if (definition->sort == Sort::Effect) describe_effect(by_definition_.at(definition), *definition);
  }
  list_globals(root);
}

SymbolId SymbolTable::add(Symbol symbol) {
  const auto id = static_cast<SymbolId>(symbols_.size());
  if (symbol.definition) by_place_.emplace(Place(symbol.definition->file, symbol.definition->begin), id);
  symbols_.push_back(std::move(symbol));
  return id;
}

void SymbolTable::list_globals(const ParsedFile& root) {
  for (auto definition = definitions_.rbegin(); definition != definitions_.rend(); ++definition) {
    const Definition& known = **definition;
    if (!is_visible_in(root, known) || known.file->kind == FileKind::Prelude) continue;
    const bool for_scripts = known.sort == Sort::Variable || known.syntax->form == Form::Extern;
    details_.globals.push_back({by_definition_.at(&known), for_scripts ? Where::Scripts : Where::Both});
  }
  for (const Definition* known : definitions_) {
    if (known->file->kind != FileKind::Prelude || !is_visible_in(root, *known)) continue;
    const Symbol& symbol = symbols_[by_definition_.at(known)];
    const auto takes_glyphs = [](std::string_view argument) { return argument.ends_with(": glyphs"); };
    const bool has_glyphs =
        symbol.type.starts_with("glyph") || std::ranges::any_of(symbol.arguments, takes_glyphs);
    details_.globals.push_back({by_definition_.at(known), has_glyphs ? Where::Effects : Where::Both});
  }
  details_.globals.insert(details_.globals.end(), built_in_.begin(), built_in_.end());
}

std::optional<SymbolId> SymbolTable::symbol_for(const Meaning& meaning) {
  return std::visit([this](auto meant) { return find(meant); }, meaning);
}

std::optional<SymbolId> SymbolTable::defined_at(Range name) const {
  const auto known = by_place_.find({name.file, name.begin});
  return known == by_place_.end() ? std::nullopt : std::optional(known->second);
}

std::optional<SymbolId> SymbolTable::container_of(Range range) const {
  auto before = containers_.upper_bound({range.file, range.begin});
  if (before == containers_.begin()) return std::nullopt;
  const Range extent = symbols_[(--before)->second].extent;
  return extent.file == range.file && range.end <= extent.end ? std::optional(before->second) : std::nullopt;
}

std::optional<SymbolId> SymbolTable::find(const Variable* variable) {
  if (variable->name.empty() || variable->storage == Storage::Captured) return std::nullopt;
  if (const std::optional<SymbolId> known = defined_at(variable->range)) return known;
  return add({.kind = kind_of(*variable),
              .origin = analysed_[variable->range.file].origin,
              .name = std::string(variable->name),
              .signature = std::string(variable->name),
              .definition = variable->range,
              .extent = variable->range,
              .container = container_of(variable->range)});
}

void SymbolTable::learn_type(SymbolId id, const Variable& variable, int rank) {
  Symbol& symbol = symbols_[id];
  if (variable.type->kind == TypeKind::Error || (symbol.kind == SymbolKind::Constant && !symbol.type.empty()))
    return;
  int& best = type_ranks_.try_emplace(id, -1).first->second;
  if (rank <= best) return;
  best = rank;
  symbol.type = variable.type->name;
  if (symbol.kind != SymbolKind::Parameter && symbol.kind != SymbolKind::Constant)
    symbol.signature =
        join({symbol.kind == SymbolKind::Shared ? "shared " : "", symbol.name, ": ", symbol.type});
}

std::optional<SymbolId> SymbolTable::find(const Definition* definition) const {
  return by_definition_.at(definition);
}

std::optional<SymbolId> SymbolTable::find(const BuiltinRow* row) const {
  return first_row_ + static_cast<SymbolId>(row->id);
}

std::optional<SymbolId> SymbolTable::find(const Type* type) const {
  return first_type_ + static_cast<SymbolId>(type->kind) - static_cast<SymbolId>(TypeKind::Void);
}

std::optional<SymbolId> SymbolTable::find(Field field) const {
  return first_field_ + static_cast<SymbolId>(field);
}

std::optional<SymbolId> SymbolTable::find(const Scope* emitter) {
  const Range range = emitter->range;
  const size_t name_at = files_.file_text(range.file).find(emitter->name, range.begin + std::size("emitter"));
  const Range name{range.file, static_cast<uint32_t>(name_at),
                   static_cast<uint32_t>(name_at + emitter->name.size())};
  if (const std::optional<SymbolId> known = defined_at(name)) return known;
  return add({.kind = SymbolKind::Emitter,
              .origin = analysed_[range.file].origin,
              .name = std::string(emitter->name),
              .signature = join({"emitter ", emitter->name}),
              .definition = name,
              .extent = range,
              .container = container_of(range)});
}

std::optional<SymbolId> SymbolTable::find(PartOf part) const {
  const auto index = static_cast<SymbolId>(part.index);
  if (part.type->kind == TypeKind::Vec2) return first_coordinate_ + index;
  if (part.type->kind == TypeKind::Color) return first_channel_ + index;
  const std::vector<SymbolId>& parts = symbols_[by_definition_.at(facts(part.type).definition)].parts;
  return index < parts.size() ? std::optional(parts[index]) : std::nullopt;
}

std::optional<SymbolId> SymbolTable::find(Word word) const {
  const auto known = words_.find({word.as, names_[word.name]});
  return known == words_.end() ? std::nullopt : std::optional(known->second);
}

SymbolId SymbolTable::atom(Name name) {
  const auto [known, fresh] = atoms_.try_emplace(name);
  if (fresh) {
    known->second = add_built_in(SymbolKind::Atom, names_[name], "atom", "");
    symbols_.back().signature = join({":", names_[name]});
  }
  return known->second;
}

std::optional<SymbolId> SymbolTable::effect_called(Name name) const {
  const auto known = effects_.find(name);
  if (known == effects_.end()) return std::nullopt;
  const auto& all = known->second;
  const auto own =
      std::find_if(all.rbegin(), all.rend(), [](const Definition* d) { return d->file->is_users(); });
  return by_definition_.at(own != all.rend() ? *own : all.back());
}

MemberList SymbolTable::members_of(const Receiver& receiver) {
  MemberList list;
  if (receiver.group != Name::None) {
    for (const FieldRow& field : kFields) {
      const bool is_in_group =
          field.name != names_[receiver.group] && owner_of_group(field) == names_[receiver.group];
      if (is_in_group && field.owner == receiver.scope->kind) list.symbols.push_back(*find(field.id));
    }
    return list;
  }
  if (const Scope* scope = receiver.scope) {
    for (const Variable* variable : scope->variables) {
      if (const std::optional<SymbolId> id = find(variable)) list.symbols.push_back(*id);
    }
    for (const SymbolId id : details_.fields[static_cast<size_t>(scope->kind)]) {
      if (symbols_[id].name != names_[Name::Bounds]) list.symbols.push_back(id);
    }
    if (receiver.is_parent) list.symbols.push_back(*find(Field::ParentAlive));
    const Scope* emitter = scope->kind == ScopeKind::Particle ? scope->parent : scope;
    if (emitter->parent != nullptr && emitter->parent->kind != ScopeKind::Effect)
      list.symbols.push_back(details_.parent_prefix);
    return list;
  }
  const Type* type = receiver.type;
  const size_t parts = type->kind == TypeKind::Vec2     ? 2
                       : type->kind == TypeKind::Color  ? 4
                       : type->kind == TypeKind::Struct ? type->members.size()
                       : receiver.is_enum_itself        ? type->variants.size()
                                                        : 0;
  for (size_t i = 0; i < parts; ++i) {
    if (const std::optional<SymbolId> id = find(PartOf{type, i})) list.symbols.push_back(*id);
  }
  if (!receiver.is_enum_itself && type->kind != TypeKind::Error) list.value_type = type->name;
  return list;
}

}  // namespace mote::lang
