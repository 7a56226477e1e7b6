#include "sim/showing.h"

#include <algorithm>

#include "sim/color_mix.h"

namespace mote::sim {
namespace {

constexpr float kWholeTurn = 6.2831853F;

Color tinted(Color color, Color tint) {
  const auto part = [&](uint32_t shift) {
    return ((color >> shift & 255) * (tint >> shift & 255) + 127) / 255 << shift;
  };
  return part(24) | part(16) | part(8) | part(0);
}

void pose_places(Column<float>& x, Column<float>& y, uint32_t count, const Posture& posture,
                 Wardrobe& wardrobe) {
  const Column<Vec2> own{x, y};
  const Vec2 across = posture.show_vector({1, 0});
  const Vec2 down = posture.show_vector({0, 1});
  const Vec2 shift = posture.shift;
  wardrobe.alter(x, count, false, [=](size_t i) {
    return float{Real{own.x[i]} * across.x + Real{own.y[i]} * down.x + shift.x};
  });
  wardrobe.alter(y, count, false, [=](size_t i) {
    return float{Real{own.x[i]} * across.y + Real{own.y[i]} * down.y + shift.y};
  });
}

// A shape stays a rectangle: its axes take the lengths that the pose gives them, and the first its direction.
void pose_shapes(Batch& batch, const Posture& posture, float growth, Wardrobe& wardrobe) {
  const Vec2 scale = posture.pose.scale;
  const Column<float> rotation = batch.rotation;
  const Column<Vec2> stretch = batch.stretch;
  const bool same = rotation.constant();
  if (scale.x == scale.y && scale.x > 0) {
    wardrobe.alter(batch.rotation, batch.count, same,
                   [&](size_t i) { return rotation[i] + posture.pose.rotation; });
    return;
  }
  const auto axis = [&](size_t i, bool second) {
    const Vec2 way = direction_at(rotation[i]);
    return posture.show_vector(second ? Vec2{-way.y, way.x} : way);
  };
  const auto gain = [&](Vec2 way) { return std::sqrt(way.x * way.x + way.y * way.y) / growth; };
  const float mirror = (scale.x < 0) != (scale.y < 0) ? -1.0F : 1.0F;
  const bool even = std::abs(scale.x) == std::abs(scale.y);
  wardrobe.alter(batch.rotation, batch.count, same, [&](size_t i) { return angle_of(axis(i, false)); });
  wardrobe.alter(batch.stretch.x, batch.count, (same || even) && stretch.x.constant(),
                 [&](size_t i) { return stretch.x[i] * (even ? 1 : gain(axis(i, false))); });
  wardrobe.alter(batch.stretch.y, batch.count, (same || even) && stretch.y.constant(),
                 [&](size_t i) { return stretch.y[i] * mirror * (even ? 1 : gain(axis(i, true))); });
}

}  // namespace

void glide_looks(Batch& batch, const EarlierLooks& earlier, Wardrobe& wardrobe) {
  const float t = batch.between;
  if (batch.size.words != earlier.size.words)
    wardrobe.blend(earlier.size, batch.size, batch.count,
                   [=](float before, float now) { return now - (now - before) * (1 - t); });
  if (batch.rotation.words != earlier.rotation.words) {
    wardrobe.blend(earlier.rotation, batch.rotation, batch.count, [=](float before, float now) {
      // The short way round, since an angle such as `heading` jumps by a whole turn.
      const float turn = now - before;
      const float jump = turn > kWholeTurn / 2 ? kWholeTurn : turn < -kWholeTurn / 2 ? -kWholeTurn : 0;
      return now - (turn - jump) * (1 - t);
    });
  }
  if (t == 0) {
    batch.fg = earlier.fg;
  } else if (batch.fg.words != earlier.fg.words) {
    wardrobe.blend(earlier.fg, batch.fg, batch.count, [share = MixShare(t)](Color before, Color now) {
      return ColorMix(before, now).at(share);
    });
  }
}

void shift_attached(Batch& batch, Vec2 shift, Wardrobe& wardrobe) {
  const auto move = [&](Column<float>& column, float by) {
    const Column<float> own = column;
    wardrobe.alter(column, batch.count, false,
                   [&](size_t i) { return own[i] + (batch.attached[i] != 0 ? by : 0); });
  };
  move(batch.x, shift.x);
  move(batch.y, shift.y);
  move(batch.previous_x, shift.x);
  move(batch.previous_y, shift.y);
}

void apply_pose(Batch& batch, const Posture& posture, Wardrobe& wardrobe) {
  const Pose& pose = posture.pose;
  pose_places(batch.x, batch.y, batch.count, posture, wardrobe);
  pose_places(batch.previous_x, batch.previous_y, batch.count, posture, wardrobe);
  const float growth = std::sqrt(std::abs(settled(pose.scale.x * pose.scale.y)));
  for (Column<float>* length : {&batch.size, &batch.light_radius}) {
    const Column<float> own = *length;
    wardrobe.alter(*length, batch.count, own.constant(), [=](size_t i) { return own[i] * growth; });
  }
  if (batch.space == Atom::Pixels && growth > 0) pose_shapes(batch, posture, growth, wardrobe);
  if (pose.tint == kWhite) return;
  for (Column<Color>* color : {&batch.fg, &batch.bg, &batch.tint, &batch.light_color, &batch.tail_color}) {
    const Column<Color> own = *color;
    wardrobe.alter(*color, batch.count, own.constant(), [&](size_t i) { return tinted(own[i], pose.tint); });
  }
}

}  // namespace mote::sim
