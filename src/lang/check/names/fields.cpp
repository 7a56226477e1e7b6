#include "lang/check/names/fields.h"

#include <algorithm>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/hints.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/choices.h"

namespace mote::lang {
namespace {

OpenScope& open_scope_of(OpenScope* from, const Scope* scope) {
  while (from->scope != scope) from = from->outer;
  return *from;
}

bool has_unknown_length(const Type* type) {
  return type->kind == TypeKind::Array && !type->by_handle &&
         (type->length == 0 || has_unknown_length(type->element));
}

}  // namespace

const Node* Fields::name_in_effect(const Syntax& syntax) {
  OpenScope& here = *here_.scope;
  const Binding* binding = variables_.binding_of(syntax.name);
  const bool is_local =
      binding != nullptr && binding->scope == &here && binding->variable->storage == Storage::Local;
  const Node* node = nullptr;
  if (const std::optional<Field> own = definitions_.field_of(here.kind(), syntax.name); own && !is_local) {
    const bool has_twin = binding != nullptr && binding->variable->storage == Storage::Parameter;
    if (has_twin && row(*own).access == Access::Set && !here.scope->assigns(*own) &&
        !is_being_written(syntax))
      reports_.warning(
          Code::UnsetField, syntax.range,
          join({"this is the field `", names_[syntax.name], "`, which still has its default"}),
          hint_to_write("the parameter is", syntax.range, join({"effect.", names_[syntax.name]})));
    mention(syntax, *own);
    node = field_node(here, *own, syntax.range);
    if (!is_being_written(syntax)) lints_.advise_on_read(here, node);
  } else if (const std::optional<Field> global = definitions_.field_of(ScopeKind::Effect, syntax.name);
             global && (binding == nullptr || binding->variable->storage != Storage::Local)) {
    mention(syntax, *global);
    node = field_node(*nearest(&here, ScopeKind::Effect), *global, syntax.range);
  } else if (binding == nullptr) {
    return nullptr;
  } else {
    mention(syntax, binding->variable);
    node = nodes_.variable_node(binding->variable, syntax.range);
    if (binding->scope != &here &&
        (binding->variable->storage == Storage::Local || binding->scope->kind() == ScopeKind::Particle)) {
      OpenScope* emitter = &here;
      while (emitter->outer != binding->scope) emitter = emitter->outer;
      return capture(*emitter, node);
    }
  }
  return is_being_written(syntax) ? node : note_read(node);
}

const Node* Fields::note_read(const Node* node) {
  if (node->kind == NodeKind::Variable) facts(node->variable).is_read = true;
  if (node->kind == NodeKind::Field && row(node->field).access != Access::Constant)
    open_scope_of(here_.scope, node->scope).scope->read.set(static_cast<size_t>(node->field));
  return node;
}

const Node* Fields::field_node(const OpenScope& scope, Field field, Range range) {
  Node* node = nodes_.make(row(field).access == Access::Constant ? NodeKind::Literal : NodeKind::Field,
                           simple_type(row(field).type), range);
  node->field = field;
  node->scope = scope.scope;
  if (field == Field::TickRate) node->integer = scope.scope->tick_rate;
  if (field == Field::Space) node->integer = static_cast<int64_t>(scope.scope->space);
  if (field == Field::Layer) node->integer = scope.scope->layer;
  return node;
}

// Reads, through the emitter's own copy, a field or variable of the scope that makes it.
const Node* Fields::capture(OpenScope& emitter, const Node* value) {
  if (value->kind == NodeKind::Literal) return value;
  note_read(value);
  lints_.advise_on_read(*emitter.outer, value);
  const auto same_source = [&](const Capture& known) {
    return known.value->variable == value->variable && known.value->field == value->field;
  };
  budget_.spend(emitter.captures.size(), value->range);
  const auto known = std::find_if(emitter.captures.begin(), emitter.captures.end(), same_source);
  if (known != emitter.captures.end()) return nodes_.variable_node(known->copy, value->range);

  VariableFacts* copy = variables_.new_variable(Name::None, storable(value->type, value->range),
                                                Storage::Captured, value->range);
  copy->name = value->variable != nullptr ? value->variable->name : row(value->field).name;
  copy->owner = emitter.scope;
  copy->index = static_cast<uint32_t>(emitter.variables.size());
  emitter.variables.push_back(copy);
  emitter.captures.push_back({copy, value});
  return nodes_.variable_node(copy, value->range);
}

const Type* Fields::storable(const Type* type, Range range) {
  if (type->kind == TypeKind::Tuple)
    return reports_
        .error(Code::BadType, range, "several results cannot be kept as one",
               "take them apart, as in `a, b = f()`")
        ->type;
  if (has_unknown_length(type))
    return reports_
        .error(Code::BadType, range, "the length of this list is not known, so it cannot be kept",
               "leave out the function's `:: []T` result")
        ->type;
  return type;
}

std::optional<ScopePath> Fields::scope_named_by(const Syntax& syntax, Name member) {
  OpenScope* from = here_.scope;
  if (syntax.form == Form::Member && syntax.name == Name::Parent) {
    const std::optional<ScopePath> inner = scope_named_by(syntax[0], syntax.name);
    if (!inner || inner->scope == nullptr) return inner;
    from = inner->scope;
  } else if (syntax.form != Form::Identifier) {
    return std::nullopt;
  } else if (syntax.name == Name::Effect) {
    mention(syntax, Word{Word::As::Prefix, syntax.name});
    return ScopePath{nearest(from, ScopeKind::Effect)};
  } else if (syntax.name != Name::Emitter && syntax.name != Name::Parent) {
    while (from != nullptr && from->name != syntax.name) from = from->outer;
    // An emitter may share its name with a value, such as a parameter.
    const bool is_value = variables_.binding_of(syntax.name) != nullptr ||
                          definitions_.field_of(here_.scope->kind(), syntax.name) ||
                          definitions_.field_of(ScopeKind::Effect, syntax.name);
    if (from == nullptr || (is_value && !definitions_.field_of(ScopeKind::Emitter, member) &&
                            variables_.binding_in(*from, member) == nullptr))
      return std::nullopt;
    mention(syntax, from->scope);
    return ScopePath{from};
  }
  OpenScope* emitter = nearest(from, ScopeKind::Emitter);
  if (emitter != nullptr && (syntax.name == Name::Emitter || emitter->outer->kind() != ScopeKind::Effect)) {
    mention(syntax, Word{Word::As::Prefix, syntax.name});
    return syntax.name == Name::Emitter ? ScopePath{emitter} : ScopePath{emitter->outer, emitter};
  }
  if (syntax.form == Form::Identifier && variables_.binding_of(syntax.name) != nullptr) return std::nullopt;
  reports_.error(Code::UnknownName, syntax.range, join({"there is no `", names_[syntax.name], "` here"}),
                 syntax.name == Name::Emitter
                     ? "this code is not inside an emitter"
                     : "only an emitter made by a particle or another emitter has one");
  return ScopePath{};
}

const Node* Fields::member_of_scope(ScopePath path, const Syntax& syntax) {
  if (path.scope == nullptr) return reports_.faulty(syntax.range);
  note_access(syntax[0], {.scope = path.scope->scope, .is_parent = path.through != nullptr});
  const Binding* binding = variables_.binding_in(*path.scope, syntax.name);
  const std::optional<Field> field = definitions_.field_of(path.scope->kind(), syntax.name);
  const Node* node = nullptr;
  if (path.through != nullptr && syntax.name == Name::Alive) {
    mention(syntax, Field::ParentAlive);
    return note_read(field_node(*path.through, Field::ParentAlive, syntax.range));
  }
  if (binding != nullptr && (binding->variable->storage != Storage::Local || path.through != nullptr)) {
    mention(syntax, binding->variable);
    node = nodes_.variable_node(binding->variable, syntax.range);
  } else if (field) {
    mention(syntax, *field);
    node = field_node(*path.scope, *field, syntax.range);
  } else {
    Suggester suggester(names_[syntax.name]);
    NameHints::suggest_fields(path.scope->kind(), suggester);
    for (const Variable* variable : path.scope->variables) suggester.consider(variable->name);
    if (path.through != nullptr) suggester.consider("alive");
    std::string hint = hints_.hint_for_group(path.scope->kind(), syntax.name);
    if (hint.empty()) hint = hints_.hint_for_hidden_group(syntax);
    return reports_.error(
        Code::UnknownMember, name_range(syntax),
        join({"the ", scope_word(path.scope->kind()), " has no `", names_[syntax.name], "`"}),
        hint.empty() ? hint_from(suggester, name_range(syntax)) : Hint(hint));
  }
  if (path.through != nullptr) return capture(*path.through, node);
  return is_being_written(syntax) ? node : note_read(node);
}

const Node* Fields::check_bounds(const Syntax& syntax) {
  if (syntax[0].form != Form::Identifier || syntax[0].name != Name::Bounds ||
      variables_.binding_of(Name::Bounds) != nullptr)
    return nullptr;
  mention(name_range(syntax[0]), Word{Word::As::Group, Name::Bounds});
  note_access(syntax[0], {.scope = nearest(here_.scope, ScopeKind::Effect)->scope, .group = Name::Bounds});
  for (const Field field : {Field::BoundsMin, Field::BoundsMax, Field::BoundsSize}) {
    const std::string_view name = row(field).name;
    if (name.substr(name.find('.') + 1) != names_[syntax.name]) continue;
    mention(syntax, field);
    return note_read(field_node(*nearest(here_.scope, ScopeKind::Effect), field, syntax.range));
  }
  return reports_.error(Code::UnknownMember, name_range(syntax),
                        join({"`bounds` has no `", names_[syntax.name], "`"}),
                        "it has `min`, `max` and `size`, each a vec2");
}

VariableFacts* Fields::new_scope_variable(const Syntax& named, const Type* type, Storage storage) {
  OpenScope& here = *here_.scope;
  const Range range = name_range(named);
  if (storage == Storage::Local)
    return variables_.bind(named.name, variables_.new_local(named.name, type, range))->variable;
  VariableFacts* variable = variables_.new_variable(named.name, storable(type, range), storage, range);
  variable->owner = here.scope;
  variable->index = static_cast<uint32_t>(here.variables.size());
  here.variables.push_back(variable);
  return variables_.bind(named.name, variable)->variable;
}

bool Fields::note_field_write(const Node* place) {
  const FieldRow& field = row(place->field);
  OpenScope& here = *here_.scope;
  if (field.access == Access::Constant) {
    reports_.error(Code::NotAssignable, place->range, join({"`", field.name, "` is a constant"}),
                   join({"set it once, directly in the ", scope_word(field.owner), "'s body"}));
  } else if (field.access == Access::Read) {
    reports_.error(Code::NotAssignable, place->range, join({"`", field.name, "` can only be read"}),
                   place->field == Field::Target && here.kind() == ScopeKind::Particle
                       ? "a particle's own goal is `to`"
                       : "for a value of your own, choose another name");
  } else if (place->scope != here.scope) {
    reports_.error(Code::NotAssignable, place->range,
                   join({"only the emitter itself can change its `", field.name, "`"}),
                   "tell it through a `shared` variable");
  } else {
    if (!here.scope->assigns(field.id)) here.first_writes.push_back(place);
    (here.in_trigger ? here.scope->assigned_in_trigger : here.scope->assigned_in_setup)
        .set(static_cast<size_t>(field.id));
    return true;
  }
  return false;
}

bool Fields::note_write_in_lanes(const Node* place) {
  const VariableFacts& variable = facts(place->variable);
  if (variable.is_counter || variable.storage == Storage::Parameter ||
      variable.storage == Storage::Captured) {
    const std::string_view what = variable.is_counter                      ? "a loop's variable"
                                  : variable.storage == Storage::Parameter ? "a parameter"
                                                                           : "a copy of what the parent had";
    reports_.error(Code::NotAssignable, place->range,
                   join({"`", variable.name, "` is ", what, ", so it cannot be assigned"}),
                   "give the new value a name of its own");
  } else if (variable.storage == Storage::Own && variable.owner != here_.scope->scope) {
    reports_.error(Code::NotAssignable, place->range,
                   join({"`", variable.name, "` belongs to the ", scope_word(variable.owner->kind),
                         ", so it cannot be assigned here"}),
                   "declare it with `shared`");
  } else if (has_type(place, TypeKind::Array) &&
             (has_unknown_length(place->type) ||
              (variable.storage == Storage::Own && here_.scope->in_trigger))) {
    reports_.not_in_lanes(place->range, "an array that changes", "give the new list a name of its own");
  } else {
    if (variable.storage == Storage::Own && here_.scope->in_trigger)
      const_cast<VariableFacts&>(variable).assigned_in_trigger = true;
    return true;
  }
  return false;
}

void Fields::check_choice(Field field, const Node* value) {
  const std::span<const std::string_view> choices = choices_of(field);
  if (choices.empty() || is_faulty(value) || facts(value).diverges) return;
  if (value->kind == NodeKind::Block && !value->children.empty())
    return check_choice(field, value->children.back());
  if (value->kind == NodeKind::If || value->kind == NodeKind::Pick || value->kind == NodeKind::Construct) {
    for (const Node* part : value->children.subspan(value->kind == NodeKind::If ? 1 : 0))
      check_choice(field, part);
  }
  if (value->kind != NodeKind::Literal || !has_type(value, TypeKind::Atom)) return;
  const std::string_view given = atoms_.name_of(value);
  if (std::ranges::count(choices, given) > 0) return;
  Suggester suggester(given);
  std::string all;
  for (const std::string_view choice : choices) {
    suggester.consider(choice);
    all += join({all.empty() ? "it is one of `:" : ", `:", choice, "`"});
  }
  reports_.error(Code::UnknownChoice, value->range,
                 join({"`", row(field).name, "` cannot be `:", given, "`"}),
                 suggester.nearest().empty() ? Hint(all) : hint_from(suggester, value->range, ":"));
}

}  // namespace mote::lang
