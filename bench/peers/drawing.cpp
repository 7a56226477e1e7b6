#include <bit>

#include "draw/atlas.h"
#include "draw/blend.h"
#include "peers/by_hand.h"

namespace mote::bench::MOTE_PEER_SET {

void draw_cells_by_hand(const Columns& particles, bool tinted, std::span<draw::Tile> tiles, int width) {
  const auto columns = static_cast<float>(width);
  const int height = static_cast<int>(tiles.size()) / width;
  const auto rows = static_cast<float>(height);
  const float* __restrict xs = particles.x.data();
  const float* __restrict ys = particles.y.data();
  const float* __restrict mixes = particles.bg_mix.data();
  const uint32_t* __restrict glyphs = particles.glyph.data();
  const Color* __restrict fgs = particles.fg.data();
  const Color* __restrict bgs = particles.bg.data();
  for (size_t i = 0, count = particles.x.size(); i < count; ++i) {
    const float x = xs[i] + 0.5F;
    const float y = ys[i] + 0.5F;
    if (!(x >= 0 && y >= 0 && x < columns && y < rows)) continue;
    draw::Tile& tile = tiles.data()[static_cast<int>(y) * width + static_cast<int>(x)];
    tile.glyph = glyphs[i];
    tile.fg = std::bit_cast<draw::Rgba>(draw::word_of(fgs[i]));
    if (!tinted) continue;
    const auto weight = static_cast<uint32_t>(static_cast<int>(mixes[i] * 510) + 1) / 2;
    const draw::Word bg =
        draw::blended(std::bit_cast<draw::Word>(tile.bg), draw::word_of(bgs[i]), weight, draw::Blend::Alpha);
    tile.bg = std::bit_cast<draw::Rgba>(bg);
  }
}

void draw_discs_by_hand(const Columns& particles, Vec2 camera, Vec2 screen, const draw::Mesh& mesh) {
  draw::Vertex* __restrict vertex = mesh.vertices.data();
  int32_t* __restrict index = mesh.indices.data();
  const float* __restrict xs = particles.x.data();
  const float* __restrict ys = particles.y.data();
  const float* __restrict sizes = particles.size.data();
  const Color* __restrict colors = particles.fg.data();
  int32_t first = 0;
  for (size_t i = 0, count = particles.x.size(); i < count; ++i) {
    const float x = xs[i] - camera.x;
    const float y = ys[i] - camera.y;
    const float size = sizes[i];
    if (x + size < 0 || y + size < 0 || x - size > screen.x || y - size > screen.y) continue;
    const auto [first_uv, last_uv] = draw::disc_patch(size * size);
    const auto color = std::bit_cast<draw::Rgba>(draw::word_of(colors[i]));
    *vertex++ = {{x - size, y - size}, color, first_uv};
    *vertex++ = {{x + size, y - size}, color, {last_uv.x, first_uv.y}};
    *vertex++ = {{x + size, y + size}, color, last_uv};
    *vertex++ = {{x - size, y + size}, color, {first_uv.x, last_uv.y}};
    for (const int32_t corner : {0, 1, 2, 0, 2, 3}) *index++ = first + corner;
    first += 4;
  }
}

}  // namespace mote::bench::MOTE_PEER_SET
