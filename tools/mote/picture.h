// Pixels and tiles as they lie in the buffers that Mote draws into.
#pragma once

#include <cstdint>

#include "base/color.h"
#include "base/geometry.h"
#include "mote/mote.h"

namespace mote {

inline constexpr int32_t kMostImageSide = 16384;
inline constexpr int64_t kMostImagePixels = int64_t{1} << 26;

// A mote_rgba that starts opaque and can be compared.
struct Rgba {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;
  friend bool operator==(Rgba, Rgba) = default;
};

// Likewise a mote_tile.
struct GridTile {
  char32_t glyph = U' ';
  Rgba fg{255, 255, 255, 255};
  Rgba bg;
  friend bool operator==(const GridTile&, const GridTile&) = default;
};

static_assert(sizeof(Rgba) == sizeof(mote_rgba) && sizeof(GridTile) == sizeof(mote_tile));

constexpr Rgba to_bytes(Color color) {
  return {static_cast<uint8_t>(red(color)), static_cast<uint8_t>(green(color)),
          static_cast<uint8_t>(blue(color)), static_cast<uint8_t>(alpha(color))};
}
constexpr Color to_color(Rgba bytes) { return rgba(bytes.r, bytes.g, bytes.b, bytes.a); }
constexpr Color to_color(mote_rgba bytes) { return rgba(bytes.r, bytes.g, bytes.b, bytes.a); }

// `weight`, from 0 to 255, is the share of `over`.
constexpr Rgba mixed(Rgba under, Rgba over, uint32_t weight) {
  const auto channel = [weight](uint32_t below, uint32_t above) {
    return static_cast<uint8_t>((above * weight + below * (255 - weight) + 127) / 255);
  };
  return {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b),
          channel(under.a, over.a)};
}

// Where a world lands among pixels: a point goes to (point - camera) * scale.
struct View {
  Vec2 camera;
  Vec2 scale{1, 1};
};

inline mote_vec2 to_c(Vec2 point) { return {point.x, point.y}; }

}  // namespace mote
