#include "session/player.h"

#include <fmt/format.h>

#include <algorithm>

#include "session/limits.h"

namespace mote::tool {

void Player::seek(uint32_t ticks) {
  if (ticks < ticks_) restart();
  while (ticks_ < ticks && !ended()) step();
}

std::string Player::losses() const {
  const sim::Counts counts = world().counts();
  if (counts.dropped_particles == 0 && counts.dropped_emitters == 0) return {};
  return fmt::format("{} particles and {} emitters found no room and were dropped; --capacity sets the room",
                     counts.dropped_particles, counts.dropped_emitters);
}

sim::Config world_config(const Options& options, sim::Tasks tasks) {
  sim::Config config{.seed = options.seed, .isa = kernel::find_isa(options.isa).value(), .tasks = tasks};
  config.particles = options.capacity.value_or(config.particles);
  config.emitters = std::max(config.emitters, std::min(config.particles / 4, kEmitterCeiling));
  return config;
}

bool means_script(const What& what, const Source& source) {
  return what.effect.empty() && source.has_script &&
         (source.script_has_entry || listed_effects(source).empty());
}

}  // namespace mote::tool
