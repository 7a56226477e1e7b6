#include "draw/atlas.h"

#include <algorithm>

#include "draw/blend.h"

namespace mote::draw {
namespace {

struct Square {
  int32_t left = 0;
  int32_t top = 0;
  int32_t side = 0;

  constexpr Patch patch(int32_t texture_side) const {
    const auto share = [&](int32_t pixels) {
      return static_cast<float>(pixels) / static_cast<float>(texture_side);
    };
    return {{share(left), share(top)}, {share(left + side), share(top + side)}};
  }

  // Calls `put(place, texel)` for each of its pixels.
  template <class Put>
  constexpr void paint(Stock picture, int32_t texture_side, Put put) const {
    for (int32_t y = 0; y < side; ++y) {
      for (int32_t x = 0; x < side; ++x) {
        const int32_t place = (top + y) * texture_side + left + x;
        put(static_cast<size_t>(place),
            stock_texel(picture, (2.0 * x + 1) / side - 1, (2.0 * y + 1) / side - 1, 2.0 / side));
      }
    }
  }
};

// The three smaller sizes of a picture, in a block of 64 pixels a side.
constexpr std::array<Square, 3> kSmallSquares{{{52, 18, 4}, {51, 1, 12}, {1, 1, 48}}};
constexpr Square kMiddleOfDisc{24, 24, 2};

constexpr Square shapes_square(Stock picture, size_t size) {
  switch (picture) {
    case Stock::Disc:
    case Stock::Band: return kSmallSquares[std::min(size, kSmallSquares.size() - 1)];
    case Stock::Glow:
    case Stock::Flare:
    case Stock::Missing: return {49, 49, 14};
    case Stock::Spark: return {1, 51, 12};
    case Stock::Star: return {15, 51, 12};
    case Stock::Ring: return {29, 51, 12};
    default: return {51, 25, 12};
  }
}

// The largest sizes fill the first three rows of tiles, and the blocks of small ones the last.
constexpr Square stock_square(Stock picture, size_t size) {
  const auto number = static_cast<int32_t>(picture);
  if (size == kSmallSquares.size()) return {number % 4 * 128 + 2, number / 4 * 128 + 2, kStockSides[size]};
  const auto [left, top, side] = kSmallSquares[size];
  return {number % 8 * 64 + left, 384 + number / 8 * 64 + top, side};
}
static_assert(kStockPictures <= 12 && kStockSide == 512);

constexpr StockSheet make_sheet(Texture texture, int32_t side, Square solid,
                                Square (*square_of)(Stock, size_t)) {
  StockSheet sheet{texture, solid.patch(side), {}};
  for (size_t picture = 0; picture < kStockPictures; ++picture) {
    for (size_t size = 0; size < kStockSides.size(); ++size)
      sheet.pictures[picture][size] = square_of(static_cast<Stock>(picture), size).patch(side);
  }
  return sheet;
}

using ShapePixels = std::array<Rgba, size_t{kShapesSide} * kShapesSide>;

// Compilers limit the steps of one constant, so it is made in two.
constexpr ShapePixels kDiscPixels = [] {
  ShapePixels pixels;
  pixels.fill({255, 255, 255, 0});
  for (const Square disc : kSmallSquares)
    disc.paint(Stock::Disc, kShapesSide,
               [&](size_t place, StockTexel texel) { pixels[place].a = texel.alpha(); });
  return pixels;
}();

constexpr ShapePixels kShapePixels = [] {
  ShapePixels pixels = kDiscPixels;
  for (const Stock picture : {Stock::Glow, Stock::Spark, Stock::Star, Stock::Ring, Stock::Smoke}) {
    shapes_square(picture, 0).paint(picture, kShapesSide, [&](size_t place, StockTexel texel) {
      pixels[place].a = texel.alpha();
    });
  }
  return pixels;
}();

}  // namespace

constinit const StockSheet kShapesSheet =
    make_sheet(Texture::Shapes, kShapesSide, kMiddleOfDisc, shapes_square);
constinit const StockSheet kStockSheet = make_sheet(Texture::Stock, kStockSide, {63, 63, 2}, stock_square);

std::span<const Rgba> shapes_texture() { return kShapePixels; }

void make_stock_texture(std::span<Rgba> pixels) {
  std::fill(pixels.begin(), pixels.end(), to_bytes(kTransparent));
  for (uint32_t number = 0; number < kStockPictures; ++number) {
    const auto picture = static_cast<Stock>(number);
    for (size_t size = 0; size < kStockSides.size(); ++size) {
      stock_square(picture, size).paint(picture, kStockSide, [&](size_t place, StockTexel texel) {
        pixels[place] = to_bytes(texel.premultiplied());
      });
    }
  }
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
