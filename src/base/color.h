#pragma once

#include <cstdint>

namespace mote {

// 0xRRGGBBAA, not premultiplied.
using Color = uint32_t;

inline constexpr Color kTransparent = 0x00000000;
inline constexpr Color kBlack = 0x000000ff;
inline constexpr Color kWhite = 0xffffffff;

constexpr uint32_t red(Color color) { return color >> 24; }
constexpr uint32_t green(Color color) { return (color >> 16) & 0xff; }
constexpr uint32_t blue(Color color) { return (color >> 8) & 0xff; }
constexpr uint32_t alpha(Color color) { return color & 0xff; }
constexpr Color rgba(uint32_t r, uint32_t g, uint32_t b, uint32_t a = 255) {
  return r << 24 | g << 16 | b << 8 | a;
}

}  // namespace mote
