// Blocks, `if` and loops.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {

const Node* Checker::check_block(const Syntax& syntax, Use use) {
  BlockMark* mark = scratch_.make<BlockMark>();
  const Override block(here_.block, mark);
  const std::span<const Node*> statements = node_array(syntax.children.size());
  bool diverges = false;
  for (size_t i = 0; i < statements.size(); ++i) {
    const bool gives_value = i + 1 == statements.size() && use != Use::Discarded;
    statements[i] = gives_value ? check(syntax[i], use) : check_statement(syntax[i]);
    diverges |= facts(statements[i]).diverges;
  }
  mark->open = false;
  const bool has_value = use != Use::Discarded && !statements.empty();
  NodeFacts* node = make(NodeKind::Block, has_value ? statements.back()->type : simple_type(TypeKind::Void),
                         syntax.range, statements);
  node->diverges = diverges;
  return node;
}

const Node* Checker::check_statement(const Syntax& syntax) {
  const Node* node = check(syntax, Use::Discarded);
  if (is_faulty(node) || has_type(node, TypeKind::Void)) return node;
  const bool compares = syntax.form == Form::Binary && syntax.op == Operator::Equal;
  if (here_.scope == nullptr && !compares) return node;
  Hint hint = compares ? "to assign, write `=`" : "assign it to something, or remove it";
  if (compares)
    hint = std::move(hint).with_fix({syntax.range.file, syntax[0].range.end, syntax[1].range.begin}, " = ",
                                    "Write `=`");
  if (here_.scope != nullptr)
    return error(Code::UnusedValue, syntax.range, "nothing uses this value", std::move(hint));
  warning(Code::UnusedValue, syntax.range, "nothing uses this value", std::move(hint));
  return node;
}

const Node* Checker::check_if(const Syntax& syntax, Use use) {
  const size_t count = syntax.children.size();
  if (count % 2 == 0) use = Use::Discarded;
  const std::span<const Node*> conditions = scratch_.array<const Node*>(count / 2);
  const std::span<const Node*> arms = scratch_.array<const Node*>((count + 1) / 2);
  for (size_t i = 0; i < arms.size(); ++i) {
    if (i < conditions.size()) conditions[i] = check_as(syntax[2 * i], TypeKind::Bool, "a condition");
    arms[i] = check(syntax[std::min(2 * i + 1, count - 1)], use);
  }
  return chain_arms(conditions, arms, unify_arms(arms, use), syntax.range);
}

// Brings the arms to one type and gives it: Void if their values are not used, or only offered and unlike.
const Type* Checker::unify_arms(std::span<const Node*> arms, Use use) {
  const Type* nothing = simple_type(TypeKind::Void);
  if (use == Use::Discarded) return nothing;
  const auto is_empty = [](const Node* arm) { return has_type(arm, TypeKind::Void) && !facts(arm).diverges; };
  const auto gives_value = [](const Node* arm) {
    return !has_type(arm, TypeKind::Void) && !facts(arm).diverges;
  };
  const auto empty_arm = std::find_if(arms.begin(), arms.end(), is_empty);
  const auto first_value = std::find_if(arms.begin(), arms.end(), gives_value);
  const Type* type = empty_arm == arms.end() && first_value != arms.end() ? common_type(arms) : nullptr;
  if (type == nullptr && use == Use::Needed && first_value != arms.end()) {
    if (empty_arm != arms.end()) {
      const Nodes statements = (*empty_arm)->children;
      return refuse_void(statements.empty() ? *empty_arm : statements.back())->type;
    }
    type = (*first_value)->type;
  }
  if (type == nullptr) type = nothing;
  for (const Node*& arm : arms)
    arm = type == nothing ? remake(arm, nothing, arm->children)
                          : convert(arm, type, "this arm, as for the others");
  return type;
}

// Nests the arms as Ifs. An arm beyond the conditions is the last `else`.
const Node* Checker::chain_arms(Nodes conditions, Nodes arms, const Type* type, Range range) {
  const Node* rest = arms.size() > conditions.size() ? arms.back() : nullptr;
  for (size_t i = conditions.size(); i-- > 0 && !gave_up_;) {
    NodeFacts* node = rest == nullptr ? make(NodeKind::If, type, range, {conditions[i], arms[i]})
                                      : make(NodeKind::If, type, range, {conditions[i], arms[i], rest});
    node->diverges = rest != nullptr && facts(rest).diverges && facts(arms[i]).diverges;
    rest = node;
  }
  return rest != nullptr ? rest : block_node(type, range, {});
}

const Node* Checker::check_while(const Syntax& syntax) {
  if (in_lanes())
    not_in_lanes({syntax.range.file, syntax.range.begin, syntax[0].range.end}, "a `while` loop",
                 "use `for` over a constant range");
  const Node* condition = check_as(syntax[0], TypeKind::Bool, "a condition");
  Loop loop;
  const Override inside(here_.loop, &loop);
  NodeFacts* node = make(NodeKind::While, simple_type(TypeKind::Void), syntax.range,
                         {condition, check(syntax[1], Use::Discarded)});
  node->diverges = condition->kind == NodeKind::Literal && condition->integer != 0 && !loop.breaks;
  return node;
}

const Node* Checker::check_for(const Syntax& syntax) {
  const bool counts = syntax.form == Form::ForRange;
  const std::span<const Node*> children = node_array(syntax.children.size());
  const Type* type = simple_type(TypeKind::Int);
  if (counts) {
    for (size_t i = 0; i < 2; ++i) children[i] = check_as(syntax[i], TypeKind::Int, "a range");
  } else if (children[0] = check_value(syntax[0]); has_type(children[0], TypeKind::Array)) {
    type = element_of(children[0]);
    if (children[0]->type->by_handle)
      error(Code::BadType, syntax[0].range,
            "`for` cannot go through a list parameter, whose length may change",
            "spawn a particle for each item: `count = items.len`, and then `items[nth]`");
  } else if (is_faulty(children[0])) {
    type = children[0]->type;
  } else {
    type = error(Code::TypeMismatch, syntax[0].range,
                 join({"`for` needs a range or an array, but this is ", a_value_of(children[0]->type)}),
                 "a range is written `0..n`")
               ->type;
  }
  VariableFacts* variable = new_local(syntax.name, type, name_range(syntax));
  variable->is_counter = true;
  for (const Node* source : children.first(in_lanes() ? 0 : children.size() - 1))
    variable->value_lifetime = std::max(variable->value_lifetime, lifetime_of(source));
  const uint32_t site = ++here_.sites;

  Loop loop;
  const Override inside(here_.loop, &loop);
  Binding* binding = bind(syntax.name, variable);
  children.back() = check(syntax.last(), Use::Discarded);
  unbind(binding);
  Node* node = make(counts ? NodeKind::ForRange : NodeKind::ForEach, simple_type(TypeKind::Void),
                    syntax.range, children);
  node->variable = variable;
  node->site = site;
  return node;
}

const Node* Checker::check_jump(const Syntax& syntax) {
  const bool breaks = syntax.form == Form::Break;
  if (here_.loop == nullptr)
    return error(Code::Misplaced, syntax.range,
                 join({breaks ? "`break`" : "`continue`", " is only for loops"}));
  here_.loop->breaks |= breaks;
  NodeFacts* node =
      make(breaks ? NodeKind::Break : NodeKind::Continue, simple_type(TypeKind::Void), syntax.range);
  node->diverges = true;
  return node;
}

}  // namespace mote::lang
