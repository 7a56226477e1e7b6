// The line of cells among walls, from its description.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "base/terrain.h"

namespace mote::oracle {

class Line {
 public:
  Line(const Terrain& terrain, Vec2 from, Vec2 to);

  int64_t steps() const { return std::max(std::abs(across_), std::abs(down_)); }
  Cell cell(int64_t step) const;
  // The last step that it gets to, going from `first` toward `last`.
  int64_t last_free(int64_t first, int64_t last) const;
  // The step that a particle is in, when it has flown so far straight toward the end.
  int64_t step_after(double flown) const;

 private:
  bool steep() const { return std::abs(down_) > std::abs(across_); }
  Cell nearest(int64_t step, bool halves_outward) const;
  bool squeezed(Cell a, Cell b) const;
  bool can_go(Cell a, Cell b) const { return !terrain_.wall(b) && !squeezed(a, b); }

  const Terrain& terrain_;
  Vec2 from_;
  Vec2 to_;
  Cell first_;
  int64_t across_ = 0;
  int64_t down_ = 0;
};

// What `reach` gives in cells.
Vec2 reach(const Terrain& terrain, Vec2 from, Vec2 to);

}  // namespace mote::oracle
