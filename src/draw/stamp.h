// What a particle looks like among pixels, for the rasteriser and the vertices alike.
#pragma once

#include <algorithm>

#include "draw/atlas.h"
#include "draw/blend.h"
#include "draw/figure.h"
#include "draw/level_quads.h"
#include "sim/batch.h"

namespace mote::draw {

// A shape that fills `frame` from -1 to 1. A streak's tail is at x = -1.
struct Stamp {
  Atom shape = Atom::Circle;
  TransformOf<float> frame;
  Color color = kWhite;
  Blend blend = Blend::Alpha;
  uint32_t picture = 0;  // The glyph, or the sprite.
  size_t lane = 0;
};

class Stamper {
 public:
  // Renderers misbehave on coordinates much larger than these, and no screen is so large.
  static constexpr float kFarthest = 0x1p20F;
  static constexpr float kLongest = 0x1p15F;

  Stamper(const sim::Batch& batch, const Terrain& terrain, const Transform& to_output, bool snap_to_cells)
      : batch_(batch),
        terrain_(terrain),
        to_output_{to_output.point(batch.space == Atom::Cells ? Point{0.5, 0.5} : Point{}).as<float>(),
                   to_output.x_axis.as<float>(), to_output.y_axis.as<float>()},
        unit_(std::max(length(to_output_.x_axis), length(to_output_.y_axis))),
        snap_(snap_to_cells && batch.space == Atom::Cells) {}

  // Gives `press` each stamp, bottom to top. It is passed and returned by value, so that its state can stay
  // in registers.
  template <class Press>
  Press stamp_all(Press press) const {
    if (batch_.count == 0 || !(unit_ > 0 && unit_ <= kLongest)) return press;
    if (batch_.space == Atom::Cells) return stamp_cells(press);
    return stamp_shapes(press);
  }

  // Whether all are circles, all glows or all level squares, with one blend, under a camera that is not
  // turned.
  bool is_plain() const {
    if (batch_.space == Atom::Cells || batch_.count == 0 || !(unit_ > 0 && unit_ <= kLongest)) return false;
    const Atom shape = batch_.shape[0];
    const bool level = batch_.rotation.constant() && batch_.rotation[0] == 0;
    return batch_.shape.constant() && batch_.blend.constant() && batch_.drawn_everywhere(terrain_) &&
           to_output_.x_axis.y == 0 && to_output_.y_axis.x == 0 &&
           (shape == Atom::Circle || shape == Atom::Glow || (shape == Atom::Square && level));
  }

  // For a plain batch: the group of particles that starts at lane `first`.
  LevelQuads level_quads(size_t first) const {
    const Spot origin = to_output_.origin;
    const Spot scale{to_output_.x_axis.x, to_output_.y_axis.y};
    const float largest = kLongest / unit_;
    const auto places = [&](sim::Column<float> now, sim::Column<float> before) {
      auto lanes = LevelQuads::lanes_of(now, first);
      if (batch_.between < 1) {
        const auto previous = LevelQuads::lanes_of(before, first);
        for (size_t i = 0; i < lanes.size(); ++i) lanes[i] -= (lanes[i] - previous[i]) * (1 - batch_.between);
      }
      return lanes;
    };
    const auto xs = places(batch_.x, batch_.previous_x);
    const auto ys = places(batch_.y, batch_.previous_y);
    auto sizes = LevelQuads::lanes_of(batch_.size, first);
    for (float& size : sizes) size = largest < size ? largest : size;

    LevelQuads quads;
    quads.count = std::min(LevelQuads::kLanes, batch_.count - first);
    quads.colors = LevelQuads::lanes_of(batch_.fg, first);
    for (size_t i = 0; i < LevelQuads::kLanes; ++i) {
      const Spot centre{origin.x + scale.x * xs[i], origin.y + scale.y * ys[i]};
      const Spot half = scale * sizes[i];
      quads.left[i] = centre.x - half.x;
      quads.top[i] = centre.y - half.y;
      quads.right[i] = centre.x + half.x;
      quads.bottom[i] = centre.y + half.y;
      quads.shows[i] = static_cast<uint32_t>(std::abs(centre.x) < kFarthest) &
                       static_cast<uint32_t>(std::abs(centre.y) < kFarthest) &
                       static_cast<uint32_t>(sizes[i] > 0);
      quads.disc_size[i] = disc_size(half.y * half.y);
    }
    return quads;
  }

 private:
  static bool in_reach(Spot spot) { return std::abs(spot.x) < kFarthest && std::abs(spot.y) < kFarthest; }

  Spot place(size_t lane) const {
    const Spot now{batch_.x[lane], batch_.y[lane]};
    if (snap_) return {std::floor(now.x + 0.5F), std::floor(now.y + 0.5F)};
    return batch_.between < 1 ? now - last_move(lane) * (1 - batch_.between) : now;
  }

  Spot last_move(size_t lane) const {
    return {batch_.x[lane] - batch_.previous_x[lane], batch_.y[lane] - batch_.previous_y[lane]};
  }

  template <class Press>
  Press stamp_shapes(Press given) const {
    Press press = given;
    const bool everywhere = batch_.drawn_everywhere(terrain_);
    for (size_t lane = 0; lane < batch_.count; ++lane) {
      const Spot centre = to_output_.point(place(lane));
      const float size = std::min(batch_.size[lane], kLongest / unit_);
      if (!in_reach(centre) || !(size > 0) || !(everywhere || batch_.drawn(lane, terrain_))) continue;
      Stamp stamp{batch_.shape[lane], {}, batch_.fg[lane], blend_of(batch_.blend[lane]), 0, lane};
      stamp.frame =
          stamp.shape == Atom::Streak ? streak_frame(lane, centre, size) : turned_frame(lane, centre, size);
      if (stamp.shape == Atom::Sprite) stamp.picture = static_cast<uint32_t>(batch_.sprite[lane]);
      if (stamp.shape == Atom::Glyph) {
        if (batch_.glyph[lane] == 0) continue;
        stamp.picture = showable(batch_.glyph[lane]);
      }
      press(stamp);
    }
    return press;
  }

  // Backgrounds go under all of the batch's glyphs, as they do in cells, which also makes them one run.
  template <class Press>
  Press stamp_cells(Press given) const {
    Press press = given;
    if (!batch_.bg.constant() || alpha(batch_.bg[0]) != 0) {
      for_each_cell([&](size_t lane, const TransformOf<float>& frame) {
        const Color bg = batch_.bg[lane];
        const uint32_t weight = weight_of(bg, batch_.bg_mix[lane]);
        if (weight != 0)
          press({Atom::Square, frame, (bg & ~Color{0xff}) | weight, blend_of(batch_.blend[lane]), 0, lane});
      });
    }
    if (!batch_.glyph.constant() || batch_.glyph[0] != 0) {
      for_each_cell([&](size_t lane, const TransformOf<float>& frame) {
        const char32_t glyph = batch_.glyph[lane];
        if (glyph != 0 && glyph != U' ')
          press({Atom::Glyph, frame, batch_.fg[lane], blend_of(batch_.blend[lane]), showable(glyph), lane});
      });
    }
    return press;
  }

  template <class Show>
  void for_each_cell(Show show) const {
    const bool everywhere = batch_.drawn_everywhere(terrain_);
    for (size_t lane = 0; lane < batch_.count; ++lane) {
      const Spot centre = to_output_.point(place(lane));
      if (in_reach(centre) && (everywhere || batch_.drawn(lane, terrain_)))
        show(lane, {centre, to_output_.x_axis * 0.5F, to_output_.y_axis * 0.5F});
    }
  }

  TransformOf<float> turned_frame(size_t lane, Spot centre, float size) const {
    constexpr double kTurnsPerRadian = 0.15915494309189535;
    const float rotation = batch_.rotation[lane];
    const Spot reach =
        (rotation == 0 ? Spot{1, 0} : direction_of(rotation * kTurnsPerRadian).as<float>()) * size;
    return {centre, to_output_.vector(reach), to_output_.vector(perpendicular(reach))};
  }

  // It reaches back over the last tick's move.
  TransformOf<float> streak_frame(size_t lane, Spot head, float size) const {
    const Spot move = to_output_.vector(last_move(lane));
    const float travelled = length(move);
    const float radius = size * unit_;
    if (!(travelled > 1e-6F && travelled < kFarthest)) return {head, {radius, 0}, {0, radius}};
    const Spot along = move * (1 / travelled);
    const float half = std::min(travelled, kLongest) / 2;
    return {head - along * half, along * (half + radius), perpendicular(along) * radius};
  }

  sim::Batch batch_;
  const Terrain& terrain_;
  TransformOf<float> to_output_;
  float unit_;
  bool snap_;
};

// How much of a streak's colour is left at its tail. One hardly longer than it is wide stays solid.
inline float tail_share(const TransformOf<float>& streak) {
  const float stretch = length(streak.x_axis) / length(streak.y_axis) - 1;
  return stretch < 1 ? 1 - 0.85F * stretch : 0.15F;
}

}  // namespace mote::draw
