#include "api/c/inspect.h"

#include "api/c/handle.h"

namespace mote::inspect {

void start_profile(mote_world& world, uint64_t (*nanoseconds)()) {
  world.shown().set_profile_clock(nanoseconds);
}

std::vector<ParticleType> profile(mote_world& world) {
  std::vector<ParticleType> types;
  for (const sim::TypeProfile& type : world.shown().world().profile()) {
    types.push_back({type.effect,
                     type.line,
                     {type.stored_fields.begin(), type.stored_fields.end()},
                     type.operations,
                     type.particle_ticks,
                     type.nanoseconds});
  }
  return types;
}

}  // namespace mote::inspect
