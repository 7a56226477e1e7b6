// How much of one light reaches each cell around it, past walls.
#pragma once

#include <array>
#include <cstdint>

#include "base/terrain.h"

namespace mote::draw {

class Shadows {
 public:
  static constexpr int32_t kMostReach = 32;
  static constexpr uint8_t kWhole = 128;

  // For the cells up to `reach` from `source`. False, with nothing worked out, if none of them is a wall.
  bool cast(const Terrain& terrain, Cell source, int32_t reach);
  // From 0 to kWhole, for the row `dy` from the source, and indexed by the distance from its column.
  const uint8_t* shares(int32_t dy) const { return &shares_[kMiddle] + ptrdiff_t{dy} * kSide; }

 private:
  static constexpr int32_t kSide = 2 * kMostReach + 1;
  static constexpr size_t kMiddle = size_t{kSide} * kMostReach + kMostReach;

  bool copy_walls(const Grid& walls, Cell source, int32_t reach);
  void light_floors(ptrdiff_t outward, ptrdiff_t sideways, int32_t reach, bool open_corners);
  void light_faces(const Terrain& terrain, Cell source);

  std::array<uint8_t, size_t{kSide} * kSide> walls_;
  std::array<uint8_t, size_t{kSide} * kSide> shares_;
  std::array<std::array<int8_t, 2>, size_t{kSide} * kSide> wall_offsets_;
  size_t wall_count_ = 0;
};

}  // namespace mote::draw
