// Names inside an effect: built-in fields, own fields, and those of the scopes around.
#include <algorithm>

#include "lang/check/checker.h"
#include "lang/choices.h"

namespace mote::lang {
namespace {

OpenScope& open_scope_of(OpenScope* from, const Scope* scope) {
  while (from->scope != scope) from = from->outer;
  return *from;
}

bool is_sum_with(const Node* value, const Variable* variable) {
  if (value->kind == NodeKind::Binary && value->op <= Operator::Subtract) value = value->children[0];
  return value->kind == NodeKind::Variable && value->variable == variable;
}

bool has_unknown_length(const Type* type) {
  return type->kind == TypeKind::Array && !type->by_handle &&
         (type->length == 0 || has_unknown_length(type->element));
}

}  // namespace

std::optional<Field> Checker::field_of(ScopeKind kind, Name name) const {
  return meanings(name).fields[static_cast<size_t>(kind)];
}

Binding* Checker::binding_in(const OpenScope& scope, Name name) const {
  for (Binding* binding = binding_of(name); binding != nullptr; binding = binding->shadowed) {
    if (binding->scope == &scope && binding->variable != nullptr) return binding;
  }
  return nullptr;
}

// Null if the name means nothing in this scope or those around it.
const Node* Checker::name_in_effect(const Syntax& syntax) {
  OpenScope& here = *here_.scope;
  const Binding* binding = binding_of(syntax.name);
  const bool is_local =
      binding != nullptr && binding->scope == &here && binding->variable->storage == Storage::Local;
  const Node* node = nullptr;
  if (const std::optional<Field> own = field_of(here.kind(), syntax.name); own && !is_local) {
    const bool has_twin = binding != nullptr && binding->variable->storage == Storage::Parameter;
    if (has_twin && row(*own).access == Access::Set && !here.scope->assigns(*own) &&
        !is_being_written(syntax))
      warning(Code::UnsetField, syntax.range,
              join({"this is the field `", names_[syntax.name], "`, which still has its default"}),
              hint_to_write("the parameter is", syntax.range, join({"effect.", names_[syntax.name]})));
    mention(syntax, *own);
    node = field_node(here, *own, syntax.range);
    if (!is_being_written(syntax)) advise_on_read(here, node);
  } else if (const std::optional<Field> global = field_of(ScopeKind::Effect, syntax.name);
             global && (binding == nullptr || binding->variable->storage != Storage::Local)) {
    mention(syntax, *global);
    node = field_node(*nearest(&here, ScopeKind::Effect), *global, syntax.range);
  } else if (binding == nullptr) {
    return nullptr;
  } else {
    mention(syntax, binding->variable);
    node = variable_node(binding->variable, syntax.range);
    if (binding->scope != &here &&
        (binding->variable->storage == Storage::Local || binding->scope->kind() == ScopeKind::Particle)) {
      OpenScope* emitter = &here;
      while (emitter->outer != binding->scope) emitter = emitter->outer;
      return capture(*emitter, node);
    }
  }
  return is_being_written(syntax) ? node : note_read(node);
}

bool Checker::is_being_written(const Syntax& syntax) const {
  const Syntax* place = here_.place;
  while (place != nullptr && place != &syntax && place->form == Form::Member) place = &(*place)[0];
  return place == &syntax;
}

const Node* Checker::note_read(const Node* node) {
  if (node->kind == NodeKind::Variable) facts(node->variable).is_read = true;
  if (node->kind == NodeKind::Field && row(node->field).access != Access::Constant)
    open_scope_of(here_.scope, node->scope).scope->read.set(static_cast<size_t>(node->field));
  return node;
}

// A constant field reads as a literal, which remembers the field in case it is assigned.
const Node* Checker::field_node(const OpenScope& scope, Field field, Range range) {
  Node* node = make(row(field).access == Access::Constant ? NodeKind::Literal : NodeKind::Field,
                    simple_type(row(field).type), range);
  node->field = field;
  node->scope = scope.scope;
  if (field == Field::TickRate) node->integer = scope.scope->tick_rate;
  if (field == Field::Space) node->integer = static_cast<int64_t>(scope.scope->space);
  if (field == Field::Layer) node->integer = scope.scope->layer;
  return node;
}

// Reads, through the emitter's own copy, a field or variable of the scope that makes it.
const Node* Checker::capture(OpenScope& emitter, const Node* value) {
  if (value->kind == NodeKind::Literal) return value;
  note_read(value);
  advise_on_read(*emitter.outer, value);
  const auto same_source = [&](const Capture& known) {
    return known.value->variable == value->variable && known.value->field == value->field;
  };
  spend(emitter.captures.size(), value->range);
  const auto known = std::find_if(emitter.captures.begin(), emitter.captures.end(), same_source);
  if (known != emitter.captures.end()) return variable_node(known->copy, value->range);

  VariableFacts* copy =
      new_variable(Name::None, storable(value->type, value->range), Storage::Captured, value->range);
  copy->name = value->variable != nullptr ? value->variable->name : row(value->field).name;
  copy->owner = emitter.scope;
  copy->index = static_cast<uint32_t>(emitter.variables.size());
  emitter.variables.push_back(copy);
  emitter.captures.push_back({copy, value});
  return variable_node(copy, value->range);
}

const Type* Checker::storable(const Type* type, Range range) {
  if (type->kind == TypeKind::Tuple)
    return error(Code::BadType, range, "several results cannot be kept as one",
                 "take them apart, as in `a, b = f()`")
        ->type;
  if (has_unknown_length(type))
    return error(Code::BadType, range, "the length of this list is not known, so it cannot be kept",
                 "leave out the function's `:: []T` result")
        ->type;
  return type;
}

// Nothing if `syntax`, which comes before `.member`, is an ordinary value.
std::optional<ScopePath> Checker::scope_named_by(const Syntax& syntax, Name member) {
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
    const bool is_value = binding_of(syntax.name) != nullptr || field_of(here_.scope->kind(), syntax.name) ||
                          field_of(ScopeKind::Effect, syntax.name);
    if (from == nullptr ||
        (is_value && !field_of(ScopeKind::Emitter, member) && binding_in(*from, member) == nullptr))
      return std::nullopt;
    mention(syntax, from->scope);
    return ScopePath{from};
  }
  OpenScope* emitter = nearest(from, ScopeKind::Emitter);
  if (emitter != nullptr && (syntax.name == Name::Emitter || emitter->outer->kind() != ScopeKind::Effect)) {
    mention(syntax, Word{Word::As::Prefix, syntax.name});
    return syntax.name == Name::Emitter ? ScopePath{emitter} : ScopePath{emitter->outer, emitter};
  }
  if (syntax.form == Form::Identifier && binding_of(syntax.name) != nullptr) return std::nullopt;
  error(Code::UnknownName, syntax.range, join({"there is no `", names_[syntax.name], "` here"}),
        syntax.name == Name::Emitter ? "this code is not inside an emitter"
                                     : "only an emitter made by a particle or another emitter has one");
  return ScopePath{};
}

const Node* Checker::member_of_scope(ScopePath path, const Syntax& syntax) {
  if (path.scope == nullptr) return faulty(syntax.range);
  note_access(syntax[0], {.scope = path.scope->scope, .is_parent = path.through != nullptr});
  const Binding* binding = binding_in(*path.scope, syntax.name);
  const std::optional<Field> field = field_of(path.scope->kind(), syntax.name);
  const Node* node = nullptr;
  if (path.through != nullptr && syntax.name == Name::Alive) {
    mention(syntax, Field::ParentAlive);
    return note_read(field_node(*path.through, Field::ParentAlive, syntax.range));
  }
  if (binding != nullptr && (binding->variable->storage != Storage::Local || path.through != nullptr)) {
    mention(syntax, binding->variable);
    node = variable_node(binding->variable, syntax.range);
  } else if (field) {
    mention(syntax, *field);
    node = field_node(*path.scope, *field, syntax.range);
  } else {
    Suggester suggester(names_[syntax.name]);
    suggest_fields(path.scope->kind(), suggester);
    for (const Variable* variable : path.scope->variables) suggester.consider(variable->name);
    if (path.through != nullptr) suggester.consider("alive");
    std::string hint = hint_for_group(path.scope->kind(), syntax.name);
    if (hint.empty()) hint = hint_for_hidden_group(syntax);
    return error(Code::UnknownMember, name_range(syntax),
                 join({"the ", scope_word(path.scope->kind()), " has no `", names_[syntax.name], "`"}),
                 hint.empty() ? hint_from(suggester, name_range(syntax)) : Hint(hint));
  }
  if (path.through != nullptr) return capture(*path.through, node);
  return is_being_written(syntax) ? node : note_read(node);
}

// Null unless the syntax is a member of `bounds`.
const Node* Checker::check_bounds(const Syntax& syntax) {
  if (syntax[0].form != Form::Identifier || syntax[0].name != Name::Bounds ||
      binding_of(Name::Bounds) != nullptr)
    return nullptr;
  mention(name_range(syntax[0]), Word{Word::As::Group, Name::Bounds});
  note_access(syntax[0], {.scope = nearest(here_.scope, ScopeKind::Effect)->scope, .group = Name::Bounds});
  for (const Field field : {Field::BoundsMin, Field::BoundsMax, Field::BoundsSize}) {
    const std::string_view name = row(field).name;
    if (name.substr(name.find('.') + 1) != names_[syntax.name]) continue;
    mention(syntax, field);
    return note_read(field_node(*nearest(here_.scope, ScopeKind::Effect), field, syntax.range));
  }
  return error(Code::UnknownMember, name_range(syntax), join({"`bounds` has no `", names_[syntax.name], "`"}),
               "it has `min`, `max` and `size`, each a vec2");
}

// `speed = speed`, where the author meant a parameter. Null for any other assignment.
const Node* Checker::refuse_field_set_to_itself(const Syntax& syntax) {
  const Name name = syntax[0].name;
  if (here_.scope == nullptr || syntax[0].form != Form::Identifier || syntax[1].form != Form::Identifier ||
      syntax[1].name != name || !field_of(here_.scope->kind(), name))
    return nullptr;
  const std::string_view text = names_[name];
  check_place(syntax[0]);
  const bool has_parameter = binding_in(*nearest(here_.scope, ScopeKind::Effect), name) != nullptr;
  return error(Code::NoEffect, syntax[1].range,
               join({"`", text, " = ", text, "` changes nothing: here the bare name is the field"}),
               has_parameter
                   ? hint_to_write("for the parameter, write", syntax[1].range, join({"effect.", text}))
                   : Hint());
}

// `walls = stop`, where the word may also name a function or a field. Null for any other assignment.
const Node* Checker::refuse_choice_without_colon(const Syntax& syntax) {
  if (here_.scope == nullptr || syntax[0].form != Form::Identifier || syntax[1].form != Form::Identifier ||
      binding_of(syntax[1].name) != nullptr || sees_constant(syntax[1].name))
    return nullptr;
  const std::optional<Field> field = field_of(here_.scope->kind(), syntax[0].name);
  if (!field || std::ranges::count(choices_of(*field), names_[syntax[1].name]) == 0) return nullptr;
  mention(name_range(syntax[0]), *field, true);
  return error(Code::UnknownChoice, syntax[1].range,
               join({"the choices of `", row(*field).name, "` are atoms, which start with `:`"}),
               did_you_mean(syntax[1].range, join({":", names_[syntax[1].name]})));
}

const Node* Checker::assign_in_effect(const Syntax& target, const Node* value, const Syntax& statement) {
  OpenScope& here = *here_.scope;
  const Binding* binding = binding_of(target.name);
  const bool is_field = field_of(here.kind(), target.name) || field_of(ScopeKind::Effect, target.name);
  // A new name may hide an outer one, but `hits = hits + 1` in a trigger means to change it.
  const bool means_binding =
      binding != nullptr &&
      (binding->scope == &here || binding->variable->storage == Storage::Shared ||
       (here.in_trigger && binding->variable->storage == Storage::Own &&
        binding->scope->kind() != ScopeKind::Particle && is_sum_with(value, binding->variable)));
  if (is_field || means_binding) return store(check_place(target), value, statement.range);

  if (has_type(value, TypeKind::Tuple) && !here.in_trigger) {
    if (Hint pair = hint_for_pair(value); !pair.empty())
      value = error(Code::BadType, value->range, "several values cannot be kept as one", std::move(pair));
  }
  VariableFacts* variable =
      new_scope_variable(target, value->type, here.in_trigger ? Storage::Local : Storage::Own);
  variable->type_is_inferred = statement.type == nullptr;
  here.must_be_read.push_back(variable);
  return assign_node(variable_node(variable, target.range), value, statement.range);
}

VariableFacts* Checker::new_scope_variable(const Syntax& named, const Type* type, Storage storage) {
  OpenScope& here = *here_.scope;
  const Range range = name_range(named);
  if (storage == Storage::Local) return bind(named.name, new_local(named.name, type, range))->variable;
  VariableFacts* variable = new_variable(named.name, storable(type, range), storage, range);
  variable->owner = here.scope;
  variable->index = static_cast<uint32_t>(here.variables.size());
  here.variables.push_back(variable);
  return bind(named.name, variable)->variable;
}

bool Checker::note_field_write(const Node* place) {
  const FieldRow& field = row(place->field);
  OpenScope& here = *here_.scope;
  if (field.access == Access::Constant) {
    error(Code::NotAssignable, place->range, join({"`", field.name, "` is a constant"}),
          join({"set it once, directly in the ", scope_word(field.owner), "'s body"}));
  } else if (field.access == Access::Read) {
    error(Code::NotAssignable, place->range, join({"`", field.name, "` can only be read"}),
          place->field == Field::Target && here.kind() == ScopeKind::Particle
              ? "a particle's own goal is `to`"
              : "for a value of your own, choose another name");
  } else if (place->scope != here.scope) {
    error(Code::NotAssignable, place->range,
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

bool Checker::note_write_in_lanes(const Node* place) {
  const VariableFacts& variable = facts(place->variable);
  if (variable.is_counter || variable.storage == Storage::Parameter ||
      variable.storage == Storage::Captured) {
    const std::string_view what = variable.is_counter                      ? "a loop's variable"
                                  : variable.storage == Storage::Parameter ? "a parameter"
                                                                           : "a copy of what the parent had";
    error(Code::NotAssignable, place->range,
          join({"`", variable.name, "` is ", what, ", so it cannot be assigned"}),
          "give the new value a name of its own");
  } else if (variable.storage == Storage::Own && variable.owner != here_.scope->scope) {
    error(Code::NotAssignable, place->range,
          join({"`", variable.name, "` belongs to the ", scope_word(variable.owner->kind),
                ", so it cannot be assigned here"}),
          "declare it with `shared`");
  } else if (has_type(place, TypeKind::Array) &&
             (has_unknown_length(place->type) ||
              (variable.storage == Storage::Own && here_.scope->in_trigger))) {
    not_in_lanes(place->range, "an array that changes", "give the new list a name of its own");
  } else {
    if (variable.storage == Storage::Own && here_.scope->in_trigger)
      const_cast<VariableFacts&>(variable).assigned_in_trigger = true;
    return true;
  }
  return false;
}

// Holds the literal atoms that a value can come to against the field's choices.
void Checker::check_choice(Field field, const Node* value) {
  const std::span<const std::string_view> choices = choices_of(field);
  if (choices.empty() || is_faulty(value) || facts(value).diverges) return;
  if (value->kind == NodeKind::Block && !value->children.empty())
    return check_choice(field, value->children.back());
  if (value->kind == NodeKind::If || value->kind == NodeKind::Pick || value->kind == NodeKind::Construct) {
    for (const Node* part : value->children.subspan(value->kind == NodeKind::If ? 1 : 0))
      check_choice(field, part);
  }
  if (value->kind != NodeKind::Literal || !has_type(value, TypeKind::Atom)) return;
  const std::string_view given = atoms_[static_cast<size_t>(value->integer)];
  if (std::ranges::count(choices, given) > 0) return;
  Suggester suggester(given);
  std::string all;
  for (const std::string_view choice : choices) {
    suggester.consider(choice);
    all += join({all.empty() ? "it is one of `:" : ", `:", choice, "`"});
  }
  error(Code::UnknownChoice, value->range, join({"`", row(field).name, "` cannot be `:", given, "`"}),
        suggester.nearest().empty() ? Hint(all) : hint_from(suggester, value->range, ":"));
}

Hint Checker::hint_for_outer_field(const Syntax& syntax) const {
  const Name name = syntax.name;
  const std::string_view text = names_[name];
  if (here_.scope == nullptr) {
    const bool is_field = field_of(ScopeKind::Effect, name) || field_of(ScopeKind::Emitter, name) ||
                          field_of(ScopeKind::Particle, name) || meanings(name).is_group;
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
  if (field_of(ScopeKind::Emitter, name)) return did_you_mean(syntax.range, join({"emitter.", text}));
  if (field_of(emitter->outer->kind(), name)) return did_you_mean(syntax.range, join({"parent.", text}));
  return field_of(ScopeKind::Particle, name) ? "only a particle has that field" : "";
}

// For what other engines call a field. Spelling alone would lead from `life` to `size`.
Hint Checker::hint_for_synonym(ScopeKind kind, std::string_view name, Range range) {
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

void Checker::suggest_fields(ScopeKind kind, Suggester& suggester) {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind) suggester.consider(field.name);
  }
}

}  // namespace mote::lang
