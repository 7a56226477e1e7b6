#include "kernel/lowering.h"

#include <algorithm>

#include "base/sorting.h"

namespace mote::kernel {
namespace {

const lang::Scope& effect_around(const lang::Scope& scope) {
  return scope.parent == nullptr ? scope : effect_around(*scope.parent);
}

}  // namespace

Lowering::Lowering(Unit& unit, Plan& plan, const lang::Scope& scope, uint32_t hidden_boxes)
    : unit_(unit),
      plan_(plan),
      graph_(plan.graph),
      scope_(scope),
      effect_(effect_around(scope)),
      values_(unit.scratch.data(), unit.scratch.size() * sizeof(Ref), std::pmr::new_delete_resource()),
      first_variable_(kFirstHiddenBox + hidden_boxes),
      frame_(first_variable_ + static_cast<uint32_t>(scope.variables.size())),
      blamed_(scope.range) {
  plan.clear();
  boxes_.reserve(frame_ + scope.locals.size() + 64);
  boxes_.resize(frame_ + kFrameBoxes + scope.locals.size());
  charge(scope.range, static_cast<uint32_t>(boxes_.size() / 4));
}

uint32_t Lowering::box_of(const lang::Variable& variable) const {
  return (variable.storage == lang::Storage::Local ? frame_ + kFrameBoxes : first_variable_) + variable.index;
}

void Lowering::refuse_size(Range range) const {
  if (steps_ > kMostKernelSteps) throw too_large(range, "steps", kMostKernelSteps);
  if (graph_.size() > kMostGraphNodes) throw too_large(range, "operations", kMostGraphNodes);
  throw too_large(range, "steps in all", kMostProgramSteps);
}

Words Lowering::lower(const lang::Node& node) {
  if (prelude_depth_ == 0) blamed_ = node.range;
  if (++depth_ > kMostLoweringDepth) throw too_large(blamed_, "levels of nesting", kMostLoweringDepth);
  const Words value = lower_node(node);
  --depth_;
  charge(blamed_, 1);
  // Code after a `return` has no value, and nothing will use the one that it is given.
  return value.empty() && node.type->kind != lang::TypeKind::Void ? zeros(width_of(*node.type)) : value;
}

void Lowering::charge_for_value(size_t width) {
  if (width > kMostValueWords) throw too_large(blamed_, "numbers in one value", kMostValueWords);
  charge(blamed_, static_cast<uint32_t>(width / 4));
}

Words Lowering::join(Words first, Words second) {
  Ref* refs = allot(first.size() + second.size());
  // Most are a word or two, for which a call to copy them costs most.
  for (size_t i = 0; i < first.size() + second.size(); ++i)
    refs[i] = i < first.size() ? first[i] : second[i - first.size()];
  return {refs, first.size() + second.size()};
}

Words Lowering::zeros(size_t width) {
  Ref* refs = allot(width);
  std::fill_n(refs, width, Ref::Zero);
  return {refs, width};
}

Words Lowering::select(Ref which, Words yes, Words no) {
  if (yes.empty()) yes = zeros(no.size());
  if (no.empty()) no = zeros(yes.size());
  const auto marked = [&](Words list) {
    return list.size() == 2 && graph_[list[0]] == GraphNode{Op::Column, true, UINT32_MAX};
  };
  if (yes.size() != no.size() || marked(yes) != marked(no)) {
    throw LoweringError{Code::TypeMismatch, blamed_, "this chooses between lists of different lengths",
                        "give them the same length"};
  }
  Ref* refs = allot(yes.size());
  for (size_t i = 0; i < yes.size(); ++i) refs[i] = graph_.select(which, yes[i], no[i]);
  return {refs, yes.size()};
}

Words Lowering::apply(Op op, Words inputs) {
  const std::array<Ref, kMostOutputs> results = graph_.results(op, inputs);
  return join(Words(results.data(), row(op).outputs), {});
}

Words Lowering::each_word(Op op, Words a, Words b) {
  Ref* refs = allot(a.size());
  for (size_t i = 0; i < a.size(); ++i) refs[i] = graph_.apply(op, {a[i], b[i]});
  return {refs, a.size()};
}

void Lowering::write(uint32_t box, Words value) {
  if (open_branches_ > 0) trail_.push_back({box, boxes_[box]});
  boxes_[box] = value;
}

Lowering::Fork Lowering::begin_branch(Ref condition) {
  const Fork fork{condition, mask_, boxes_.size(), trail_.size(), changes_.size()};
  ++open_branches_;
  mask_ = graph_.both(fork.mask, condition);
  return fork;
}

// Undoes an arm, and keeps the last value that it gave each box, in the order of the boxes.
void Lowering::take_changes(const Fork& fork) {
  const auto first = static_cast<ptrdiff_t>(changes_.size());
  for (size_t i = fork.trail; i < trail_.size(); ++i) {
    if (trail_[i].box < fork.boxes) changes_.push_back({trail_[i].box, boxes_[trail_[i].box]});
  }
  for (; trail_.size() > fork.trail; trail_.pop_back()) {
    if (trail_.back().box < fork.boxes) boxes_[trail_.back().box] = trail_.back().value;
  }
  sort_few(changes_.begin() + first, changes_.end(), [](Change a, Change b) { return a.box < b.box; });
  changes_.erase(std::unique(changes_.begin() + first, changes_.end(),
                             [](Change a, Change b) { return a.box == b.box; }),
                 changes_.end());
}

size_t Lowering::switch_arm(const Fork& fork) {
  take_changes(fork);
  mask_ = graph_.unless(fork.mask, fork.condition);
  return changes_.size();
}

void Lowering::end_branch(const Fork& fork, size_t middle) {
  take_changes(fork);
  --open_branches_;
  mask_ = fork.mask;
  const size_t end = changes_.size();
  charge(blamed_, static_cast<uint32_t>(end - fork.changes));
  for (size_t yes = fork.changes, no = middle; yes < middle || no < end;) {
    const uint32_t box =
        std::min(yes < middle ? changes_[yes].box : UINT32_MAX, no < end ? changes_[no].box : UINT32_MAX);
    const Words if_so = yes < middle && changes_[yes].box == box ? changes_[yes++].value : boxes_[box];
    const Words if_not = no < end && changes_[no].box == box ? changes_[no++].value : boxes_[box];
    write(box, select(fork.condition, if_so, if_not));
  }
  changes_.resize(fork.changes);
}

}  // namespace mote::kernel
