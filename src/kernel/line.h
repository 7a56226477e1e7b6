// The one rule for a line of cells. It takes a cell for each step along its longer axis: the nearest to the
// true line, as `line_cell` does, and where two are as near, whichever lets it pass. All of it is worked out
// in whole numbers from the first cell, so it is the same wherever on the map it lies.
#pragma once

#include "kernel/sweep.h"

namespace mote::kernel {

// `to`, or a point in the last cell before the line is blocked. From within a wall it goes nowhere.
Swept reach_along_line(const Terrain& terrain, Vec2 from, Vec2 to);

// The part of a flight from `launch` to `goal` between two distances. It ends at the middle of a cell, or at
// NaN if there is no such line.
Swept fly_along_line(const Terrain& terrain, Vec2 launch, Vec2 goal, float flown_before, float flown_after);

}  // namespace mote::kernel
