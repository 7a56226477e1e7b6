#include "sim/steering.h"

#include <algorithm>

#include "kernel/ops.h"

namespace mote::sim {
namespace {

constexpr float kLeastReversibleScale = 1.0F / 16;

float formula(kernel::Op op, float a, float b = 0) {
  const std::array inputs{std::bit_cast<uint32_t>(a), std::bit_cast<uint32_t>(b)};
  uint32_t result = 0;
  kernel::evaluate(op, inputs.data(), &result);
  return std::bit_cast<float>(result);
}

}  // namespace

Vec2 direction_at(float angle) { return {formula(kernel::Op::Cos, angle), formula(kernel::Op::Sin, angle)}; }

float angle_of(Vec2 way) { return formula(kernel::Op::Atan2, way.y, way.x); }

Ends Course::at(Flicks now) const {
  if (now >= end) return to;
  if (now <= begin) return from;
  return lerp(from, to,
              static_cast<float>(static_cast<double>(now - begin) / static_cast<double>(end - begin)));
}

void Posture::set(const Pose& chosen, Vec2 own, Vec2 shown) {
  posed = true;
  pose = chosen;
  turn = direction_at(chosen.rotation);
  const Vec2 moved = show_vector(own);
  shift = {Real{shown.x} - moved.x, Real{shown.y} - moved.y};
}

Vec2 Posture::show_vector(Vec2 own) const {
  const Real x = Real{own.x} * pose.scale.x;
  const Real y = Real{own.y} * pose.scale.y;
  return {x * turn.x - y * turn.y, x * turn.y + y * turn.x};
}

Vec2 Posture::show(Vec2 own) const {
  if (!posed) return own;
  const Vec2 moved = show_vector(own);
  return {Real{moved.x} + shift.x, Real{moved.y} + shift.y};
}

bool Posture::reversible() const {
  return std::min(std::abs(pose.scale.x), std::abs(pose.scale.y)) >= kLeastReversibleScale;
}

Vec2 Posture::own_vector(Vec2 shown) const {
  const Real x = settled(shown.x);
  const Real y = settled(shown.y);
  const Real across = x * turn.x + y * turn.y;
  const Real down = y * turn.x - x * turn.y;
  return reversible() ? Vec2{across / pose.scale.x, down / pose.scale.y} : Vec2{across, down};
}

Vec2 Posture::own(Vec2 shown) const {
  return posed ? own_vector({shown.x - shift.x, shown.y - shift.y}) : shown;
}

}  // namespace mote::sim
