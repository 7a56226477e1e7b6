#include "lang/check/code/control.h"

#include <algorithm>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/conversions.h"
#include "lang/check/lifetimes.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {

const Node* Control::check_block(const Syntax& syntax, Use use) {
  BlockMark* mark = scratch_.make<BlockMark>();
  const Override block(here_.block, mark);
  const std::span<const Node*> statements = nodes_.node_array(syntax.children.size());
  bool diverges = false;
  for (size_t i = 0; i < statements.size(); ++i) {
    const bool gives_value = i + 1 == statements.size() && use != Use::Discarded;
    statements[i] = gives_value ? walker_.check(syntax[i], use) : walker_.check_statement(syntax[i]);
    diverges |= facts(statements[i]).diverges;
  }
  mark->open = false;
  const bool has_value = use != Use::Discarded && !statements.empty();
  NodeFacts* node =
      nodes_.make(NodeKind::Block, has_value ? statements.back()->type : simple_type(TypeKind::Void),
                  syntax.range, statements);
  node->diverges = diverges;
  return node;
}

const Node* Control::check_if(const Syntax& syntax, Use use) {
  const size_t count = syntax.children.size();
  if (count % 2 == 0) use = Use::Discarded;
  const std::span<const Node*> conditions = scratch_.array<const Node*>(count / 2);
  const std::span<const Node*> arms = scratch_.array<const Node*>((count + 1) / 2);
  for (size_t i = 0; i < arms.size(); ++i) {
    if (i < conditions.size()) conditions[i] = walker_.check_as(syntax[2 * i], TypeKind::Bool, "a condition");
    arms[i] = walker_.check(syntax[std::min(2 * i + 1, count - 1)], use);
  }
  return chain_arms(conditions, arms, unify_arms(arms, use), syntax.range);
}

// Brings the arms to one type and gives it: Void if their values are not used, or only offered and unlike.
const Type* Control::unify_arms(std::span<const Node*> arms, Use use) {
  const Type* nothing = simple_type(TypeKind::Void);
  if (use == Use::Discarded) return nothing;
  const auto is_empty = [](const Node* arm) { return has_type(arm, TypeKind::Void) && !facts(arm).diverges; };
  const auto gives_value = [](const Node* arm) {
    return !has_type(arm, TypeKind::Void) && !facts(arm).diverges;
  };
  const auto empty_arm = std::find_if(arms.begin(), arms.end(), is_empty);
  const auto first_value = std::find_if(arms.begin(), arms.end(), gives_value);
  const Type* type =
      empty_arm == arms.end() && first_value != arms.end() ? conversions_.common_type(arms) : nullptr;
  if (type == nullptr && use == Use::Needed && first_value != arms.end()) {
    if (empty_arm != arms.end()) {
      const Nodes statements = (*empty_arm)->children;
      return walker_.refuse_void(statements.empty() ? *empty_arm : statements.back())->type;
    }
    type = (*first_value)->type;
  }
  if (type == nullptr) type = nothing;
  for (const Node*& arm : arms)
    arm = type == nothing ? nodes_.remake(arm, nothing, arm->children)
                          : conversions_.convert(arm, type, "this arm, as for the others");
  return type;
}

// Nests the arms as Ifs. An arm beyond the conditions is the last `else`.
const Node* Control::chain_arms(Nodes conditions, Nodes arms, const Type* type, Range range) {
  const Node* rest = arms.size() > conditions.size() ? arms.back() : nullptr;
  for (size_t i = conditions.size(); i-- > 0 && !budget_.gave_up();) {
    NodeFacts* node = rest == nullptr
                          ? nodes_.make(NodeKind::If, type, range, {conditions[i], arms[i]})
                          : nodes_.make(NodeKind::If, type, range, {conditions[i], arms[i], rest});
    node->diverges = rest != nullptr && facts(rest).diverges && facts(arms[i]).diverges;
    rest = node;
  }
  return rest != nullptr ? rest : nodes_.block_node(type, range, {});
}

const Node* Control::check_while(const Syntax& syntax) {
  if (in_lanes())
    reports_.not_in_lanes({syntax.range.file, syntax.range.begin, syntax[0].range.end}, "a `while` loop",
                          "use `for` over a constant range");
  const Node* condition = walker_.check_as(syntax[0], TypeKind::Bool, "a condition");
  Loop loop;
  const Override inside(here_.loop, &loop);
  NodeFacts* node = nodes_.make(NodeKind::While, simple_type(TypeKind::Void), syntax.range,
                                {condition, walker_.check(syntax[1], Use::Discarded)});
  node->diverges = condition->kind == NodeKind::Literal && condition->integer != 0 && !loop.breaks;
  return node;
}

const Node* Control::check_for(const Syntax& syntax) {
  const bool counts = syntax.form == Form::ForRange;
  const std::span<const Node*> children = nodes_.node_array(syntax.children.size());
  const Type* type = simple_type(TypeKind::Int);
  if (counts) {
    for (size_t i = 0; i < 2; ++i) children[i] = walker_.check_as(syntax[i], TypeKind::Int, "a range");
  } else if (children[0] = walker_.check_value(syntax[0]); has_type(children[0], TypeKind::Array)) {
    type = types_.element_of(children[0]);
    if (children[0]->type->by_handle)
      reports_.error(Code::BadType, syntax[0].range,
                     "`for` cannot go through a list parameter, whose length may change",
                     "spawn a particle for each item: `count = items.len`, and then `items[nth]`");
  } else if (is_faulty(children[0])) {
    type = children[0]->type;
  } else {
    type = reports_
               .error(Code::TypeMismatch, syntax[0].range,
                      join({"`for` needs a range or an array, but this is ", a_value_of(children[0]->type)}),
                      "a range is written `0..n`")
               ->type;
  }
  VariableFacts* variable = variables_.new_local(syntax.name, type, name_range(syntax));
  variable->is_counter = true;
  for (const Node* source : children.first(in_lanes() ? 0 : children.size() - 1))
    variable->value_lifetime = std::max(variable->value_lifetime, Lifetimes::lifetime_of(source));
  const uint32_t site = ++here_.sites;

  Loop loop;
  const Override inside(here_.loop, &loop);
  Binding* binding = variables_.bind(syntax.name, variable);
  children.back() = walker_.check(syntax.last(), Use::Discarded);
  variables_.unbind(binding);
  Node* node = nodes_.make(counts ? NodeKind::ForRange : NodeKind::ForEach, simple_type(TypeKind::Void),
                           syntax.range, children);
  node->variable = variable;
  node->site = site;
  return node;
}

const Node* Control::check_jump(const Syntax& syntax) {
  const bool breaks = syntax.form == Form::Break;
  if (here_.loop == nullptr)
    return reports_.error(Code::Misplaced, syntax.range,
                          join({breaks ? "`break`" : "`continue`", " is only for loops"}));
  here_.loop->breaks |= breaks;
  NodeFacts* node =
      nodes_.make(breaks ? NodeKind::Break : NodeKind::Continue, simple_type(TypeKind::Void), syntax.range);
  node->diverges = true;
  return node;
}

}  // namespace mote::lang
