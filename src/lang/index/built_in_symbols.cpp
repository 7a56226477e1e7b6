// The symbols that the tables define.
#include <algorithm>

#include "lang/index/symbol_table.h"

namespace mote::lang {
namespace {

struct WordRow {
  std::string_view name;
  std::string_view type;
  std::string_view help;
};

constexpr std::array<WordRow, 3> kStartOptions{{
    {"origin", "vec2", "Where the started effect is played from. Left out, it follows the starter's."},
    {"target", "vec2", "Where the started effect is played to. Left out, it follows the starter's."},
    {"delay", "int", "Ticks before the started effect begins."},
}};

constexpr std::array<WordRow, 3> kPrefixes{{
    {"effect", "", "Reaches the effect's parameters, values and fields."},
    {"emitter", "", "Reaches the fields of the nearest emitter."},
    {"parent", "", "Reaches the particle or emitter that made the nearest emitter, as it was then."},
}};

constexpr std::array<WordRow, 6> kChannelsAndCoordinates{{
    {"r", "int", "The red channel, from 0 to 255."},
    {"g", "int", "The green channel, from 0 to 255."},
    {"b", "int", "The blue channel, from 0 to 255."},
    {"a", "int", "The opacity, from 0 to 255."},
    {"x", "float", "It grows to the right."},
    {"y", "float", "It grows downward."},
}};

}  // namespace

SymbolId SymbolTable::add_built_in(SymbolKind kind, std::string_view name, std::string_view type,
                                   std::string_view doc) {
  return add({.kind = kind,
              .origin = Origin::BuiltIn,
              .name = std::string(name),
              .type = std::string(type),
              .signature = join({name, type.empty() ? "" : ": ", type}),
              .doc = std::string(doc)});
}

// `signature` is as the tables have it: `(a: int, b: int) -> int`.
SymbolId SymbolTable::add_row(std::string_view name, std::string_view signature, std::string_view help) {
  const size_t arrow = signature.find(" -> ");
  const SymbolId id = add_built_in(SymbolKind::Function, name,
                                   arrow == std::string_view::npos ? "" : signature.substr(arrow + 4), help);
  symbols_[id].signature = join({name, signature});
  for (std::string_view rest = signature.substr(1, signature.find(')') - 1); !rest.empty();) {
    const size_t length = std::min(rest.find(", "), rest.size());
    symbols_[id].arguments.emplace_back(rest.substr(0, length));
    rest.remove_prefix(std::min(length + 2, rest.size()));
  }
  return id;
}

void SymbolTable::add_fields() {
  first_field_ = static_cast<SymbolId>(symbols_.size());
  for (const FieldRow& field : kFields) {
    add_built_in(SymbolKind::Field, field.name, simple_type(field.type)->name, field.help);
    symbols_.back().field = field.id;
  }
  for (const FieldRow& field : kFields) {
    if (field.id == Field::ParentAlive) continue;
    std::vector<SymbolId>& bare = details_.fields[static_cast<size_t>(field.owner)];
    const SymbolId id = first_field_ + static_cast<SymbolId>(field.id);
    const std::string_view group = field.name.substr(0, field.name.find('.'));
    if (group == field.name) {
      bare.push_back(id);
      continue;
    }
    const auto [known, fresh] = words_.try_emplace({Word::As::Group, group});
    if (fresh)
      bare.push_back(known->second = add_built_in(SymbolKind::Group, group, "", "A group of fields:"));
    symbols_[known->second].doc += join({fresh ? " `" : ", `", field.name, "`"});
    symbols_[known->second].parts.push_back(id);
  }
}

void SymbolTable::add_words() {
  for (const IntrinsicRow& row : kIntrinsics) {
    const SymbolId id =
        !row.signature.empty()
            ? add_row(row.name, row.signature, row.help)
            : add_built_in(SymbolKind::Constant, row.name, row.name == "forever" ? "int" : "float", row.help);
    words_[{Word::As::Intrinsic, row.name}] = id;
    built_in_.push_back({id, row.where});
  }
  first_row_ = static_cast<SymbolId>(symbols_.size());
  for (const BuiltinRow& row : kBuiltins)
    built_in_.push_back({add_row(row.name, row.signature, row.help), row.where});
  first_type_ = static_cast<SymbolId>(symbols_.size());
  for (const SimpleTypeName& entry : simple_type_names()) {
    const Type* type = simple_type(entry.kind);
    if (type->name != entry.name) continue;
    const Where where = !facts(type).in_scripts   ? Where::Effects
                        : !facts(type).in_effects ? Where::Scripts
                                                  : Where::Both;
    built_in_.push_back({add_built_in(SymbolKind::Type, entry.name, "", ""), where});
  }
  first_channel_ = static_cast<SymbolId>(symbols_.size());
  first_coordinate_ = first_channel_ + 4;
  for (const WordRow& row : kChannelsAndCoordinates)
    add_built_in(SymbolKind::Member, row.name, row.type, row.help);
  for (SymbolId type = first_type_; type < first_channel_; ++type) {
    Symbol& symbol = symbols_[type];
    if (symbol.name == "vec2") symbol.parts = {first_coordinate_, first_coordinate_ + 1};
    if (symbol.name == "color")
      symbol.parts = {first_channel_, first_channel_ + 1, first_channel_ + 2, first_channel_ + 3};
  }
  for (const WordRow& row : kStartOptions) {
    details_.start_options.push_back(words_[{Word::As::StartOption, row.name}] =
                                         add_built_in(SymbolKind::Parameter, row.name, row.type, row.help));
  }
  for (const WordRow& row : kPrefixes)
    words_[{Word::As::Prefix, row.name}] = add_built_in(SymbolKind::Prefix, row.name, row.type, row.help);
  details_.effect_prefix = words_.at({Word::As::Prefix, "effect"});
  details_.emitter_prefix = words_.at({Word::As::Prefix, "emitter"});
  details_.parent_prefix = words_.at({Word::As::Prefix, "parent"});
}

}  // namespace mote::lang
