#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

// The atoms that fields take have the same number in every program; a program's own follow them.
// A field that holds an atom which is none of its choices behaves as its default.
// clang-format off
enum class Atom : uint32_t {
  None,
  Die, Stay,                             // arrival
  Circle, Square, Streak, Glyph, Sprite, Glow, // shape
  Alpha, Add,                            // blend
  Hide, Ignore, Stop, Bounce,            // walls, with Die
  Seen, Unseen, Any,                     // sight
  Cells, Pixels,                         // space
  // Later choices. Programs number them as any other atom, and a field holds these in their place.
  Ribbon = 0x40000000, Multiply, Screen, Premultiplied,
};

inline constexpr std::array<std::string_view, 20> kKnownAtoms{
  "none",
  "die", "stay",
  "circle", "square", "streak", "glyph", "sprite", "glow",
  "alpha", "add",
  "hide", "ignore", "stop", "bounce",
  "seen", "unseen", "any",
  "cells", "pixels",
};
// From Atom::Ribbon on.
inline constexpr std::array<std::string_view, 4> kLaterChoices{"ribbon", "multiply", "screen", "premultiplied"};
// clang-format on

}  // namespace mote
