// Where the host has an instance, and how that maps to the space that its effect runs in.
#pragma once

#include "base/real.h"
#include "sim/world.h"

namespace mote::sim {

struct Ends {
  Vec2 origin;
  Vec2 target;
  friend bool operator==(const Ends&, const Ends&) = default;
};

// Exactly `b` at 1.
inline Vec2 lerp(Vec2 a, Vec2 b, float t) {
  return {b.x - (Real{b.x} - a.x) * (1 - t), b.y - (Real{b.y} - a.y) * (1 - t)};
}
inline Ends lerp(const Ends& a, const Ends& b, float t) {
  return {lerp(a.origin, b.origin, t), lerp(a.target, b.target, t)};
}

// In the host's space.
struct Course {
  Ends from;
  Ends to;
  Flicks begin = 0;
  Flicks end = 0;
  // While it glides: where it was at the last two ticks of its clock.
  Ends at_tick;
  Ends tick_before;
  bool gliding = false;

  Ends at(Flicks now) const;
};

// A posed effect runs as if it were not, with the host's moves mapped back into its space. So what it leaves
// behind stays where it was left, and it pays nothing for a pose but in drawing.
struct Posture {
  bool posed = false;  // Until it is, the two spaces are one.
  Pose pose;
  Vec2 turn{1, 0};  // The cosine and sine of its rotation.
  Vec2 shift;

  // The effect's point `own` is to be shown at `shown`.
  void set(const Pose& chosen, Vec2 own, Vec2 shown);
  Vec2 show_vector(Vec2 own) const;
  Vec2 show(Vec2 own) const;
  // Too small a scale cannot be undone. Such an effect is carried whole instead.
  bool reversible() const;
  Vec2 own_vector(Vec2 shown) const;
  Vec2 own(Vec2 shown) const;
};

// With the formulas of effects, so that every machine agrees.
Vec2 direction_at(float angle);
float angle_of(Vec2 way);

}  // namespace mote::sim
