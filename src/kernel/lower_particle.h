#pragma once

#include "kernel/unit.h"

namespace mote::kernel {

// Lowers a `particle` block and infers which of its fields to store. Its emitter must have been lowered.
// `tethered` says that emitters which it makes follow it or ask whether it lives.
ParticleType lower_particle(Unit& unit, const lang::Scope& scope, bool tethered);

}  // namespace mote::kernel
