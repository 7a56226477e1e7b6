// What the `mote` command sees of the compiler, beyond mote.h. It is not installed, and may change at any
// time.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "mote/mote.h"

namespace mote::inspect {

// One particle block as it was compiled, and what it has cost since profiling began.
struct ParticleType {
  std::string_view effect;
  uint32_t line = 0;
  std::vector<std::string_view> stored_fields;  // Four bytes each.
  uint32_t operations = 0;                      // Lane operations a tick.
  uint64_t particle_ticks = 0;
  uint64_t nanoseconds = 0;
};

// The library has no clock of its own. Null turns profiling off.
void start_profile(mote_world& world, uint64_t (*nanoseconds)());
// Those that have ticked. Their text lasts until the world next loads.
std::vector<ParticleType> profile(mote_world& world);

}  // namespace mote::inspect
