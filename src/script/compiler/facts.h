// What the compiler needs to know about a function before it emits any of it.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "lang/tree.h"

namespace mote::script {

using lang::Node;
using lang::NodeKind;
using lang::Operator;
using lang::TypeKind;
using Nodes = std::span<const Node* const>;

// A statement that gives a local a whole new value. It covers the rest of its block, up to the next such one.
// A function's entry, and a `for`, define locals too.
struct Definition {
  const Definition* outer = nullptr;  // What covered the local when this block began.
  bool read = false;
  bool reassigned = false;  // In a block inside, or in part.

  bool repeated = false;  // Its node stands in several places, of which this tells of one.

  // Whether its value may be read after its block has ended.
  bool escapes() const { return repeated || (outer != nullptr && (outer->read || outer->escapes())); }
};

struct FunctionFacts {
  std::vector<Definition> entry;  // One for each local.
  std::vector<const lang::Function*> callees;
  uint32_t nodes = 0;
  bool loops = false;
  bool disturbs_heap = false;  // By itself, whatever it calls.
};

class Facts {
 public:
  const FunctionFacts& of(const lang::Function& function);

  // The rest is about the nodes of functions that `of` has seen.
  const Definition* definition(const Node& node) const;
  // Whether it only works out a value: it changes nothing, and calls nothing that might.
  bool calm(const Node& node) const { return !effects_.contains(&node); }
  bool assigns_locals(const Node& node) const;
  // Whether the node's own work, apart from its children's, may change or move any array's contents.
  bool disturbs_heap(const Node& node);
  bool disturbs_heap(const lang::Function& function);

 private:
  class Survey;

  std::unordered_map<const lang::Function*, FunctionFacts> functions_;
  std::unordered_map<const lang::Function*, bool> disturbing_;
  std::unordered_map<const Node*, Definition*> definitions_;
  std::deque<Definition> storage_;
  std::unordered_map<const Node*, bool> effects_;  // Whether they include assigning a local.
  size_t nodes_seen_ = 0;
  uint32_t call_depth_ = 0;
};

inline bool is_local(const Node& node) {
  return node.kind == NodeKind::Variable && node.variable->storage == lang::Storage::Local;
}

// The variable or element that a place is part of.
inline const Node& root_of(const Node& place) {
  return place.kind == NodeKind::Member ? root_of(*place.children[0]) : place;
}

// Of `x = x + step` or `x += step`, or the same with a minus, where `x` is a variable. Otherwise null.
const Node* step_of(const Node& assignment, Operator op);

}  // namespace mote::script
