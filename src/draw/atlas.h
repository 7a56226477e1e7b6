// Where each picture is in the textures that meshes use.
#pragma once

#include <array>
#include <optional>

#include "draw/stock.h"
#include "draw/vertices.h"

namespace mote::draw {

// A rectangle of a texture, from 0 to 1.
struct Patch {
  Vec2 least;
  Vec2 most;
  friend bool operator==(const Patch&, const Patch&) = default;
};

// A place in a texture, as a Quad has it.
inline uint16_t packed_share(float share) {
  return static_cast<uint16_t>((static_cast<int32_t>(share * 131070) + 1) / 2);
}

// One of Mote's own textures.
struct StockSheet {
  using Sizes = std::array<Patch, kStockSides.size()>;

  Texture texture = Texture::Shapes;
  Patch solid;
  std::array<Sizes, kStockPictures> pictures;

  const Sizes& sizes(Stock picture) const { return pictures[static_cast<size_t>(picture)]; }
};

// Texture::Shapes, where the stock images are only small stand-ins, and Texture::Stock.
extern const StockSheet kShapesSheet;
extern const StockSheet kStockSheet;

inline const Patch& disc_patch(float squared_radius) {
  return kShapesSheet.sizes(Stock::Disc)[stock_size(squared_radius)];
}

// Nothing if the atlas has no such tile.
std::optional<Patch> tile_patch(Atlas atlas, int32_t tile);

}  // namespace mote::draw
