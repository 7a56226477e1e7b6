#pragma once

#include <cstdint>
#include <span>

#include "draw/scene.h"

namespace mote::draw {

inline constexpr int32_t kMostImageSide = 16384;
inline constexpr int64_t kMostImagePixels = int64_t{1} << 26;

// Rows of `width` pixels in the caller's memory.
struct Canvas {
  std::span<Rgba> pixels;
  int32_t width = 0;
  int32_t height = 0;
  size_t row_pixels = static_cast<size_t>(width);  // From one row to the next.
};

class GlyphSource {
 public:
  static constexpr int32_t kMostSide = 256;

  // The glyph fitted to a box of at most kMostSide a side: `height` rows of `width` bytes, 255 where it
  // covers the pixel. Empty if there is nothing to draw. Valid until the next call.
  virtual std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) = 0;

 protected:
  ~GlyphSource() = default;
};

// Blends the scene, anti-aliased, into what the canvas holds. Sprites are drawn as squares. With no
// source of glyphs, they and text are left out.
Effort draw_pixels(const Scene& scene, const View& view, const Canvas& canvas, GlyphSource* glyphs = nullptr);

}  // namespace mote::draw
