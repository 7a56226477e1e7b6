#pragma once

#include "lang/bounds.h"
#include "lang/check/state.h"

namespace mote::lang {

inline constexpr size_t kStepsPerNode = 16;

// The bounds on the checker's work and on how deep it goes. Past one it gives up, and all returns at once.
class Budget {
 public:
  // However low the host sets the nesting, the prelude and the library must fit.
  Budget(Diagnostics& diagnostics, const Limits& limits)
      : diagnostics_(diagnostics), most_depth_(std::max(most_tree_depth(limits), most_tree_depth({}))) {}

  // All work that can grow faster than the source is paid for. False once it has given up.
  bool spend(size_t steps, Range range) {
    steps_ += steps;
    if (steps_ > kMostNodes * kStepsPerNode) refuse_size(range);
    return !gave_up_;
  }
  // The next `spend` finds out whether that was too much.
  void count(size_t steps) { steps_ += steps; }

  // The checker is that much deeper in its own calls while the result lives.
  [[nodiscard]] Override<uint32_t> descend(uint32_t levels) { return {depth_, depth_ + levels}; }
  uint32_t depth() const { return depth_; }
  // Of the tree.
  uint32_t most_depth() const { return most_depth_; }

  void give_up(Range range, std::string_view message, std::string_view hint);
  bool gave_up() const { return gave_up_; }

 private:
  void refuse_size(Range range);

  Diagnostics& diagnostics_;
  uint32_t most_depth_;
  uint32_t depth_ = 0;
  size_t steps_ = 0;
  bool gave_up_ = false;
};

}  // namespace mote::lang
