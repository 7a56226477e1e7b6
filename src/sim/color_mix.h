// Colours between two others, for looks that glide and along ribbons.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/color.h"

namespace mote::sim {

// How far from one to the other, in whole numbers, so that vectors of 16-bit lanes get the same. It may
// pass 1.
struct MixShare {
  explicit MixShare(float t) {
    constexpr float kMost = 64;
    const auto steps = (static_cast<int32_t>((t > 0 ? std::min(t, kMost) : 0) * 65536) + 1) / 2;
    whole = static_cast<int16_t>(steps >> 15);
    fraction = static_cast<int16_t>(steps & 32767);
  }

  int16_t whole;
  int16_t fraction;  // In 32,768ths.
};

// As `color_lerp`, but for rounding. Drawing's vector loops have the same rule, and a test holds them to it.
class ColorMix {
 public:
  // No colour at all takes the other's hue, or a fade would pass through grey.
  ColorMix(Color a, Color b)
      : from_(a | (b & ~0xffU & (0U - uint32_t{a == 0}))), to_(b | (a & ~0xffU & (0U - uint32_t{b == 0}))) {}

  Color at(MixShare share) const {
    const int32_t steps = share.whole * 32768 + share.fraction;
    if (steps <= 32768) [[likely]] {
      // Two channels to a multiplication, and none can leave its range.
      const auto pair = [&](uint32_t shift) {
        const auto spread = [&](Color color) {
          return (color >> shift & 0xff) | uint64_t{color >> shift & 0xff0000} << 16;
        };
        const uint64_t sum = (spread(from_) << 15) +
                             (spread(to_) - spread(from_)) * static_cast<uint64_t>(steps) + 0x4000'0000'4000;
        return static_cast<Color>((sum >> 15 & 0xff) | (sum >> 31 & 0xff0000)) << shift;
      };
      return pair(0) | pair(8);
    }
    Color mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
      const auto from = static_cast<int32_t>(from_ >> shift & 255);
      const auto to = static_cast<int32_t>(to_ >> shift & 255);
      mixed |= static_cast<Color>(std::clamp(from + (((to - from) * steps + 0x4000) >> 15), 0, 255)) << shift;
    }
    return mixed;
  }

 private:
  Color from_;
  Color to_;
};

}  // namespace mote::sim
