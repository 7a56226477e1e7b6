#pragma once

#include <cstdint>

#include "base/terrain.h"

namespace mote::kernel {

inline constexpr int kMostBounces = 8;

struct Swept {
  static constexpr uint32_t kHit = 1;
  static constexpr uint32_t kMirroredX = 2;
  static constexpr uint32_t kMirroredY = 4;
  static constexpr uint32_t kStuck = 8;  // A flight began in a wall.

  Vec2 end;
  uint32_t flags = 0;
  uint32_t steps = 0;  // Cells that were looked at.
};

// Moves in a straight line, cell by cell, and stops short of the first wall or closed corner.
// A move that starts in a wall goes nowhere.
Swept sweep_to_wall(const Terrain& terrain, Vec2 from, Vec2 to);

// The same, but what is left of the move is mirrored at each wall. Standing still hits nothing.
Swept sweep_bouncing(const Terrain& terrain, Vec2 from, Vec2 to);
// Where the move from `from` to `to` leaves `cell`, kept just inside it.
Vec2 last_point_in(Cell cell, Vec2 from, Vec2 to);

}  // namespace mote::kernel
