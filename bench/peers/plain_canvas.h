#pragma once

#include "draw/atlas.h"
#include "peers/plain_system.h"

namespace mote::bench::MOTE_PEER_SET {

// Writes the vertices, indices and runs that Mote does, with what is off the screen left out.
class VertexCanvas {
 public:
  VertexCanvas(Picture& picture, float ticks_behind)
      : behind(ticks_behind),
        picture_(picture),
        vertex_(picture.vertices.data()),
        index_(picture.indices.data()),
        run_(picture.runs.data()) {
    *run_ = {0, 0, MOTE_BLEND_ADD, MOTE_TEXTURE_SHAPES};
  }
  ~VertexCanvas() {
    close_run();
    picture_.vertex_count = static_cast<uint32_t>(count_);
  }
  VertexCanvas(const VertexCanvas&) = delete;
  VertexCanvas& operator=(const VertexCanvas&) = delete;

  void use_blend(uint8_t blend) {
    if (blend == run_->blend) return;
    close_run();
    if (run_->index_count != 0) ++run_;
    *run_ = {indices(), 0, blend, MOTE_TEXTURE_SHAPES};
  }

  // Of a particle that came to `place` by `move` in the last tick.
  Vec2 between(Vec2 place, Vec2 move) const { return place - move * behind; }

  void disc(Vec2 centre, float size, Color color) {
    level(centre, size, color, draw::disc_patch(size * size));
  }
  // The shapes' texture has a glow in one size.
  void glow(Vec2 centre, float size, Color color) { level(centre, size, color, glow_); }

  void streak(Vec2 head, Vec2 move, float size, Color color) {
    const float length = std::max(std::sqrt(move.x * move.x + move.y * move.y), 1e-6F);
    const Vec2 centre = head - move * 0.5F;
    if (is_off_screen(centre, length / 2 + size)) return;
    const Vec2 along = move * (0.5F + size / length);
    const Vec2 across = Vec2{-move.y, move.x} * (size / length);
    const float tail = std::max(1 - 0.425F * length / size, 0.15F) * static_cast<float>(alpha(color)) / 255;
    quad(centre, along + across, along - across, faded(color, tail), color, draw::disc_patch(size * size));
  }

  const float behind;  // How far the frame is behind the last tick, as a share of one.

 private:
  static bool is_off_screen(Vec2 centre, float reach) {
    return centre.x + reach < 0 || centre.y + reach < 0 || centre.x - reach > kScreen.x ||
           centre.y - reach > kScreen.y;
  }

  uint32_t indices() const { return static_cast<uint32_t>(count_) / 4 * 6; }
  void close_run() { run_->index_count = indices() - run_->first_index; }

  void level(Vec2 centre, float size, Color color, const draw::Patch& patch) {
    if (!is_off_screen(centre, size)) quad(centre, {size, size}, {size, -size}, color, color, patch);
  }

  void quad(Vec2 centre, Vec2 falling, Vec2 rising, Color left, Color right, draw::Patch patch) {
    const auto put = [&](Vec2 corner, Color color, float u, float v) {
      *vertex_++ = {{corner.x, corner.y}, std::bit_cast<mote_rgba>(draw::word_of(color)), {u, v}};
    };
    put(centre - falling, left, patch.least.x, patch.least.y);
    put(centre + rising, right, patch.most.x, patch.least.y);
    put(centre + falling, right, patch.most.x, patch.most.y);
    put(centre - rising, left, patch.least.x, patch.most.y);
    const int32_t first = count_;
    for (const int32_t corner : {0, 1, 2, 0, 2, 3}) *index_++ = first + corner;
    count_ = first + 4;
  }

  Picture& picture_;
  mote_vertex* vertex_;
  int32_t* index_;
  mote_run* run_;
  int32_t count_ = 0;
  draw::Patch glow_ = draw::kShapesSheet.sizes(draw::Stock::Glow)[0];
};

}  // namespace mote::bench::MOTE_PEER_SET
