#pragma once

#include "base/color.h"
#include "terminal/screen.h"

namespace mote::tool {

enum class ColorDepth { None, Basic16, Indexed256, TrueColor };

// Whether TERM says that the terminal cannot move its cursor.
bool terminal_is_dumb();
// What NO_COLOR, COLORTERM and TERM say of the terminal.
ColorDepth color_depth_from_environment();

// One of the 256, as xterm has it by default.
Color palette_color(uint32_t number);

// The tile as a terminal of that depth can show it. Below true colour, `fg` and `bg` become palette numbers;
// with no colour at all, the brightness of a background becomes a shade glyph.
Tile reduce_colors(Tile tile, ColorDepth depth);

}  // namespace mote::tool
