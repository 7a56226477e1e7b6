// The quick way to vertices, for particles that are all level rectangles.
#pragma once

#include <array>
#include <cstring>

#include "draw/blend.h"
#include "sim/batch.h"

namespace mote::draw {

// A group of particles on the screen. Its loops have a fixed length and no branch, so compilers vectorise
// them.
struct LevelQuads {
  static constexpr size_t kLanes = 16;
  template <class T>
  using Lanes = std::array<T, kLanes>;

  template <class T>
  static Lanes<T> lanes_of(sim::Column<T> column, size_t first) {
    Lanes<T> lanes;
    if (column.constant()) {
      lanes.fill(column[0]);
    } else {
      std::memcpy(lanes.data(), column.words + first, sizeof lanes);
    }
    return lanes;
  }

  // Keeps only those bits of alpha.
  void premultiply(uint32_t alpha_mask) {
    const auto times = [](uint32_t pair, uint32_t weight) {
      const uint32_t biased = (pair & 0x00ff00ff) * weight + 0x00800080;
      return (biased + (biased >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
    };
    for (Color& color : colors)
      color =
          times(color >> 8, alpha(color)) << 8 | times(color & ~0xffU, alpha(color)) | (color & alpha_mask);
  }

  size_t count = 0;
  Lanes<float> left, top, right, bottom;
  Lanes<uint32_t> shows;  // 0 or 1.
  Lanes<uint32_t> stock_size;
  Lanes<Color> colors;
};

}  // namespace mote::draw
