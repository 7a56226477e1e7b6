#include "kernel/word_names.h"

namespace mote::kernel {
namespace {

Holds what_is_held(lang::TypeKind type) {
  switch (type) {
    case lang::TypeKind::Bool: return Holds::Truth;
    case lang::TypeKind::Glyph: return Holds::Glyph;
    case lang::TypeKind::Glyphs: return Holds::Glyphs;
    case lang::TypeKind::Atom: return Holds::Atom;
    default: return Holds::Number;
  }
}

Holds held_in_word(const lang::Type& type, uint32_t word) {
  if (type.by_handle) return Holds::Items;
  if (type.kind == lang::TypeKind::Array) return held_in_word(*type.element, word % width_of(*type.element));
  for (const lang::Member& member : type.members) {
    if (word < width_of(*member.type)) return held_in_word(*member.type, word);
    word -= width_of(*member.type);
  }
  return what_is_held(type.kind);
}

}  // namespace

std::string_view UniqueNames::add(const std::string& name) {
  const uint32_t use = ++uses_[name];
  return arena_.text(use == 1 ? name : name + "#" + std::to_string(use));
}

std::span<const NamedWord> name_variables(const lang::Scope& scope, const ScopeLayout& layout, Arena& arena) {
  UniqueNames names(arena);
  std::vector<NamedWord> words;
  for (const lang::Variable* variable : scope.variables) {
    const std::string name(variable->name);
    uint32_t place = layout.word_of[variable->index];
    const auto add_value = [&](const std::string& called) {
      for (uint32_t i = 0; i < width_of(*variable->type); ++i, ++place) {
        const std::optional<uint32_t> constant = layout.constants[place];
        words.push_back({names.add(called),
                         held_in_word(*variable->type, i),
                         {constant ? TraitSource::kNotStored : place, constant.value_or(0)}});
      }
    };
    add_value(name);
    if (variable->storage != lang::Storage::Shared) continue;
    add_value(name + " written");
    words.push_back({names.add(name + " writer"), Holds::Number, {place}});
    words.push_back({names.add(name + " added"), Holds::Number, {place + 1}});
  }
  auto last = static_cast<uint32_t>(layout.constants.size());
  for (const lang::Trigger& trigger : scope.triggers) {
    if (trigger.kind == lang::TriggerKind::Once) words.push_back({names.add("once"), Holds::Truth, {--last}});
  }
  return arena.copy(words);
}

std::span<const NamedWord> name_particle_words(const lang::Scope& scope, std::span<const StateWord> state,
                                               std::span<const uint32_t> column_of, Arena& arena) {
  const auto first_variable = ParticleRules::kFirstFlagBox + static_cast<uint32_t>(scope.triggers.size());
  UniqueNames names(arena);
  std::vector<NamedWord> words;
  uint32_t within = 0;
  for (size_t i = 0; i < state.size(); ++i) {
    const uint32_t box = state[i].box;
    within = i > 0 && state[i - 1].box == box ? within + 1 : 0;
    NamedWord word{names.add(std::string(state[i].name).append(state[i].suffix)),
                   Holds::Number,
                   {column_of[i], state[i].constant.value_or(0)}};
    if (box >= first_variable) {
      word.holds = held_in_word(*scope.variables[box - first_variable]->type, within);
    } else if (box < lang::kFields.size() && lang::kFields[box].type != lang::TypeKind::Atom) {
      // A field's choices are not always among the program's atoms, and any number is safe in one.
      word.holds = what_is_held(lang::kFields[box].type);
    }
    if (word.source.stored() || word.source.constant != 0) words.push_back(word);
  }
  return arena.copy(words);
}

}  // namespace mote::kernel
