#include "preview/nudge.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace mote::tool {
namespace {

// One in the second digit.
double step_for(double default_number) {
  const double size = std::abs(default_number);
  return size < 1e-9 ? 0.1 : std::pow(10.0, std::floor(std::log10(size) + 1e-6) - 1);
}

float nudged_float(float number, float default_number, int steps) {
  const double step = step_for(default_number);
  const double grain = step / 100;  // Rounding to it keeps 0.3 from becoming 0.30000001.
  return static_cast<float>(
      std::clamp<double>(std::round((number + steps * step) / grain) * grain + 0.0, -FLT_MAX, FLT_MAX));
}

}  // namespace

Hsv to_hsv(Color color) {
  const double r = red(color);
  const double g = green(color);
  const double b = blue(color);
  const double most = std::max({r, g, b});
  const double spread = most - std::min({r, g, b});
  if (spread == 0) return {0, 0, most / 255};
  const double sixths = most == r   ? (g - b) / spread
                        : most == g ? 2 + (b - r) / spread
                                    : 4 + (r - g) / spread;
  return {std::fmod(sixths + 6, 6) / 6, spread / most, most / 255};
}

Color from_hsv(Hsv hsv, uint32_t opacity) {
  const auto channel = [&](double offset) {
    const double place = std::fmod(offset + hsv[0] * 6, 6);
    const double darkening = std::clamp(std::min(place, 4 - place), 0.0, 1.0);
    return static_cast<uint32_t>(std::lround(255 * hsv[2] * (1 - hsv[1] * darkening)));
  };
  return rgba(channel(5), channel(3), channel(1), opacity);
}

Hsv nudged(Hsv hsv, size_t channel, int steps) {
  if (channel == 0) {
    hsv[0] += steps / 36.0;
    hsv[0] -= std::floor(hsv[0]);
  } else {
    hsv[channel] = std::clamp(hsv[channel] + steps / 20.0, 0.0, 1.0);
  }
  return hsv;
}

Value nudged(Value value, const Value& default_value, size_t axis, int steps) {
  switch (value.type) {
    case MOTE_BOOL: value.integer = value.integer == 0 ? 1 : 0; break;
    case MOTE_FLOAT: value.real = nudged_float(value.real, default_value.real, steps); break;
    case MOTE_INT: {
      const double step =
          default_value.integer == INT32_MAX ? 1 : std::max(1.0, step_for(default_value.integer));
      value.integer = static_cast<int32_t>(
          std::clamp<double>(value.integer + steps * std::round(step), INT32_MIN, INT32_MAX));
      break;
    }
    case MOTE_VEC2: {
      float& number = axis == 0 ? value.vec2.x : value.vec2.y;
      number = nudged_float(number, std::max(std::abs(default_value.vec2.x), std::abs(default_value.vec2.y)),
                            steps);
      break;
    }
    case MOTE_COLOR_LIST:
      value.items[axis] = from_hsv(nudged(to_hsv(value.items[axis]), 0, steps), alpha(value.items[axis]));
      break;
    case MOTE_INT_LIST:
    case MOTE_FLOAT_LIST: {
      const Value usual = item_of(default_value, std::min(axis, default_value.items.size() - 1));
      value.items[axis] = item_bits(nudged(item_of(value, axis), usual, 0, steps));
      break;
    }
    default: break;
  }
  return value;
}

}  // namespace mote::tool
