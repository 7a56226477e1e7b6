#include "output/image.h"

#include <fmt/format.h>

#include <algorithm>

#include "draw/blend.h"
#include "output/output_error.h"

namespace mote::output {
namespace {

void paint_tile(Image& image, Cell corner, Cell cell, const draw::Tile& tile, draw::GlyphSource& glyphs) {
  // The clear ground of a see-through tile takes the glyph's colour, so that its edges have no dark fringe.
  const Color bg = tile.bg.a == 0 ? draw::to_color(tile.fg) & ~Color{0xff} : draw::to_color(tile.bg) | 0xff;
  const bool blank = tile.glyph == 0 || tile.glyph == U' ';
  const std::span<const uint8_t> coverage =
      blank ? std::span<const uint8_t>() : glyphs.coverage(tile.glyph, cell.x, cell.y);
  const draw::Word under = draw::word_of(bg);
  const draw::Word over = draw::opaque_word(draw::to_color(tile.fg));
  const uint8_t* cover = coverage.data();
  for (int32_t y = 0; y < cell.y; ++y) {
    draw::Rgba* row = &image.at(corner.x, corner.y + y);
    for (int32_t x = 0; x < cell.x; ++x) {
      const uint32_t weight = coverage.empty() ? 0 : *cover++;
      row[x] = std::bit_cast<draw::Rgba>(
          weight == 0 ? under : draw::blended(under, over, weight, draw::Blend::Alpha));
    }
  }
}

}  // namespace

Image::Image(int64_t width, int64_t height, Color color) {
  if (width > draw::kMostImageSide || height > draw::kMostImageSide ||
      width * height > draw::kMostImagePixels) {
    throw OutputError(
        fmt::format("the picture would be {}x{} pixels, and the most is {} a side and {} in all; try a "
                    "smaller --scale or --size",
                    width, height, draw::kMostImageSide, draw::kMostImagePixels));
  }
  width_ = static_cast<int32_t>(width);
  height_ = static_cast<int32_t>(height);
  pixels_.assign(static_cast<size_t>(width * height), draw::to_bytes(color));
}

void Image::paste(const Image& part, Cell corner) {
  for (int32_t y = 0; y < part.height_; ++y) {
    std::copy_n(&part.pixels_[part.index(0, y)], part.width_, &at(corner.x, corner.y + y));
  }
}

Image image_of_tiles(Tiles tiles, Rect crop, Cell cell, draw::GlyphSource& glyphs) {
  Image image(int64_t{crop.width} * cell.x, int64_t{crop.height} * cell.y);
  for (int32_t y = 0; y < crop.height; ++y) {
    for (int32_t x = 0; x < crop.width; ++x) {
      paint_tile(image, {x * cell.x, y * cell.y}, cell, tiles.at(crop.x + x, crop.y + y), glyphs);
    }
  }
  return image;
}

}  // namespace mote::output
