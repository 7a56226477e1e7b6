#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/geometry.h"

namespace mote {

// Which tiles of a grid have been read, from any thread, so that a recording need look at no others.
struct GridReads {
  static constexpr uint32_t kTileWidth = 64;
  static constexpr uint32_t kTileHeight = 8;

  std::array<std::atomic<uint64_t>, 512> bands{};  // A bit for each tile of a row of tiles.

  void note(Cell cell) {
    std::atomic<uint64_t>& band = bands[static_cast<uint32_t>(cell.y) / kTileHeight % bands.size()];
    const uint64_t tile = uint64_t{1} << (static_cast<uint32_t>(cell.x) / kTileWidth % 64);
    if ((band.load(std::memory_order_relaxed) & tile) == 0) band.fetch_or(tile, std::memory_order_relaxed);
  }
};

// One flag a cell, read in place from the host's own array. Cell 0,0 comes first.
struct Grid {
  const uint8_t* bytes = nullptr;  // Null when the host gave none.
  int32_t width = 0;
  int32_t height = 0;
  size_t cell_stride = 1;      // In bytes.
  size_t row_stride = 0;       // In bytes.
  GridReads* reads = nullptr;  // Only while a large grid is recorded.
  bool inverted = false;       // A cell is set where its byte is 0.

  bool covers(Cell cell) const {
    return bytes != nullptr && cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height;
  }
  // Whether a lane's 32 bits can hold the offset of any of its bytes.
  bool fits_in_lanes() const {
    return (cell_stride | row_stride) <= INT32_MAX &&
           uint64_t{cell_stride} * static_cast<uint32_t>(width) +
                   uint64_t{row_stride} * static_cast<uint32_t>(height) <=
               INT32_MAX;
  }
  bool is_set(Cell cell) const {
    if (!covers(cell)) return false;
    if (reads != nullptr) reads->note(cell);
    return is_set_within(cell);
  }
  // For a cell that it is known to cover. Only drawing may use it, since a recording does not see the read.
  bool is_set_within(Cell cell) const {
    return (bytes[static_cast<size_t>(cell.y) * row_stride + static_cast<size_t>(cell.x) * cell_stride] !=
            0) != inverted;
  }
};

// What the game says about its map. Beyond the walls grid is open floor; beyond the sight grid is unseen.
struct Terrain {
  Grid walls;
  Grid sight;
  bool open_corners = false;  // A move may pass between two walls that touch at a corner.

  bool wall(Cell cell) const { return walls.is_set(cell); }
  bool seen(Cell cell) const { return sight.bytes == nullptr || sight.is_set(cell); }
};

}  // namespace mote
