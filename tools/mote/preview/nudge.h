// Small steps to a parameter's value, as the arrow keys take them.
#pragma once

#include <array>

#include "session/effect.h"

namespace mote::tool {

// Hue, saturation and brightness, each from 0 to 1.
using Hsv = std::array<double, 3>;

Hsv to_hsv(Color color);
Color from_hsv(Hsv hsv, uint32_t opacity = 255);
Hsv nudged(Hsv hsv, size_t channel, int steps);

// A step suits the size of the default. `axis` picks x or y of a point, or a list's item; of a colour in
// a list it turns the hue. Other colours and text stay as they are.
Value nudged(Value value, const Value& default_value, size_t axis, int steps);

}  // namespace mote::tool
