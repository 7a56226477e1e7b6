#include "output/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "output/output_error.h"

namespace mote::output {
namespace {

void paint_tile(Image& image, Cell corner, Cell cell, const GridTile& tile, GlyphSource& glyphs) {
  // The clear ground of a see-through tile takes the glyph's colour, so that its edges have no dark fringe.
  const Color bg = tile.bg.a == 0 ? to_color(tile.fg) & ~Color{0xff} : to_color(tile.bg) | 0xff;
  const bool blank = tile.glyph == 0 || tile.glyph == U' ';
  const std::span<const uint8_t> coverage =
      blank ? std::span<const uint8_t>() : glyphs.coverage(tile.glyph, cell.x, cell.y);
  const Rgba under = to_bytes(bg);
  const Rgba over = to_bytes(to_color(tile.fg) | 0xff);
  const uint8_t* cover = coverage.data();
  for (int32_t y = 0; y < cell.y; ++y) {
    Rgba* row = &image.at(corner.x, corner.y + y);
    for (int32_t x = 0; x < cell.x; ++x) {
      const uint32_t weight = coverage.empty() ? 0 : *cover++;
      row[x] = weight == 0 ? under : mixed(under, over, weight);
    }
  }
}

// Keeps a font's exception out of the C API, to be thrown once the drawing has returned.
struct GlyphCallback {
  GlyphSource& glyphs;
  std::exception_ptr failure;

  static const uint8_t* bitmap(void* user, uint32_t glyph, int32_t width, int32_t height) {
    GlyphCallback& self = *static_cast<GlyphCallback*>(user);
    if (self.failure) return nullptr;
    try {
      const std::span<const uint8_t> coverage = self.glyphs.coverage(glyph, width, height);
      return coverage.empty() ? nullptr : coverage.data();
    } catch (...) {
      self.failure = std::current_exception();
      return nullptr;
    }
  }
};

}  // namespace

Image::Image(int64_t width, int64_t height, Color color) {
  if (width > kMostImageSide || height > kMostImageSide || width * height > kMostImagePixels) {
    throw OutputError(
        fmt::format("the picture would be {}x{} pixels, and the most is {} a side and {} in all; try a "
                    "smaller --scale or --size",
                    width, height, kMostImageSide, kMostImagePixels));
  }
  width_ = static_cast<int32_t>(width);
  height_ = static_cast<int32_t>(height);
  pixels_.assign(static_cast<size_t>(width * height), to_bytes(color));
}

void Image::paste(const Image& part, Cell corner) {
  for (int32_t y = 0; y < part.height_; ++y) {
    std::copy_n(&part.pixels_[part.index(0, y)], part.width_, &at(corner.x, corner.y + y));
  }
}

void draw_world(mote_world* world, View view, Image& image, GlyphSource& glyphs, bool with_script_text) {
  GlyphCallback callback{glyphs, nullptr};
  const mote_draw_options options{.size = sizeof options, .without_text = !with_script_text};
  const mote_canvas canvas{.size = sizeof canvas,
                           .pixels = reinterpret_cast<mote_rgba*>(image.pixels().data()),
                           .width = image.width(),
                           .height = image.height(),
                           .camera = to_c(view.camera),
                           .scale = to_c(view.scale),
                           .glyph_bitmap = GlyphCallback::bitmap,
                           .user = &callback,
                           .options = &options};
  if (mote_draw_pixels(world, &canvas) != MOTE_OK) throw OutputError(mote_error(world));
  if (callback.failure) std::rethrow_exception(callback.failure);
}

Image image_of_tiles(Tiles tiles, Rect crop, Cell cell, GlyphSource& glyphs) {
  Image image(int64_t{crop.width} * cell.x, int64_t{crop.height} * cell.y);
  for (int32_t y = 0; y < crop.height; ++y) {
    for (int32_t x = 0; x < crop.width; ++x) {
      paint_tile(image, {x * cell.x, y * cell.y}, cell, tiles.at(crop.x + x, crop.y + y), glyphs);
    }
  }
  return image;
}

}  // namespace mote::output
