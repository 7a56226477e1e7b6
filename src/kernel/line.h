// The one rule for a line of cells. It takes a cell for each step along its longer axis: the nearest to the
// true line, as `line_cell` does, and where two are as near, whichever lets it pass. All of it is worked out
// in whole numbers from the first cell, so it is the same wherever on the map it lies.
#pragma once

#include <algorithm>
#include <cmath>

#include "kernel/sweep.h"

namespace mote::kernel {

// Which step of its line a flight is in.
class Flight {
 public:
  Flight(Vec2 launch, Vec2 goal, Cell first, Cell last) {
    const double dx = static_cast<double>(goal.x) - launch.x;
    const double dy = static_cast<double>(goal.y) - launch.y;
    const bool steep = std::abs(last.y - first.y) > std::abs(last.x - first.x);
    const int32_t span = steep ? last.y - first.y : last.x - first.x;
    length_ = std::sqrt(dx * dx + dy * dy);
    way_ = steep ? dy : dx;
    off_middle_ = steep ? static_cast<double>(launch.y) - first.y : static_cast<double>(launch.x) - first.x;
    direction_ = span < 0 ? -1 : 1;
    steps_ = std::abs(span);
  }

  int64_t step_after(double flown) const {
    const double cells = std::floor(off_middle_ + way_ * flown / length_ + 0.5) * direction_;
    return static_cast<int64_t>(flown < length_ ? std::clamp(cells, 0.0, steps_) : steps_);
  }

 private:
  double length_;
  double way_;  // Along the longer axis.
  double off_middle_;
  double direction_;
  double steps_;
};

// `to`, or a point in the last cell before the line is blocked. From within a wall it goes nowhere.
Swept reach_along_line(const Terrain& terrain, Vec2 from, Vec2 to);

// The part of a flight from `launch` to `goal` between two distances. It ends at the middle of a cell, or at
// NaN if there is no such line.
Swept fly_along_line(const Terrain& terrain, Vec2 launch, Vec2 goal, float flown_before, float flown_after);

}  // namespace mote::kernel
