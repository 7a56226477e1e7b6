#pragma once

#include <initializer_list>

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Reports;

// Makes nodes, within the bounds on the tree's size and depth.
class Builder : Part {
 public:
  Builder(const Part& base, Budget& budget, Reports& reports)
      : Part(base), budget_(budget), reports_(reports) {}

  std::span<const Node*> node_array(size_t count);
  // `children` already lives in the tree's arena.
  NodeFacts* make(NodeKind kind, const Type* type, Range range, Nodes children = {});
  NodeFacts* make(NodeKind kind, const Type* type, Range range, std::initializer_list<const Node*> children);
  NodeFacts* remake(const Node* node, const Type* type, Nodes children);
  void deepen(NodeFacts& node, uint32_t below);
  NodeFacts* literal(TypeKind kind, Range range, int64_t integer);
  const Node* float_literal(Range range, double real);
  const Node* variable_node(const Variable* variable, Range range);
  const Node* member_node(const Node* value, size_t index, Range range);
  const Node* with_node(const Node* value, size_t index, const Node* member, Range range);
  const Node* binary_node(Operator op, const Type* type, const Node* left, const Node* right, Range range);
  const Node* assign_node(const Node* place, const Node* value, Range range, Operator op = Operator::None);
  const Node* block_node(const Type* type, Range range, Nodes statements);
  const Node* builtin_node(Builtin builtin, const Type* type, Range range, Nodes arguments);
  const Node* zero_of(const Type* type, Range range);

 private:
  Budget& budget_;
  Reports& reports_;
};

}  // namespace mote::lang
