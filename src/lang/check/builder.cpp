#include "lang/check/builder.h"

#include <algorithm>
#include <initializer_list>

#include "lang/check/budget.h"
#include "lang/check/reports.h"

namespace mote::lang {

std::optional<int64_t> constant_of(const Node* value) {
  if (value->kind == NodeKind::Literal) return value->integer;
  if (value->kind != NodeKind::Unary && value->kind != NodeKind::Binary) return std::nullopt;
  const std::optional<int64_t> left = value->kind == NodeKind::Unary ? 0 : constant_of(value->children[0]);
  const std::optional<int64_t> right = constant_of(value->children.back());
  if (!left || !right) return std::nullopt;
  switch (value->op) {
    case Operator::Add: return static_cast<int32_t>(*left + *right);
    case Operator::Negate:
    case Operator::Subtract: return static_cast<int32_t>(*left - *right);
    case Operator::Multiply: return static_cast<int32_t>(*left * *right);
    case Operator::Divide:
      return *right == 0 ? std::nullopt : std::optional<int64_t>(static_cast<int32_t>(*left / *right));
    default: return std::nullopt;
  }
}

std::span<const Node*> Builder::node_array(size_t count) {
  budget_.count(count);
  return tree_.array<const Node*>(count);
}

NodeFacts* Builder::make(NodeKind kind, const Type* type, Range range, Nodes children) {
  budget_.spend(kStepsPerNode, range);
  auto* node = tree_.make<NodeFacts>();
  node->kind = kind;
  node->type = type;
  node->range = range;
  node->children = children;
  for (const Node* child : children) deepen(*node, facts(child).depth);
  // The code that is under way still runs to its end, and must not build on past the bounds.
  if (budget_.gave_up()) *node = NodeFacts{{.range = range, .type = simple_type(TypeKind::Error)}};
  return node;
}

NodeFacts* Builder::make(NodeKind kind, const Type* type, Range range,
                         std::initializer_list<const Node*> children) {
  return make(kind, type, range, Nodes(tree_.copy(children)));
}

NodeFacts* Builder::remake(const Node* node, const Type* type, Nodes children) {
  budget_.spend(kStepsPerNode, node->range);
  NodeFacts* copy = tree_.make(facts(node));
  copy->type = type;
  copy->children = children;
  for (const Node* child : children) deepen(*copy, facts(child).depth);
  return copy;
}

void Builder::deepen(NodeFacts& node, uint32_t below) {
  node.depth = std::max(node.depth, below + 1);
  if (node.depth > budget_.most_depth()) {
    budget_.give_up(
        node.range, join({"this code is more than ", std::to_string(budget_.most_depth()), " levels deep"}),
        "each operator, `else if` and `case` arm adds a level, and so does each call in an effect");
  }
}

NodeFacts* Builder::literal(TypeKind kind, Range range, int64_t integer) {
  NodeFacts* node = make(NodeKind::Literal, simple_type(kind), range);
  node->integer = integer;
  return node;
}

const Node* Builder::float_literal(Range range, double real) {
  Node* node = literal(TypeKind::Float, range, 0);
  node->real = real;
  return node;
}

const Node* Builder::variable_node(const Variable* variable, Range range) {
  Node* node = make(NodeKind::Variable, variable->type, range);
  node->variable = variable;
  return node;
}

const Node* Builder::member_node(const Node* value, size_t index, Range range) {
  if (is_faulty(value)) return value;
  const Type* type = has_type(value, TypeKind::Vec2)    ? simple_type(TypeKind::Float)
                     : has_type(value, TypeKind::Color) ? simple_type(TypeKind::Int)
                                                        : value->type->members[index].type;
  Node* node = make(NodeKind::Member, type, range, {value});
  node->index = static_cast<uint32_t>(index);
  return node;
}

const Node* Builder::with_node(const Node* value, size_t index, const Node* member, Range range) {
  Node* node = make(NodeKind::With, value->type, range, {value, member});
  node->index = static_cast<uint32_t>(index);
  return node;
}

const Node* Builder::binary_node(Operator op, const Type* type, const Node* left, const Node* right,
                                 Range range) {
  Node* node = make(NodeKind::Binary, type, range, {left, right});
  node->op = op;
  return node;
}

const Node* Builder::assign_node(const Node* place, const Node* value, Range range, Operator op) {
  Node* node = make(NodeKind::Assign, simple_type(TypeKind::Void), range, {place, value});
  node->op = op;
  return node;
}

const Node* Builder::block_node(const Type* type, Range range, Nodes statements) {
  NodeFacts* node = make(NodeKind::Block, type, range, Nodes(tree_.copy(statements)));
  node->diverges =
      std::any_of(statements.begin(), statements.end(), [](const Node* s) { return facts(s).diverges; });
  return node;
}

const Node* Builder::builtin_node(Builtin builtin, const Type* type, Range range, Nodes arguments) {
  NodeFacts* node = make(NodeKind::CallBuiltin, type, range, arguments);
  node->builtin = builtin;
  node->site = ++here_.sites;
  node->diverges = row(builtin).name == "todo";
  return node;
}

const Node* Builder::zero_of(const Type* type, Range range) {
  if (budget_.gave_up()) return reports_.faulty(range);
  if (type->kind == TypeKind::StrBuild) return builtin_node(Builtin::BuilderNew, type, range, {});
  if (type->kind == TypeKind::Vec2)
    return make(NodeKind::Construct, type, range, {float_literal(range, 0), float_literal(range, 0)});
  if (type->kind < TypeKind::Struct) return literal(type->kind, range, 0);

  const std::span<const Type* const> payload =
      type->variants.empty() ? std::span<const Type* const>() : type->variants[0].payload;
  const std::span<const Node*> parts = node_array(type->members.size() + payload.size() + type->length);
  for (size_t i = 0; i < parts.size(); ++i) {
    parts[i] = zero_of(type->length > 0  ? type->element
                       : payload.empty() ? type->members[i].type
                                         : payload[i],
                       range);
  }
  return make(NodeKind::Construct, type, range, parts);
}

}  // namespace mote::lang
