#include "draw/bit_tiles.h"

#include <cstring>

namespace mote::draw {
namespace {

// A bit for each of eight bytes that is not 0.
uint64_t bits_of_bytes(const uint8_t* first) {
  static_assert(std::endian::native == std::endian::little);
  uint64_t bytes = 0;
  std::memcpy(&bytes, first, sizeof bytes);
  const uint64_t tops = ((bytes & kEachByte * 0x7f) + kEachByte * 0x7f) | bytes;
  return (tops >> 7 & kEachByte) * 0x0102040810204080 >> 56;
}

}  // namespace

uint64_t BitTiles::read(int32_t column, int32_t row) const {
  const Cell corner{8 * column, 8 * row};
  if (!grid_.covers(corner)) return 0;
  const int32_t width = std::min(grid_.width - corner.x, 8);
  uint64_t bits = 0;
  for (int32_t y = std::min(grid_.height - corner.y, 8); y-- > 0;) {
    if (width == 8 && grid_.cell_stride == 1) {
      const uint8_t* bytes = grid_.bytes + static_cast<size_t>(corner.y + y) * grid_.row_stride + corner.x;
      bits = bits << 8 | (bits_of_bytes(bytes) ^ (grid_.inverted ? 0xff : 0));
      continue;
    }
    bits <<= 8;
    for (int32_t x = 0; x < width; ++x)
      bits |= uint64_t{grid_.is_set_within({corner.x + x, corner.y + y})} << x;
  }
  return bits;
}

}  // namespace mote::draw
