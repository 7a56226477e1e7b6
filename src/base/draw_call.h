#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/color.h"

namespace mote {

// What a script can draw. The comments give `args`; angles are in degrees.
enum class DrawKind : uint8_t {
  Clear,
  Circle,          // x, y, radius
  CircleLines,     // x, y, radius
  Ellipse,         // x, y, radius_x, radius_y
  Ring,            // x, y, inner, outer, start_angle, end_angle, segments
  Poly,            // x, y, sides, radius, rotation
  Triangle,        // x1, y1, x2, y2, x3, y3
  TriangleLines,   // x1, y1, x2, y2, x3, y3
  Rectangle,       // x, y, width, height
  RectangleLines,  // x, y, width, height
  Line,            // x1, y1, x2, y2
  Text,            // x, y, size
  Glyph,           // x, y, size: the one character of `text`, centred on x, y
  Fps,             // x, y
  CameraBegin,     // offset_x, offset_y, target_x, target_y, rotation, zoom
  CameraEnd,
};

// How many of a call's `args` it uses.
constexpr size_t argument_count(DrawKind kind) {
  constexpr std::array<size_t, 16> kCounts{0, 3, 3, 4, 7, 5, 6, 6, 4, 4, 4, 3, 3, 2, 6, 0};
  static_assert(kCounts.size() == static_cast<size_t>(DrawKind::CameraEnd) + 1);
  return kCounts[static_cast<size_t>(kind)];
}

struct DrawCall {
  DrawKind kind = DrawKind::Clear;
  Color color = kWhite;
  std::array<double, 7> args{};
  std::string_view text;  // Whoever keeps the call copies this.
};

}  // namespace mote
