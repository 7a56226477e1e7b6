#include "draw/atlas.h"

#include <algorithm>

#include "draw/blend.h"

namespace mote::draw {
namespace {

using ShapePixels = std::array<Rgba, size_t{kShapesSide} * kShapesSide>;

// `share_at` gets each pixel's squared distance from the middle, where the edge is 1.
template <class ShareAt>
constexpr void paint_round(ShapePixels& pixels, DiscPicture picture, ShareAt share_at) {
  const auto [left, top, diameter] = picture;
  for (int32_t y = 0; y < diameter; ++y) {
    for (int32_t x = 0; x < diameter; ++x) {
      const double dx = (2.0 * x + 1) / diameter - 1;
      const double dy = (2.0 * y + 1) / diameter - 1;
      const int32_t place = (top + y) * kShapesSide + left + x;
      pixels[static_cast<size_t>(place)].a =
          static_cast<uint8_t>(std::clamp(256 * share_at(dx * dx + dy * dy), 0.0, 255.0));
    }
  }
}

constexpr ShapePixels make_shapes_texture() {
  ShapePixels pixels;
  pixels.fill({255, 255, 255, 0});
  for (const DiscPicture disc : kDiscPictures) {
    // Near the edge, (1 - squared) / 2 is the distance from it.
    paint_round(pixels, disc, [&](double squared) { return 0.5 + (1 - squared) * disc.diameter / 4; });
  }
  paint_round(pixels, kGlowPicture, glow_share);
  return pixels;
}

}  // namespace

std::span<const Rgba> shapes_texture() {
  static constexpr auto kPixels = make_shapes_texture();
  return kPixels;
}

std::optional<Patch> tile_patch(Atlas atlas, int32_t tile) {
  if (atlas.columns <= 0 || tile < 0 || tile / atlas.columns >= atlas.rows) return std::nullopt;
  const auto corner = [&](int32_t column, int32_t row) {
    return Vec2{static_cast<float>(column) / static_cast<float>(atlas.columns),
                static_cast<float>(row) / static_cast<float>(atlas.rows)};
  };
  const int32_t column = tile % atlas.columns;
  const int32_t row = tile / atlas.columns;
  return Patch{corner(column, row), corner(column + 1, row + 1)};
}

}  // namespace mote::draw
