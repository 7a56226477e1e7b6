#include "kernel/graph.h"

#include <algorithm>
#include <tuple>

namespace mote::kernel {
namespace {

constexpr size_t kFirstBuckets = 512;
constexpr uint32_t kOne = std::bit_cast<uint32_t>(1.0F);

bool commutes(Op op) {
  switch (op) {
    case Op::Add:
    case Op::Multiply:
    case Op::AddInt:
    case Op::MultiplyInt:
    case Op::Equal:
    case Op::EqualInt:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return true;
    default: return false;
  }
}

}  // namespace

void Graph::clear() {
  nodes_.clear();
  buckets_.assign(kFirstBuckets, 0);
  intern({Op::Constant, false, 0});
  intern({Op::Constant, false, kTrue});
}

Ref Graph::constant(uint32_t word) { return word == 0 ? Ref::Zero : intern({Op::Constant, false, word}); }

std::optional<uint32_t> Graph::known(Ref ref) const {
  const GraphNode& node = (*this)[ref];
  return node.op == Op::Constant ? std::optional(node.immediate) : std::nullopt;
}

uint32_t& Graph::bucket_of(const GraphNode& node) {
  uint64_t hash = uint64_t{node.immediate} * 251 + static_cast<uint64_t>(node.op);
  // Those that it does not have are Zero, and cost less than a loop whose end must be guessed.
  const auto pair = [&](size_t i) {
    return number(node.in[i]) * uint64_t{0x10003f} + number(node.in[i + 1]);
  };
  static_assert(kMostInputs == 7);
  hash += pair(0) * 0x2545f4914f6cdd1d + pair(2) * 0x9fb21c651e98df25 + pair(4) * 0xd6e8feb86659fd93 +
          number(node.in[6]) * uint64_t{0xa0761d6478bd642f};
  const size_t mask = buckets_.size() - 1;
  size_t at = static_cast<size_t>((hash * 0x9e3779b97f4a7c15ULL) >> 40) & mask;
  while (buckets_[at] != 0 && nodes_[buckets_[at] - 1] != node) at = (at + 1) & mask;
  return buckets_[at];
}

Ref Graph::intern(const GraphNode& node) {
  if (nodes_.size() * 2 >= buckets_.size()) {
    buckets_.assign(buckets_.size() * 4, 0);
    for (uint32_t i = 0; i < nodes_.size(); ++i) bucket_of(nodes_[i]) = i + 1;
  }
  uint32_t& bucket = bucket_of(node);
  if (bucket == 0) {
    nodes_.push_back(node);
    bucket = static_cast<uint32_t>(nodes_.size());
  }
  return Ref{bucket - 1};
}

std::array<Ref, kMostOutputs> Graph::results(Op op, std::span<const Ref> inputs) {
  GraphNode node{op};
  std::array<uint32_t, kMostInputs> words{};
  bool all_known = true;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const GraphNode& input = (*this)[inputs[i]];
    node.in[i] = inputs[i];
    node.varies |= input.varies;
    all_known &= input.op == Op::Constant;
    words[i] = input.immediate;
  }

  std::array<Ref, kMostOutputs> outputs{};
  std::array<uint32_t, kMostOutputs> folded{};
  if (all_known && evaluate(op, words.data(), folded.data())) {
    for (size_t i = 0; i < row(op).outputs; ++i) outputs[i] = constant(folded[i]);
    return outputs;
  }
  // The steadier input goes second, where the identities and the runner's quickest loops look for it.
  const auto rank = [&](Ref ref) { return std::tuple(known(ref).has_value(), !(*this)[ref].varies, ref); };
  if (commutes(op) && rank(node.in[1]) < rank(node.in[0])) std::swap(node.in[0], node.in[1]);
  if (const std::optional<Ref> simpler = simplify(node)) return {*simpler};

  outputs[0] = intern(node);
  for (uint32_t i = 1; i < row(op).outputs; ++i)
    outputs[i] = intern({Op::Output, node.varies, i, {outputs[0]}});
  return outputs;
}

std::optional<Ref> Graph::opposite_of(Ref ref) const {
  const GraphNode& node = (*this)[ref];
  return node.op == Op::BitXor && node.in[1] == Ref::True ? std::optional(node.in[0]) : std::nullopt;
}

// Only identities that hold bit for bit: x + 0 is not x when x is -0, nor x * 0 zero when x is infinite.
std::optional<Ref> Graph::simplify(const GraphNode& node) {
  const Ref a = node.in[0];
  const Ref b = node.in[1];
  switch (node.op) {
    case Op::Multiply:
    case Op::Divide:
      if (known(b) == kOne) return a;
      break;
    case Op::Subtract:
    case Op::AddInt:
    case Op::SubtractInt:
      if (b == Ref::Zero) return a;
      break;
    case Op::MultiplyInt:
    case Op::DivideInt:
      if (known(b) == 1U) return a;
      break;
    case Op::BitAnd:
      if (b == Ref::True || a == b) return a;
      if (b == Ref::Zero) return b;
      if (const auto other = opposite_of(b)) return unless(a, *other);
      if (const auto other = opposite_of(a)) return unless(b, *other);
      break;
    case Op::BitAndNot:
      if (a == Ref::Zero || b == Ref::Zero) return a;
      if (b == Ref::True || a == b) return Ref::Zero;
      if (a == Ref::True) return opposite(b);
      break;
    case Op::BitOr:
      if (b == Ref::Zero || a == b) return a;
      if (b == Ref::True) return b;
      break;
    case Op::BitXor:
      if (b == Ref::Zero) return a;
      if (b == Ref::True) return opposite_of(a);
      break;
    case Op::Select: return simplify_select(a, b, node.in[2]);
    case Op::ToFloat:
      if (const GraphNode whole = (*this)[a]; whole.op == Op::Channel)
        return apply(Op::FloatChannel, whole.operands());
      break;
    case Op::Rgba: return simplify_rgba(node.in[0], node.in[1], node.in[2], node.in[3]);
    default: break;
  }
  return std::nullopt;
}

// The colour whose channel at `shift` this is, if it is one.
std::optional<Ref> Graph::color_of(Ref channel, uint32_t shift) const {
  const GraphNode& node = (*this)[channel];
  return node.op == Op::FloatChannel && known(node.in[1]) == shift ? std::optional(node.in[0]) : std::nullopt;
}

// What `product` multiplies `factor` by, if it does.
std::optional<Ref> Graph::other_factor(Ref product, Ref factor) const {
  const GraphNode& node = (*this)[product];
  if (node.op != Op::Multiply || (node.in[0] != factor && node.in[1] != factor)) return std::nullopt;
  return node.in[node.in[0] == factor ? 1 : 0];
}

// Most colours that effects build are another with a new alpha, or three channels times one factor.
std::optional<Ref> Graph::simplify_rgba(Ref r, Ref g, Ref b, Ref a) {
  const std::optional<Ref> color = color_of(r, 24);
  if (color && color == color_of(g, 16) && color == color_of(b, 8)) {
    const std::optional<Ref> share = other_factor(a, apply(Op::FloatChannel, {*color, Ref::Zero}));
    return share ? apply(Op::Fade, {*share, *color}) : apply(Op::WithAlpha, {*color, a});
  }
  const bool hue_varies = (*this)[r].varies || (*this)[g].varies || (*this)[b].varies;
  if (!hue_varies && (*this)[a].varies)
    return apply(Op::WithAlpha, {apply(Op::Rgba, {r, g, b, Ref::Zero}), a});
  if (!hue_varies || (*this)[r].op != Op::Multiply) return std::nullopt;
  for (const Ref factor : {(*this)[r].in[0], (*this)[r].in[1]}) {
    const std::optional<Ref> green = other_factor(g, factor);
    const std::optional<Ref> blue = other_factor(b, factor);
    if (green && blue) return apply(Op::ScaledRgba, {factor, *other_factor(r, factor), *green, *blue, a});
  }
  return std::nullopt;
}

std::optional<Ref> Graph::simplify_select(Ref which, Ref yes, Ref no) {
  if (which == Ref::True || yes == no) return yes;
  if (which == Ref::Zero) return no;
  if ((yes == Ref::True || yes == which) && no == Ref::Zero) return which;
  if (const auto other = opposite_of(which)) return select(*other, no, yes);
  const auto asks_the_same = [&](Ref ref) {
    return (*this)[ref].op == Op::Select && (*this)[ref].in[0] == which;
  };
  if (asks_the_same(yes)) return select(which, (*this)[yes].in[1], no);
  if (asks_the_same(no)) return select(which, yes, (*this)[no].in[2]);
  return std::nullopt;
}

}  // namespace mote::kernel
