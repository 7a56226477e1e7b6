// Particle Designer's emitter. A .pex means what Starling does with it, and a .plist what cocos2d-x does.
#pragma once

#include <array>
#include <optional>

#include "importers/settings.h"
#include "importers/source.h"
#include "importers/sprites.h"

namespace mote::importers {

struct Spread {
  double middle = 0;
  double variance = 0;  // How far it may be to either side. Not negative.

  double least() const { return middle - variance; }
  double most() const { return middle + variance; }
};

// With no `end` it stays as it started.
struct Change {
  Spread start;
  std::optional<Spread> end;
};

// In Mote's terms: y grows downwards, angles are in degrees clockwise, and a size is a radius.
struct Designer {
  bool by_starling = false;
  double most_particles = 0;
  std::optional<double> duration;
  Spread life;
  Spread angle;

  bool orbits = false;
  Change distance;
  Spread orbit_speed;

  double scatter_x = 0;
  double scatter_y = 0;
  Spread speed;
  double gravity_x = 0;
  double gravity_y = 0;
  Spread outward;
  Spread sideways;
  std::optional<double> facing;  // It starts turned this far from the way that it is thrown.

  Change size;
  Change rotation;
  std::array<Change, 4> channels;  // Red, green, blue and alpha, from 0 to 1.
  std::string_view blend;
  Sprite sprite;
};

Designer read_designer(Format format, Settings& settings, Sprites& sprites);
Effect write_designer(const Designer& design);

}  // namespace mote::importers
