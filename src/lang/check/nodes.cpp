// Making nodes, within the bounds on the tree's size and depth.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

constexpr size_t kStepsPerNode = 16;

}  // namespace

// All work that can grow faster than the source is paid for here.
bool Checker::spend(size_t steps, Range range) {
  steps_ += steps;
  if (steps_ > kMostNodes * kStepsPerNode)
    give_up(range, "the program is too large to check", "it passed the limit here; make it smaller");
  return !gave_up_;
}

std::span<const Node*> Checker::node_array(size_t count) {
  steps_ += count;
  return tree_.array<const Node*>(count);
}

// `children` already lives in the tree's arena.
NodeFacts* Checker::make(NodeKind kind, const Type* type, Range range, Nodes children) {
  spend(kStepsPerNode, range);
  auto* node = tree_.make<NodeFacts>();
  node->kind = kind;
  node->type = type;
  node->range = range;
  node->children = children;
  for (const Node* child : children) deepen(*node, facts(child).depth);
  // The code that is under way still runs to its end, and must not build on past the bounds.
  if (gave_up_) *node = NodeFacts{{.range = range, .type = simple_type(TypeKind::Error)}};
  return node;
}

NodeFacts* Checker::make(NodeKind kind, const Type* type, Range range,
                         std::initializer_list<const Node*> children) {
  return make(kind, type, range, Nodes(tree_.copy(children)));
}

NodeFacts* Checker::remake(const Node* node, const Type* type, Nodes children) {
  spend(kStepsPerNode, node->range);
  NodeFacts* copy = tree_.make(facts(node));
  copy->type = type;
  copy->children = children;
  for (const Node* child : children) deepen(*copy, facts(child).depth);
  return copy;
}

void Checker::deepen(NodeFacts& node, uint32_t below) {
  node.depth = std::max(node.depth, below + 1);
  if (node.depth > most_depth_) {
    give_up(node.range, join({"this code is more than ", std::to_string(most_depth_), " levels deep"}),
            "each operator, `else if` and `case` arm adds a level, and so does each call in an effect");
  }
}

NodeFacts* Checker::literal(TypeKind kind, Range range, int64_t integer) {
  NodeFacts* node = make(NodeKind::Literal, simple_type(kind), range);
  node->integer = integer;
  return node;
}

const Node* Checker::float_literal(Range range, double real) {
  Node* node = literal(TypeKind::Float, range, 0);
  node->real = real;
  return node;
}

const Node* Checker::variable_node(const Variable* variable, Range range) {
  Node* node = make(NodeKind::Variable, variable->type, range);
  node->variable = variable;
  return node;
}

const Node* Checker::member_node(const Node* value, size_t index, Range range) {
  if (is_faulty(value)) return value;
  const Type* type = has_type(value, TypeKind::Vec2)    ? simple_type(TypeKind::Float)
                     : has_type(value, TypeKind::Color) ? simple_type(TypeKind::Int)
                                                        : value->type->members[index].type;
  Node* node = make(NodeKind::Member, type, range, {value});
  node->index = static_cast<uint32_t>(index);
  return node;
}

const Node* Checker::with_node(const Node* value, size_t index, const Node* member, Range range) {
  Node* node = make(NodeKind::With, value->type, range, {value, member});
  node->index = static_cast<uint32_t>(index);
  return node;
}

const Node* Checker::binary_node(Operator op, const Type* type, const Node* left, const Node* right,
                                 Range range) {
  Node* node = make(NodeKind::Binary, type, range, {left, right});
  node->op = op;
  return node;
}

const Node* Checker::assign_node(const Node* place, const Node* value, Range range, Operator op) {
  Node* node = make(NodeKind::Assign, simple_type(TypeKind::Void), range, {place, value});
  node->op = op;
  return node;
}

const Node* Checker::block_node(const Type* type, Range range, Nodes statements) {
  NodeFacts* node = make(NodeKind::Block, type, range, Nodes(tree_.copy(statements)));
  node->diverges =
      std::any_of(statements.begin(), statements.end(), [](const Node* s) { return facts(s).diverges; });
  return node;
}

const Node* Checker::builtin_node(Builtin builtin, const Type* type, Range range, Nodes arguments) {
  NodeFacts* node = make(NodeKind::CallBuiltin, type, range, arguments);
  node->builtin = builtin;
  node->site = ++here_.sites;
  node->diverges = row(builtin).name == "todo";
  return node;
}

const Node* Checker::zero_of(const Type* type, Range range) {
  if (gave_up_) return faulty(range);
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

// Gives a node that reads the value again without evaluating it again.
const Node* Checker::keep_in_local(const Node* value, std::vector<const Node*>& statements) {
  if (is_faulty(value)) return value;
  VariableFacts* local = new_local(Name::None, value->type, value->range);
  if (!in_lanes()) local->value_lifetime = lifetime_of(value);
  const Node* place = variable_node(local, value->range);
  statements.push_back(assign_node(place, value, value->range));
  return place;
}

uint32_t Checker::atom_number(Name name) {
  std::optional<uint32_t>& number = meanings(name).atom;
  if (!number) {
    number = static_cast<uint32_t>(atoms_.size());
    atoms_.push_back(tree_.text(names_[name]));
  }
  return *number;
}

}  // namespace mote::lang
