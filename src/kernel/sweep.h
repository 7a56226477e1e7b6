#pragma once

#include <cstdint>

#include "base/terrain.h"

namespace mote::kernel {

inline constexpr int kMostBounces = 8;

struct Swept {
  static constexpr uint32_t kHit = 1;
  static constexpr uint32_t kMirroredX = 2;
  static constexpr uint32_t kMirroredY = 4;

  Vec2 end;
  uint32_t flags = 0;
};

// Moves in a straight line, cell by cell, and stops short of the first wall or diagonal gap between two.
// A move that starts in a wall goes nowhere.
Swept sweep_to_wall(const Grid& walls, Vec2 from, Vec2 to);

// The same, but what is left of the move is mirrored at each wall. Standing still hits nothing.
Swept sweep_bouncing(const Grid& walls, Vec2 from, Vec2 to);

}  // namespace mote::kernel
