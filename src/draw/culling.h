// Finds, in vector lanes, the particles that may be on the screen.
#pragma once

#include <array>

#include "draw/transform.h"
#include "kernel/isa.h"
#include "kernel/program.h"
#include "sim/batch.h"

namespace mote::draw {

// A bit for each lane of a batch, in groups of 16.
using LaneGroups = std::array<uint16_t, kernel::kMostLanes / 16>;

struct Search {
  ExtentOf<float> window;  // In the world.
  float slack = 1;         // Sizes count this many times over.
  // A particle is drawn between these two shares of its last move past its position.
  float head = 0;
  float tail = 0;
};

// Clears the bit of each lane that cannot reach the window, and of those past the count.
void find_lanes_near(kernel::Isa isa, const sim::Batch& batch, const Search& search, LaneGroups& near);

}  // namespace mote::draw
