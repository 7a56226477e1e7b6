#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/terrain.h"

namespace mote::draw {

inline constexpr uint64_t kEachByte = 0x0101010101010101;

// A grid in tiles of 8 by 8 cells, a bit to a cell, row by row. Lights that are near each other share the
// reading of a tile. The grid must not change meanwhile.
class BitTiles {
 public:
  explicit BitTiles(const Grid& grid) : grid_(grid) {}

  // Beyond the grid nothing is set.
  uint64_t tile(int32_t column, int32_t row) {
    Kept& kept = kept_[static_cast<size_t>(row & 7) * 16 + static_cast<size_t>(column & 15)];
    if (kept.place != Cell{column, row}) [[unlikely]]
      kept = {{column, row}, read(column, row)};
    return kept.bits;
  }
  bool is_set(int32_t x, int32_t y) { return (tile(x >> 3, y >> 3) >> ((y & 7) * 8 + (x & 7)) & 1) != 0; }

  // Calls `visit(cell)` for each from `least` to `most` that is set, or that is not.
  template <class Visit>
  void for_each(bool set, Cell least, Cell most, Visit visit) {
    for (int32_t top = least.y & ~7; top <= most.y; top += 8) {
      const uint64_t rows =
          UINT64_MAX << 8 * std::max(least.y - top, 0) & UINT64_MAX >> 8 * std::max(top + 7 - most.y, 0);
      for (int32_t left = least.x & ~7; left <= most.x; left += 8) {
        const uint32_t columns =
            0xffU << std::max(least.x - left, 0) & 0xffU >> std::max(left + 7 - most.x, 0);
        const uint64_t all = tile(left >> 3, top >> 3);
        for (uint64_t bits = (set ? all : ~all) & rows & columns * kEachByte; bits != 0; bits &= bits - 1) {
          const int32_t bit = std::countr_zero(bits);
          visit(Cell{left + (bit & 7), top + (bit >> 3)});
        }
      }
    }
  }

 private:
  struct Kept {
    Cell place{INT32_MIN, 0};
    uint64_t bits = 0;
  };

  uint64_t read(int32_t column, int32_t row) const;

  Grid grid_;
  std::array<Kept, 128> kept_;
};

}  // namespace mote::draw
