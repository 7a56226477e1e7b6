// What can be seen of a world after a step, in a form that compares bit for bit.
#pragma once

#include <array>
#include <string>

#include "oracle/plain/world.h"

namespace mote::oracle {

inline constexpr size_t kSightedWords = 27;

struct Sighting {
  Sighting(PlainWorld& world, bool interpolates);
  Sighting(sim::World& world, bool interpolates);

  std::vector<std::array<uint32_t, kSightedWords>> particles;
  std::vector<sim::Event> events;
};

// Empty if there is none.
std::string first_difference(const Sighting& plain, const Sighting& engine);

}  // namespace mote::oracle
