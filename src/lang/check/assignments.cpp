// Assignments: first ones, which make a variable, and later ones to any place.
#include "lang/check/checker.h"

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

}  // namespace

const Node* Checker::check_assign(const Syntax& syntax) {
  const Syntax& target = syntax[0];
  if (target.form == Form::Tuple) return assign_several(syntax);
  if (syntax.op == Operator::None) {
    const Node* refused = refuse_field_set_to_itself(syntax);
    if (refused == nullptr) refused = refuse_choice_without_colon(syntax);
    return refused != nullptr ? refused : assign_to(target, check_value(syntax[1]), syntax);
  }
  const Node* place = check_place(target);
  return update(place, syntax.op, check_value(syntax[1]), syntax.range);
}

const Node* Checker::assign_several(const Syntax& syntax) {
  const Syntaxes targets = syntax[0].children;
  std::vector<const Node*> statements;
  const Node* values = keep_in_local(check_value(syntax[1]), statements);
  if (syntax.op != Operator::None || syntax.type != nullptr) {
    values =
        error(Code::NotAssignable, syntax.range, "several variables can only be assigned with a plain `=`");
  } else if (!is_faulty(values) &&
             (!has_type(values, TypeKind::Tuple) || values->type->members.size() != targets.size())) {
    values = error(Code::TypeMismatch, syntax[1].range,
                   join({"expected ", std::to_string(targets.size()), " values, but this is ",
                         a_value_of(values->type)}));
  }
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i]->form == Form::Identifier && targets[i]->name == Name::Underscore) continue;
    statements.push_back(assign_to(
        *targets[i], is_faulty(values) ? values : member_node(values, i, targets[i]->range), syntax));
  }
  return block_node(simple_type(TypeKind::Void), syntax.range, statements);
}

const Node* Checker::assign_to(const Syntax& target, const Node* value, const Syntax& statement) {
  if (statement.type != nullptr) {
    const Type* declared = usable_here(resolve_value_type(*statement.type), statement.type->range);
    value = convert(value, declared, names_[target.name]);
    if (is_faulty(value) || declared->kind == TypeKind::Error) value = zero_of(declared, value->range);
  }
  if (target.form == Form::Identifier)
    return here_.scope != nullptr ? assign_in_effect(target, value, statement)
                                  : assign_local(target, value, statement);
  if (target.form == Form::Index && !in_lanes()) {
    const Node* items = check_value(target[0]);
    learn_element(items, value);
    return store(index_into(items, check_value(target[1]), target.range), value, statement.range);
  }
  return store(check_place(target), value, statement.range);
}

// A local lives to the end of its function. Its name is free for another type once the block that first
// assigned it has ended, or where a type is declared.
const Node* Checker::assign_local(const Syntax& target, const Node* value, const Syntax& statement) {
  Binding* binding = binding_of(target.name);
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
    binding = bind(target.name, new_local(target.name, value->type, target.range));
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
    variable.value_lifetime = lifetime_of(value);
  }
  variable.holds_rgb_int = is_rgb_int(value);
  const Node* place = variable_node(&variable, target.range);
  return reused ? store(place, value, statement.range) : assign_node(place, value, statement.range);
}

// Writing to a variable, or to a part of it, is not reading it.
const Node* Checker::check_place(const Syntax& syntax) {
  const Override writing(here_.place, &syntax);
  return check_value(syntax);
}

const Node* Checker::update(const Node* place, Operator op, const Node* operand, Range range) {
  const Node* result = apply(op, place, operand, range);
  if (is_faulty(result)) return block_node(simple_type(TypeKind::Void), range, {});
  const Node* root = root_of(place);
  if (root->kind == NodeKind::Field) note_read(root);
  const bool sums = is_shared(place) && has_type(place, TypeKind::Int) && op <= Operator::Subtract;
  if (sums ||
      (same_type(result->type, place->type) && !is_stored_through_whole(place) && !is_shared(place))) {
    if (!note_write(place)) return faulty(range);
    if (place->kind == NodeKind::Variable) facts(place->variable).holds_rgb_int = false;
    return assign_node(place, sums ? convert_for_place(place, operand) : result->children[1], range, op);
  }
  std::vector<const Node*> statements;
  place = evaluate_once(place, statements);
  // Any warning about the operands was given above, and a repeat of it is dropped.
  statements.push_back(store(place, apply(op, place, operand, range), range));
  return statements.size() == 1 ? statements[0] : block_node(simple_type(TypeKind::Void), range, statements);
}

const Node* Checker::store(const Node* place, const Node* value, Range range) {
  if (is_faulty(place) || !note_write(place)) return block_node(simple_type(TypeKind::Void), range, {});
  value = convert_for_place(place, value);
  if (place->kind == NodeKind::Variable) facts(place->variable).holds_rgb_int = is_rgb_int(value);
  std::vector<const Node*> statements;
  if (is_stored_through_whole(place)) place = evaluate_once(place, statements);
  for (; is_stored_through_whole(place); place = place->children[0])
    value = with_node(place->children[0], place->index, value, range);
  if (place->kind == NodeKind::Field) check_choice(place->field, value);
  if (place->kind == NodeKind::Variable && place->variable->storage == Storage::Module)
    check_outlives(*place->variable, value);
  if (statements.empty()) return assign_node(place, value, range);
  statements.push_back(assign_node(place, value, range));
  return block_node(simple_type(TypeKind::Void), range, statements);
}

const Node* Checker::convert_for_place(const Node* place, const Node* value) {
  if (is_channel(place)) {
    if (here_.scope != nullptr && root_of(place)->kind == NodeKind::Field) note_read(root_of(place));
    return convert(value, simple_type(TypeKind::Float), "a colour's channel");
  }
  if (place->kind == NodeKind::Field) return convert(value, place->type, row(place->field).name);
  if (place->kind != NodeKind::Variable) return convert(value, place->type);
  const bool inferred = facts(place->variable).type_is_inferred;
  const Override hint(
      truncation_hint_,
      inferred ? "its first value made it an int; to keep fractions, start it as a float such as `0.0`" : "");
  return convert(value, place->type, place->variable->name);
}

// The same place, with each array and index on the way to it kept in a local.
const Node* Checker::evaluate_once(const Node* place, std::vector<const Node*>& statements) {
  if (place->kind == NodeKind::Member)
    return member_node(evaluate_once(place->children[0], statements), place->index, place->range);
  if (place->kind != NodeKind::Index || in_lanes()) return place;
  const Node* items = place->children[0];
  const bool is_path =
      items->kind == NodeKind::Variable || items->kind == NodeKind::Member || items->kind == NodeKind::Index;
  items = is_path ? evaluate_once(items, statements) : keep_in_local(items, statements);
  return make(NodeKind::Index, place->type, place->range,
              {items, keep_in_local(place->children[1], statements)});
}

// Whether the place may be assigned here. If so, records that it is.
bool Checker::note_write(const Node* place) {
  const Node* root = root_of(place);
  if (root->kind == NodeKind::Field || (root->kind == NodeKind::Literal && root->scope != nullptr))
    return note_field_write(root);
  if (root->kind == NodeKind::Variable && !in_lanes()) return true;
  if (root->kind == NodeKind::Variable) return note_write_in_lanes(root);
  if (root->kind != NodeKind::Index) {
    error(Code::NotAssignable, place->range, "this is not something that can be assigned",
          "to compare, write `==`");
  } else if (in_lanes()) {
    not_in_lanes(place->range, "an array that changes", "keep the value in a variable of its own");
  } else if (has_type(root->children[0], TypeKind::String)) {
    error(Code::NotAssignable, place->range, "a string cannot be changed",
          "build a new one with `slice` and `+`");
  } else {
    return true;
  }
  return false;
}

}  // namespace mote::lang
