#include "lang/check/names/name_hints.h"

#include <algorithm>
#include <initializer_list>

#include "lang/check/hints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/color_names.h"
#include "lang/intrinsics.h"
#include "lang/library_names.h"

namespace mote::lang {
namespace {

Hint hint_to_call(std::string_view name, Range range, bool takes_nothing) {
  return takes_nothing ? hint_to_write("to call it, write", range, join({name, "()"}))
                       : Hint(join({"to call it, write `", name, "(...)`"}));
}

bool has_no_parameters(const Syntax& function) {
  return (function.form == Form::Extern ? function.children : function.all_but_last()).empty();
}

}  // namespace

Hint NameHints::hint_for_name(const Syntax& syntax) const {
  const Name name = syntax.name;
  const Range range = name_range(syntax);
  const std::string_view text = names_[name];
  if (Hint hint = hint_for_outer_field(syntax); !hint.empty()) return hint;
  for (const Definition* definition : definitions_.all()) {
    if (definition->sort == Sort::Variable && names_[definition->name].substr(1) == text)
      return did_you_mean(range, join({"@", text}));
    if (definition->sort == Sort::Function && definition->name == name && is_visible(*definition))
      return hint_to_call(text, range, has_no_parameters(*definition->syntax));
    if (definition->syntax->form != Form::Enum) continue;
    for (const Syntax* variant : definition->syntax->children) {
      if (variant->name == name) return did_you_mean(range, join({names_[definition->name], ".", text}));
    }
  }
  if (std::string hint = hint_for_file_local(name); !hint.empty()) return hint;
  if (const Overload* builtin = definitions_.meanings(name).overloads;
      builtin != nullptr && builtin->row != nullptr &&
      builtin->exists[static_cast<size_t>(here_.piece->dialect)])
    return hint_to_call(text, range, builtin->row->signature.starts_with("()"));
  if (here_.scope != nullptr) {
    if (Hint hint = hint_for_synonym(here_.scope->kind(), text, range); !hint.empty()) return hint;
  }
  if (color_from_name(text) || atoms_.has(name)) return hint_for_atom(text, range);

  Suggester suggester(text);
  variables_.suggest_variables(suggester);
  if (in_lanes()) suggest_definitions(Sort::Constant, suggester);
  if (here_.scope != nullptr) {
    suggest_fields(here_.scope->kind(), suggester);
    suggest_fields(ScopeKind::Effect, suggester);
  }
  for (const IntrinsicRow& intrinsic : kIntrinsics) {
    if (intrinsic.signature.empty()) suggester.consider(intrinsic.name);
  }
  suggester.consider("true");
  suggester.consider("false");
  return hint_from(suggester, range);
}

// Straight after a label's `:`, the atom's would make a `::`.
Hint NameHints::hint_for_atom(std::string_view name, Range range) const {
  Hint hint = did_you_mean(range, join({":", name}));
  if (diagnostics_.file_text(range.file).substr(0, range.begin).ends_with(':'))
    hint.fixes[0].text.insert(0, " ");
  return hint;
}

// For a name that the file's own statements assign, and that a function of the script then uses.
std::string NameHints::hint_for_file_local(Name name) const {
  const auto assigns_it = [&](const Syntax* item) {
    return item->form == Form::Assign && (*item)[0].form == Form::Identifier && (*item)[0].name == name;
  };
  if (at_top_level() || here_.file == nullptr || std::ranges::none_of(here_.file->items, assigns_it))
    return {};
  return join({"functions share only module variables: write `@", names_[name], "`, here and at file level"});
}

Hint NameHints::hint_for_outer_field(const Syntax& syntax) const {
  const Name name = syntax.name;
  const std::string_view text = names_[name];
  if (here_.scope == nullptr) {
    const bool is_field =
        definitions_.field_of(ScopeKind::Effect, name) || definitions_.field_of(ScopeKind::Emitter, name) ||
        definitions_.field_of(ScopeKind::Particle, name) || definitions_.meanings(name).is_group;
    if (!is_field || !in_lanes()) return {};
    return here_.function != nullptr ? "a function sees only its parameters: pass it in"
                                     : "a default must be a constant";
  }
  if (std::string hint = hint_for_group(here_.scope->kind(), name); !hint.empty()) return hint;
  if (name == Name::Bounds) return "write `bounds.min`, `bounds.max` or `bounds.size`";
  if (name == Name::Emitter || name == Name::Parent || name == Name::Effect)
    return join({"name one of its fields, as in `", text, name == Name::Effect ? ".tick`" : ".age`"});
  const OpenScope* emitter = nearest(here_.scope, ScopeKind::Emitter);
  if (emitter == nullptr) return {};
  if (definitions_.field_of(ScopeKind::Emitter, name))
    return did_you_mean(syntax.range, join({"emitter.", text}));
  if (definitions_.field_of(emitter->outer->kind(), name))
    return did_you_mean(syntax.range, join({"parent.", text}));
  return definitions_.field_of(ScopeKind::Particle, name) ? "only a particle has that field" : "";
}

Hint NameHints::hint_for_unknown(Sort sort, const Syntax& named) {
  if (!reports_.hints_wanted()) return {};
  const Name name = named.name;
  for (const Definition* other = definitions_.meanings(name).definitions; other != nullptr;
       other = other->next) {
    if (other->sort == Sort::Effect && sort == Sort::Function)
      return join({"it is an effect: write `start ", names_[name],
                   "(...)` in an effect, or `play(:", names_[name], ", ...)` in a script"});
    if (other->sort == Sort::Type && sort == Sort::Function)
      return join({"a struct is built as `", names_[name], "{...}`"});
    if (other->sort != sort || is_visible(*other)) continue;
    return join(
        {other->syntax->is_private ? "it is private to " : "this file does not import ", other->file->path});
  }
  if (Hint hint = hint_for_import(sort, name); !hint.empty()) return hint;
  Suggester suggester(names_[name]);
  suggest_definitions(sort, suggester);
  return hint_from(suggester, name_range(named));
}

Hint NameHints::hint_for_import(Sort sort, Name name) const {
  const bool in_library = sort == Sort::Effect ? library_has_effect(names_[name])
                                               : sort == Sort::Function && library_has_function(names_[name]);
  if (!in_library || here_.file->imports_library) return {};
  const Range first = here_.file->items[0]->range;
  const std::string_view before = diagnostics_.file_text(first.file).substr(0, first.begin);
  const auto line = static_cast<uint32_t>(before.rfind('\n') + 1);
  return Hint("it is in the library: add `import \"std\"`")
      .with_fix({first.file, line, line}, "import \"std\"\n", "Add `import \"std\"`");
}

void NameHints::suggest_definitions(Sort sort, Suggester& suggester) const {
  for (const Definition* definition : definitions_.all()) {
    // An effect can neither start itself nor be its own variant.
    const bool is_this_effect = definition->effect != nullptr && definition->effect == here_.piece;
    if (definition->sort == sort && is_visible(*definition) && !is_this_effect)
      suggester.consider(names_[definition->name]);
  }
  if (sort == Sort::Type) {
    for (const SimpleTypeName& type : simple_type_names()) suggester.consider(type.name);
  }
  if (sort != Sort::Function) return;
  for (const BuiltinRow& builtin : kBuiltins) {
    if (exists_in(builtin.where, here_.piece->dialect)) suggester.consider(builtin.name);
  }
  for (const IntrinsicRow& intrinsic : kIntrinsics) {
    if (exists_in(intrinsic.where, here_.piece->dialect) && !intrinsic.signature.empty())
      suggester.consider(intrinsic.name);
  }
}

Hint NameHints::hint_for_synonym(ScopeKind kind, std::string_view name, Range range) {
  const auto among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, name) > 0;
  };
  if (among({"color", "colour"}))
    return Hint("did you mean `fg` or `bg`?").with_fix(range, "fg").with_fix(range, "bg");
  if (kind == ScopeKind::Effect) return {};
  if (among({"life", "lifespan", "ttl", "duration"})) return did_you_mean(range, "lifetime");
  if (among({"position"})) return did_you_mean(range, "pos");
  if (kind == ScopeKind::Emitter) return {};
  if (among({"alpha", "opacity"}))
    return "opacity is part of a colour: write `fg = fade(tint, 0.5)`, or set `fg.a` from 0 to 255";
  return among({"char", "character", "symbol"}) ? did_you_mean(range, "glyph") : Hint();
}

Hint NameHints::hint_for_length(const Syntax& named, const Type* type) const {
  const std::string_view name = names_[named.name];
  const bool has_length =
      type->kind == TypeKind::Array || type->kind == TypeKind::String || type->kind == TypeKind::Glyphs;
  return has_length && (name == "length" || name == "size" || name == "count")
             ? did_you_mean(name_range(named), "len")
             : Hint();
}

void NameHints::suggest_fields(ScopeKind kind, Suggester& suggester) {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind) suggester.consider(field.name);
  }
}

std::string NameHints::hint_for_group(ScopeKind kind, Name group) const {
  std::string all;
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && group_of(field) == names_[group])
      all += join({all.empty() ? "the group has `" : ", `", field.name, "`"});
  }
  return all;
}

std::string NameHints::hint_for_hidden_group(const Syntax& member) const {
  if (here_.scope == nullptr || member.form != Form::Member || member[0].form != Form::Identifier ||
      !definitions_.field_in_group(here_.scope->kind(), member[0].name, member.name))
    return {};
  const std::string_view group = names_[member[0].name];
  return join({"your own `", group, "` hides the field `", group, ".", names_[member.name], "`: rename it"});
}

Hint NameHints::hint_for_member_of_group(ScopeKind kind, std::string_view member, Range range) {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && !group_of(field).empty() && member_name(field) == member)
      return hint_to_write("remove it, or use it; the built-in field is", range, std::string(field.name));
  }
  return {};
}

}  // namespace mote::lang
