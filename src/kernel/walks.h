#pragma once

#include "kernel/lanes.h"
#include "kernel/sweep.h"

namespace mote::kernel {

using Walk = Swept (*)(const Terrain& terrain, const uint32_t* inputs);

// Walks in each lane that is present and whose last input is true, and charges its instance for the steps.
// An instance whose meter has run out walks no more. With `same`, no input varies and one lane is written.
void walk_lanes(Walk walk, std::span<const View> in, const std::array<uint32_t*, 3>& out, bool same,
                Block& block);

}  // namespace mote::kernel
