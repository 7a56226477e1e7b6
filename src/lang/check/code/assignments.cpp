#include "lang/check/code/assignments.h"

#include <algorithm>

#include "lang/check/builder.h"
#include "lang/check/code/operators.h"
#include "lang/check/conversions.h"
#include "lang/check/hints.h"
#include "lang/check/lifetimes.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"
#include "lang/choices.h"

namespace mote::lang {
namespace {

const Node* root_of(const Node* place) {
  while (place->kind == NodeKind::Member) place = place->children[0];
  return place;
}

bool is_shared(const Node* node) {
  return node->kind == NodeKind::Variable && node->variable->storage == Storage::Shared;
}

bool is_channel(const Node* place) {
  return place->kind == NodeKind::Member && has_type(place->children[0], TypeKind::Color);
}

// The tree assigns colours and shared variables only as wholes.
bool is_stored_through_whole(const Node* place) {
  return is_channel(place) || (place->kind == NodeKind::Member && is_shared(root_of(place)));
}

bool is_sum_with(const Node* value, const Variable* variable) {
  if (value->kind == NodeKind::Binary && value->op <= Operator::Subtract) value = value->children[0];
  return value->kind == NodeKind::Variable && value->variable == variable;
}

}  // namespace

const Node* Assignments::check_assign(const Syntax& syntax) {
  const Syntax& target = syntax[0];
  if (target.form == Form::Tuple) return assign_several(syntax);
  if (syntax.op == Operator::None) {
    const Node* refused = refuse_field_set_to_itself(syntax);
    if (refused == nullptr) refused = refuse_choice_without_colon(syntax);
    return refused != nullptr ? refused : assign_to(target, walker_.check_value(syntax[1]), syntax);
  }
  const Node* place = check_place(target);
  return update(place, syntax.op, walker_.check_value(syntax[1]), syntax.range);
}

// `speed = speed`, where the author meant a parameter. Null for any other assignment.
const Node* Assignments::refuse_field_set_to_itself(const Syntax& syntax) {
  const Name name = syntax[0].name;
  if (here_.scope == nullptr || syntax[0].form != Form::Identifier || syntax[1].form != Form::Identifier ||
      syntax[1].name != name || !definitions_.field_of(here_.scope->kind(), name))
    return nullptr;
  const std::string_view text = names_[name];
  check_place(syntax[0]);
  const bool has_parameter = variables_.binding_in(*nearest(here_.scope, ScopeKind::Effect), name) != nullptr;
  return reports_.error(
      Code::NoEffect, syntax[1].range,
      join({"`", text, " = ", text, "` changes nothing: here the bare name is the field"}),
      has_parameter ? hint_to_write("for the parameter, write", syntax[1].range, join({"effect.", text}))
                    : Hint());
}

// `walls = stop`, where the word may also name a function or a field. Null for any other assignment.
const Node* Assignments::refuse_choice_without_colon(const Syntax& syntax) {
  if (here_.scope == nullptr || syntax[0].form != Form::Identifier || syntax[1].form != Form::Identifier ||
      variables_.binding_of(syntax[1].name) != nullptr || definitions_.sees_constant(syntax[1].name))
    return nullptr;
  const std::optional<Field> field = definitions_.field_of(here_.scope->kind(), syntax[0].name);
  if (!field || std::ranges::count(choices_of(*field), names_[syntax[1].name]) == 0) return nullptr;
  mention(name_range(syntax[0]), *field, true);
  return reports_.error(Code::UnknownChoice, syntax[1].range,
                        join({"the choices of `", row(*field).name, "` are atoms, which start with `:`"}),
                        did_you_mean(syntax[1].range, join({":", names_[syntax[1].name]})));
}

const Node* Assignments::assign_several(const Syntax& syntax) {
  const Syntaxes targets = syntax[0].children;
  std::vector<const Node*> statements;
  const Node* values = variables_.keep_in_local(walker_.check_value(syntax[1]), statements);
  if (syntax.op != Operator::None || syntax.type != nullptr) {
    values = reports_.error(Code::NotAssignable, syntax.range,
                            "several variables can only be assigned with a plain `=`");
  } else if (!is_faulty(values) &&
             (!has_type(values, TypeKind::Tuple) || values->type->members.size() != targets.size())) {
    values = reports_.error(Code::TypeMismatch, syntax[1].range,
                            join({"expected ", std::to_string(targets.size()), " values, but this is ",
                                  a_value_of(values->type)}));
  }
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i]->form == Form::Identifier && targets[i]->name == Name::Underscore) continue;
    statements.push_back(assign_to(
        *targets[i], is_faulty(values) ? values : nodes_.member_node(values, i, targets[i]->range), syntax));
  }
  return nodes_.block_node(simple_type(TypeKind::Void), syntax.range, statements);
}

const Node* Assignments::assign_to(const Syntax& target, const Node* value, const Syntax& statement) {
  if (statement.type != nullptr) {
    const Type* declared =
        types_.usable_here(types_.resolve_value_type(*statement.type), statement.type->range);
    value = conversions_.convert(value, declared, names_[target.name]);
    if (is_faulty(value) || declared->kind == TypeKind::Error) value = nodes_.zero_of(declared, value->range);
  }
  if (target.form == Form::Identifier)
    return here_.scope != nullptr ? assign_in_effect(target, value, statement)
                                  : assign_local(target, value, statement);
  if (target.form == Form::Index && !in_lanes()) {
    const Node* items = walker_.check_value(target[0]);
    types_.learn_element(items, value);
    return store(operators_.index_into(items, walker_.check_value(target[1]), target.range), value,
                 statement.range);
  }
  return store(check_place(target), value, statement.range);
}

// A local lives to the end of its function. Its name is free for another type once the block that first
// assigned it has ended, or where a type is declared.
const Node* Assignments::assign_local(const Syntax& target, const Node* value, const Syntax& statement) {
  Binding* binding = variables_.binding_of(target.name);
  const bool block_ended = binding != nullptr && binding->block != nullptr && !binding->block->open;
  bool reused = binding != nullptr;
  if (reused && (block_ended || statement.type != nullptr)) {
    const Type* old = binding->variable->type;
    const bool widens = in_lanes() && statement.type == nullptr && old->kind == TypeKind::Float &&
                        has_type(value, TypeKind::Int);
    reused =
        (same_type(old, value->type) || widens || is_faulty(value)) && !(block_ended && binding->confined);
  }
  if (!reused) {
    binding = variables_.bind(target.name, variables_.new_local(target.name, value->type, target.range));
    binding->confined = here_.block != nullptr && binding->shadowed != nullptr &&
                        binding->shadowed->namespace_id == here_.namespace_id;
    binding->variable->type_is_inferred = statement.type == nullptr;
  } else if (block_ended) {
    binding->block = here_.block;
    binding->variable->lifetime_is_fixed = false;
  }
  VariableFacts& variable = *binding->variable;
  mention(name_range(target), &variable, true);
  if (statement.lifetime) {
    variable.lifetime = std::max(variable.lifetime, *statement.lifetime);
    variable.value_lifetime = *statement.lifetime;
    variable.lifetime_is_fixed = true;
  } else if (!variable.lifetime_is_fixed && !in_lanes()) {
    variable.value_lifetime = Lifetimes::lifetime_of(value);
  }
  variable.holds_rgb_int = is_rgb_int(value);
  const Node* place = nodes_.variable_node(&variable, target.range);
  return reused ? store(place, value, statement.range) : nodes_.assign_node(place, value, statement.range);
}

const Node* Assignments::assign_in_effect(const Syntax& target, const Node* value, const Syntax& statement) {
  OpenScope& here = *here_.scope;
  const Binding* binding = variables_.binding_of(target.name);
  const bool is_field = definitions_.field_of(here.kind(), target.name) ||
                        definitions_.field_of(ScopeKind::Effect, target.name);
  // A new name may hide an outer one, but `hits = hits + 1` in a trigger means to change it.
  const bool means_binding =
      binding != nullptr &&
      (binding->scope == &here || binding->variable->storage == Storage::Shared ||
       (here.in_trigger && binding->variable->storage == Storage::Own &&
        binding->scope->kind() != ScopeKind::Particle && is_sum_with(value, binding->variable)));
  if (is_field || means_binding) return store(check_place(target), value, statement.range);

  if (has_type(value, TypeKind::Tuple) && !here.in_trigger) {
    if (Hint pair = conversions_.hint_for_pair(value); !pair.empty())
      value = reports_.error(Code::BadType, value->range, "several values cannot be kept as one",
                             std::move(pair));
  }
  VariableFacts* variable =
      fields_.new_scope_variable(target, value->type, here.in_trigger ? Storage::Local : Storage::Own);
  variable->type_is_inferred = statement.type == nullptr;
  here.must_be_read.push_back(variable);
  return nodes_.assign_node(nodes_.variable_node(variable, target.range), value, statement.range);
}

// Writing to a variable, or to a part of it, is not reading it.
const Node* Assignments::check_place(const Syntax& syntax) {
  const Override writing(here_.place, &syntax);
  return walker_.check_value(syntax);
}

const Node* Assignments::update(const Node* place, Operator op, const Node* operand, Range range) {
  const Node* result = operators_.apply(op, place, operand, range);
  if (is_faulty(result)) return nodes_.block_node(simple_type(TypeKind::Void), range, {});
  const Node* root = root_of(place);
  if (root->kind == NodeKind::Field) fields_.note_read(root);
  const bool sums = is_shared(place) && has_type(place, TypeKind::Int) && op <= Operator::Subtract;
  if (sums ||
      (same_type(result->type, place->type) && !is_stored_through_whole(place) && !is_shared(place))) {
    if (!note_write(place)) return reports_.faulty(range);
    if (place->kind == NodeKind::Variable) facts(place->variable).holds_rgb_int = false;
    return nodes_.assign_node(place, sums ? convert_for_place(place, operand) : result->children[1], range,
                              op);
  }
  std::vector<const Node*> statements;
  place = evaluate_once(place, statements);
  // Any warning about the operands was given above, and a repeat of it is dropped.
  statements.push_back(store(place, operators_.apply(op, place, operand, range), range));
  return statements.size() == 1 ? statements[0]
                                : nodes_.block_node(simple_type(TypeKind::Void), range, statements);
}

const Node* Assignments::store(const Node* place, const Node* value, Range range) {
  if (is_faulty(place) || !note_write(place))
    return nodes_.block_node(simple_type(TypeKind::Void), range, {});
  value = convert_for_place(place, value);
  if (place->kind == NodeKind::Variable) facts(place->variable).holds_rgb_int = is_rgb_int(value);
  std::vector<const Node*> statements;
  if (is_stored_through_whole(place)) place = evaluate_once(place, statements);
  for (; is_stored_through_whole(place); place = place->children[0])
    value = nodes_.with_node(place->children[0], place->index, value, range);
  if (place->kind == NodeKind::Field) fields_.check_choice(place->field, value);
  if (place->kind == NodeKind::Variable && place->variable->storage == Storage::Module)
    lifetimes_.check_outlives(*place->variable, value);
  if (statements.empty()) return nodes_.assign_node(place, value, range);
  statements.push_back(nodes_.assign_node(place, value, range));
  return nodes_.block_node(simple_type(TypeKind::Void), range, statements);
}

const Node* Assignments::convert_for_place(const Node* place, const Node* value) {
  if (is_channel(place)) {
    if (here_.scope != nullptr && root_of(place)->kind == NodeKind::Field) fields_.note_read(root_of(place));
    return conversions_.convert(value, simple_type(TypeKind::Float), "a colour's channel");
  }
  if (place->kind == NodeKind::Field) return conversions_.convert(value, place->type, row(place->field).name);
  if (place->kind != NodeKind::Variable) return conversions_.convert(value, place->type);
  return conversions_.convert_for_variable(*place->variable, value);
}

// The same place, with each array and index on the way to it kept in a local.
const Node* Assignments::evaluate_once(const Node* place, std::vector<const Node*>& statements) {
  if (place->kind == NodeKind::Member)
    return nodes_.member_node(evaluate_once(place->children[0], statements), place->index, place->range);
  if (place->kind != NodeKind::Index || in_lanes()) return place;
  const Node* items = place->children[0];
  const bool is_path =
      items->kind == NodeKind::Variable || items->kind == NodeKind::Member || items->kind == NodeKind::Index;
  items = is_path ? evaluate_once(items, statements) : variables_.keep_in_local(items, statements);
  return nodes_.make(NodeKind::Index, place->type, place->range,
                     {items, variables_.keep_in_local(place->children[1], statements)});
}

// Whether the place may be assigned here. If so, records that it is.
bool Assignments::note_write(const Node* place) {
  const Node* root = root_of(place);
  if (root->kind == NodeKind::Field || (root->kind == NodeKind::Literal && root->scope != nullptr))
    return fields_.note_field_write(root);
  if (root->kind == NodeKind::Variable && !in_lanes()) return true;
  if (root->kind == NodeKind::Variable) return fields_.note_write_in_lanes(root);
  if (root->kind != NodeKind::Index) {
    reports_.error(Code::NotAssignable, place->range, "this is not something that can be assigned",
                   "to compare, write `==`");
  } else if (in_lanes()) {
    reports_.not_in_lanes(place->range, "an array that changes", "keep the value in a variable of its own");
  } else if (has_type(root->children[0], TypeKind::String)) {
    reports_.error(Code::NotAssignable, place->range, "a string cannot be changed",
                   "build a new one with `slice` and `+`");
  } else {
    return true;
  }
  return false;
}

}  // namespace mote::lang
