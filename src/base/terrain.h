#pragma once

#include <cstddef>
#include <cstdint>

#include "base/geometry.h"

namespace mote {

// One flag a cell, read in place from the host's own array. Cell 0,0 comes first.
struct Grid {
  const uint8_t* bytes = nullptr;  // Null when the host gave none.
  int32_t width = 0;
  int32_t height = 0;
  size_t cell_stride = 1;  // In bytes.
  size_t row_stride = 0;   // In bytes.

  bool covers(Cell cell) const {
    return bytes != nullptr && cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  bool is_set(Cell cell) const { return covers(cell) && is_set_within(cell); }
  // For a cell that it is known to cover.
  bool is_set_within(Cell cell) const {
    return bytes[static_cast<size_t>(cell.y) * row_stride + static_cast<size_t>(cell.x) * cell_stride] != 0;
  }
};

// What the game says about its map. Beyond the walls grid is open floor; beyond the sight grid is unseen.
struct Terrain {
  Grid walls;
  Grid sight;

  bool wall(Cell cell) const { return walls.is_set(cell); }
  bool seen(Cell cell) const { return sight.bytes == nullptr || sight.is_set(cell); }
};

}  // namespace mote
