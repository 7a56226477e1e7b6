#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "kernel/context.h"
#include "kernel/ops.h"

namespace mote::kernel {

// A node of a Graph: one word in each lane.
enum class Ref : uint32_t { Zero = 0, True = 1 };

constexpr uint32_t number(Ref ref) { return static_cast<uint32_t>(ref); }

struct GraphNode {
  Op op = Op::Constant;
  bool varies = false;     // Between particles of one emitter.
  uint32_t immediate = 0;  // A Constant's word, or which Uniform, Column or Output.
  std::array<Ref, kMostInputs> in{};

  size_t inputs() const { return is_instruction(op) ? row(op).inputs : op == Op::Output ? 1 : 0; }
  std::span<const Ref> operands() const { return {in.data(), inputs()}; }
  friend bool operator==(const GraphNode&, const GraphNode&) = default;
};

// Straight-line code as a graph in which each node comes after its inputs. Building it folds constants,
// applies identities and finds what is already there, so the lowering can be naive.
class Graph {
 public:
  Graph() { clear(); }
  void clear();

  Ref constant(uint32_t word);
  Ref integer(int32_t value) { return constant(static_cast<uint32_t>(value)); }
  Ref real(float value) { return constant(std::bit_cast<uint32_t>(value)); }
  Ref uniform(Uniform which) { return intern({Op::Uniform, false, static_cast<uint32_t>(which)}); }
  Ref column(uint32_t which, bool varies = true) { return intern({Op::Column, varies, which}); }

  // Gives the operation's first result.
  Ref apply(Op op, std::span<const Ref> inputs) { return results(op, inputs)[0]; }
  Ref apply(Op op, std::initializer_list<Ref> inputs) { return results(op, inputs)[0]; }
  std::array<Ref, kMostOutputs> results(Op op, std::span<const Ref> inputs);
  std::array<Ref, kMostOutputs> results(Op op, std::initializer_list<Ref> inputs) {
    return results(op, std::span(inputs.begin(), inputs.size()));
  }

  Ref select(Ref which, Ref yes, Ref no) { return apply(Op::Select, {which, yes, no}); }
  Ref both(Ref a, Ref b) { return apply(Op::BitAnd, {a, b}); }
  Ref either(Ref a, Ref b) { return apply(Op::BitOr, {a, b}); }
  Ref unless(Ref a, Ref b) { return apply(Op::BitAndNot, {a, b}); }
  Ref opposite(Ref a) { return apply(Op::BitXor, {a, Ref::True}); }
  Ref load(Ref record, uint32_t word) { return apply(Op::LoadRecord, {record, constant(word)}); }
  // `integer` for an atom or another enumeration.
  template <class Enum>
  Ref name(Enum value) {
    return constant(static_cast<uint32_t>(value));
  }

  std::optional<uint32_t> known(Ref ref) const;
  const GraphNode& operator[](Ref ref) const { return nodes_[number(ref)]; }
  size_t size() const { return nodes_.size(); }
  // For the scheduler, which rewrites them; after that the graph is good only for clearing.
  std::vector<GraphNode>& nodes() { return nodes_; }

 private:
  Ref intern(const GraphNode& node);
  uint32_t& bucket_of(const GraphNode& node);
  std::optional<Ref> simplify(const GraphNode& node);
  std::optional<Ref> simplify_select(Ref which, Ref yes, Ref no);
  std::optional<Ref> simplify_rgba(Ref r, Ref g, Ref b, Ref a);
  std::optional<Ref> color_of(Ref channel, uint32_t shift) const;
  std::optional<Ref> other_factor(Ref product, Ref factor) const;
  std::optional<Ref> opposite_of(Ref ref) const;

  std::vector<GraphNode> nodes_;
  std::vector<uint32_t> buckets_;  // A node's number plus one, by its hash.
};

}  // namespace mote::kernel
