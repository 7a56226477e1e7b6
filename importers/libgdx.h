// libGDX's 2D particle effects, which mean what its ParticleEmitter does with them.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "importers/keys.h"
#include "importers/sprites.h"

namespace mote::importers {

struct Interval {
  double least = 0;
  double most = 0;

  double middle() const { return (least + most) / 2; }
};

// A low and a high value are picked at random, and the keys say how far it is from one to the other.
struct GdxValue {
  bool active = false;
  Interval low;
  Interval high;
  bool relative = false;      // `high` is added to `low`.
  bool independent = false;   // Picked for each particle, and not for each run of the emitter.
  bool has_timeline = false;  // The file has several keys, even if they are level.
  std::vector<Key> keys{{0, {1}}};

  double between(double from, double to, double share) const {
    return from + (relative ? to : to - from) * share;
  }
  double typical_at(double time) const { return between(low.middle(), high.middle(), value_at(keys, time)); }
  // All that it can come to.
  Interval reach() const;
};

enum class SpawnShape { Point, Line, Square, Ellipse };
enum class SpriteMode { Single, Random, Animated };

// In Mote's terms: seconds, y grows downwards, angles are in degrees clockwise, and a size is a radius.
struct GdxEmitter {
  std::string name;
  Place place;
  double least_particles = 0;
  double most_particles = 0;
  GdxValue delay, duration, emission, life, life_offset;

  GdxValue x_offset, y_offset, spawn_width, spawn_height;
  SpawnShape shape = SpawnShape::Point;
  std::optional<Interval> edge;  // The angles of an ellipse's rim on which particles start.

  GdxValue x_size, y_size, velocity, angle, rotation, wind, gravity, opacity;
  std::vector<Key> tint;

  bool attached = false;
  bool continuous = false;
  bool aligned = false;
  bool additive = false;
  bool premultiplied = false;
  SpriteMode sprite_mode = SpriteMode::Single;
  std::vector<ImagePath> images;
};

std::vector<GdxEmitter> read_libgdx(std::string_view text, Report& report);
Effect write_libgdx(const std::vector<GdxEmitter>& emitters, Sprites& sprites, Report& report);

}  // namespace mote::importers
