#include "draw/atlas.h"

#include <algorithm>
#include <string_view>

#include "draw/blend.h"

namespace mote::draw {
namespace {

// Code page 437, on either side of ASCII.
constexpr std::u32string_view kTilesFrom1 = U"☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
constexpr std::u32string_view kTilesFrom127 =
    U"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛"
    U"┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■";

int32_t code_page_437_tile(char32_t glyph) {
  if (glyph < 127) return static_cast<int32_t>(glyph);
  if (const size_t place = kTilesFrom127.find(glyph); place != std::u32string_view::npos)
    return static_cast<int32_t>(place) + 127;
  if (const size_t place = kTilesFrom1.find(glyph); place != std::u32string_view::npos)
    return static_cast<int32_t>(place) + 1;
  return '*';  // A spark of the wrong shape is better than none.
}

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

std::optional<Patch> glyph_patch(const Atlases& atlases, char32_t glyph) {
  if (atlases.glyphs.columns <= 0) return std::nullopt;
  const bool mapped = atlases.tile_of_glyph != nullptr;
  return tile_patch(atlases.glyphs,
                    mapped ? atlases.tile_of_glyph(atlases.user, glyph) : code_page_437_tile(glyph));
}

}  // namespace mote::draw
