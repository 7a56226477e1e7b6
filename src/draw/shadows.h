// How much of one light reaches each cell around it, past walls.
#pragma once

#include <array>
#include <cstdint>

#include "draw/bit_tiles.h"
#include "draw/light_loops.h"

namespace mote::draw {

class Shadows {
 public:
  static constexpr int32_t kMostReach = 32;
  static constexpr uint8_t kWhole = 128;

  Shadows(const Terrain& terrain, const LightLoops& loops)
      : terrain_(terrain), loops_(loops), walls_(terrain.walls), sight_(terrain.sight) {}

  // For the cells up to `reach` from `source`. False, with nothing worked out, if none of them is a wall.
  bool cast(Cell source, int32_t reach);
  // From 0 to kWhole, for the cell so far from the source and those after it in its row, if they are seen.
  const uint8_t* shares(int32_t dx, int32_t dy) const { return middle() + dy * row_cells() + dx; }
  BitTiles& sight() { return sight_; }
  ptrdiff_t row_cells() const { return 2 * reach_ + 1; }

 private:
  static constexpr size_t kMostCells = size_t{2 * kMostReach + 1} * (2 * kMostReach + 1);

  struct Wall {
    int8_t dx, dy;
    uint16_t share;
  };

  const uint8_t* middle() const { return shares_.data() + reach_ * row_cells() + reach_; }
  uint8_t* middle() { return shares_.data() + reach_ * row_cells() + reach_; }
  void find_walls();
  void stop_rays(int32_t dx, int32_t dy);
  void close_corners(int32_t dx, int32_t dy);
  void light_faces();

  const Terrain& terrain_;
  const LightLoops& loops_;
  BitTiles walls_;
  BitTiles sight_;
  Cell source_;
  int32_t reach_ = 0;
  std::array<Eighths, kMostReach + 1> stopped_;
  std::array<uint8_t, kMostCells + kLightSlack> shares_;
  std::array<Wall, kMostCells> near_walls_;
  size_t wall_count_ = 0;
};

}  // namespace mote::draw
