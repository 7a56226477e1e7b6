#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "picture.h"

namespace mote::output {

class GlyphSource {
 public:
  static constexpr int32_t kMostSide = 256;

  // The glyph fitted to a box of at most kMostSide a side: `height` rows of `width` bytes, 255 where it
  // covers the pixel. Empty if there is nothing to draw. Valid until the next call.
  virtual std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) = 0;

 protected:
  ~GlyphSource() = default;
};

class Image {
 public:
  Image() = default;
  // Throws OutputError if it is past the limits on a picture.
  Image(int64_t width, int64_t height, Color color = kBlack);

  int32_t width() const { return width_; }
  int32_t height() const { return height_; }
  std::span<const Rgba> pixels() const { return pixels_; }
  std::span<Rgba> pixels() { return pixels_; }
  Rgba& at(int32_t x, int32_t y) { return pixels_[index(x, y)]; }
  Rgba at(int32_t x, int32_t y) const { return pixels_[index(x, y)]; }

  // `part` must fit.
  void paste(const Image& part, Cell corner);

 private:
  size_t index(int32_t x, int32_t y) const {
    return static_cast<size_t>(y) * static_cast<size_t>(width_) + static_cast<size_t>(x);
  }

  int32_t width_ = 0;
  int32_t height_ = 0;
  std::vector<Rgba> pixels_;
};

// Blends what is playing into the image.
void draw_world(mote_world* world, View view, Image& image, GlyphSource& glyphs,
                bool with_script_text = true);

// Rows of `columns` tiles.
struct Tiles {
  std::span<const GridTile> all;
  int32_t columns = 0;

  const GridTile& at(int32_t x, int32_t y) const {
    return all[static_cast<size_t>(y) * static_cast<size_t>(columns) + static_cast<size_t>(x)];
  }
};

// The tiles within `crop`, each `cell` pixels wide and high; at most GlyphSource::kMostSide.
Image image_of_tiles(Tiles tiles, Rect crop, Cell cell, GlyphSource& glyphs);

}  // namespace mote::output
