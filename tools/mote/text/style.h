// The colours and attributes that SGR codes give to text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/color.h"

namespace mote::tool {

// A colour as the text named it, since what a number looks like is up to the terminal's theme.
struct Ink {
  enum class Kind : uint8_t { Default, Basic, Indexed, Exact };

  Kind kind = Kind::Default;
  uint32_t value = 0;  // A palette's number, or a Color.

  // As xterm would show it.
  Color color(Color by_default) const;
  friend bool operator==(Ink, Ink) = default;
};

struct Style {
  // What an effect takes the terminal's own colours to be.
  static constexpr Color kDefaultFg = 0xccccccff;
  static constexpr Color kDefaultBg = kBlack;
  static constexpr uint16_t kUnderline = 1U << 4;
  static constexpr uint16_t kReverse = 1U << 7;
  static constexpr uint16_t kConcealed = 1U << 8;

  Ink fg;
  Ink bg;
  uint16_t attributes = 0;  // Bit n is on after code n, from 1 for bold to 9 for struck out.

  // What is between `ESC[` and `m`. Codes that it does not know are skipped.
  void apply(std::string_view parameters);
  // Sets this style, whatever it was before.
  std::string codes() const;
  Color shown_fg() const;
  Color shown_bg() const;
  friend bool operator==(const Style&, const Style&) = default;
};

}  // namespace mote::tool
