#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "draw/cells.h"
#include "draw/pixels.h"

namespace mote::output {

class Image {
 public:
  Image() = default;
  // Throws OutputError if it is past the limits on a picture.
  Image(int64_t width, int64_t height, Color color = kBlack);

  int32_t width() const { return width_; }
  int32_t height() const { return height_; }
  std::span<const draw::Rgba> pixels() const { return pixels_; }
  draw::Canvas canvas() { return {pixels_, width_, height_}; }
  draw::Rgba& at(int32_t x, int32_t y) { return pixels_[index(x, y)]; }
  draw::Rgba at(int32_t x, int32_t y) const { return pixels_[index(x, y)]; }

  // `part` must fit.
  void paste(const Image& part, Cell corner);

 private:
  size_t index(int32_t x, int32_t y) const {
    return static_cast<size_t>(y) * static_cast<size_t>(width_) + static_cast<size_t>(x);
  }

  int32_t width_ = 0;
  int32_t height_ = 0;
  std::vector<draw::Rgba> pixels_;
};

// Rows of `columns` tiles.
struct Tiles {
  std::span<const draw::Tile> all;
  int32_t columns = 0;

  const draw::Tile& at(int32_t x, int32_t y) const {
    return all[static_cast<size_t>(y) * static_cast<size_t>(columns) + static_cast<size_t>(x)];
  }
};

// The tiles within `crop`, each `cell` pixels wide and high; at most GlyphSource::kMostSide.
Image image_of_tiles(Tiles tiles, Rect crop, Cell cell, draw::GlyphSource& glyphs);

}  // namespace mote::output
