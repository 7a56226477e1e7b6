#pragma once

#include <cstdint>

#include "kernel/record.h"

namespace mote::sim {

// Works out how many particles an emitter spawns now and where along its path, and carries the fraction over.
void plan_spawn(kernel::Record emitter, int32_t tick_rate);

}  // namespace mote::sim
