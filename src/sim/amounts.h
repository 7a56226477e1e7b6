#pragma once

#include <cstdint>

#include "kernel/record.h"

namespace mote::sim {

// Works out how many particles an emitter spawns now and where along its path, and carries the fraction over.
void plan_spawn(kernel::Record emitter, int32_t tick_rate);
// Cuts that spawn, of each of so many blocks, down to what `limit.alive` leaves room for.
void keep_to_limit(kernel::Record emitter, uint32_t blocks);

}  // namespace mote::sim
