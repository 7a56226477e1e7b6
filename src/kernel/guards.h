#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "kernel/graph.h"

namespace mote::kernel {

// A guard is a chain of conditions, such that a value is wanted only in lanes that meet them all. Guards form
// a tree whose root, 0, has no condition.
class Guards {
 public:
  struct Guard {
    uint32_t parent = 0;
    uint32_t depth = 0;
    Ref condition = Ref::True;
    bool wanted = true;      // What the condition must be.
    Ref latest = Ref::Zero;  // The last node among the chain's conditions.
    uint32_t first_child = 0;
    uint32_t next_sibling = 0;
  };

  const Guard& operator[](uint32_t guard) const { return guards_[guard]; }

  uint32_t narrowed(uint32_t guard, Ref condition, bool wanted) {
    if (guards_[guard].depth == kDeepest) return guard;
    uint32_t tried = 0;
    for (uint32_t child = guards_[guard].first_child; child != 0 && tried++ < kMostTried;
         child = guards_[child].next_sibling) {
      if (guards_[child].condition == condition && guards_[child].wanted == wanted) return child;
    }
    const Guard parent = guards_[guard];
    guards_.push_back({guard, parent.depth + 1, condition, wanted, std::max(parent.latest, condition), 0,
                       parent.first_child});
    return guards_[guard].first_child = static_cast<uint32_t>(guards_.size() - 1);
  }

  // The narrowest guard that lets through all that either does.
  uint32_t common(uint32_t a, uint32_t b) const {
    while (a != b) {
      uint32_t& deeper = guards_[a].depth > guards_[b].depth ? a : b;
      deeper = guards_[deeper].parent;
    }
    return a;
  }

  // As much of the guard as is known before `node` runs.
  uint32_t known_before(uint32_t guard, Ref node) const {
    while (guard != 0 && guards_[guard].latest >= node) guard = guards_[guard].parent;
    return guard;
  }

 private:
  // Both keep the search linear. Giving up on either only means that less is skipped.
  static constexpr uint32_t kDeepest = 6;
  static constexpr uint32_t kMostTried = 16;

  std::vector<Guard> guards_{Guard{}};
};

}  // namespace mote::kernel
