#pragma once

#include "mote/mote.h"
#include "terminal/screen.h"

namespace mote::tool {

// Shows a world's pixels on a terminal, two to a cell, with a script's text as real characters on top.
// `scale` is in columns to a unit of the world; `corner` is the point at the area's top left.
void paint_half_blocks(Screen& screen, Rect area, mote_world* world, Vec2 corner, float scale);

}  // namespace mote::tool
