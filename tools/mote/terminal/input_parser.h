#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"

namespace mote::tool {

// Keys that are no character lie past the end of Unicode.
enum Key : char32_t {
  kKeyTab = U'\t',
  kKeyEnter = U'\r',
  kKeyEscape = 0x1b,
  kKeyBackspace = 0x7f,
  kKeyUp = 0x110000,
  kKeyDown,
  kKeyRight,
  kKeyLeft,
  kKeyHome,
  kKeyEnd,
  kKeyPageUp,
  kKeyPageDown,
};

enum class InputKind { Key, MouseDown, MouseUp, MouseDrag, MouseMove, WheelUp, WheelDown };
enum class MouseButton { Left, Middle, Right, None };

struct InputEvent {
  InputKind kind = InputKind::Key;
  char32_t key = 0;  // A character or a Key.
  bool shift = false;
  MouseButton button = MouseButton::None;
  Cell at;  // From 0,0.
  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

// Reads keys and mouse reports from a terminal's bytes, however they are split up. It skips unknown
// sequences.
class InputParser {
 public:
  std::vector<InputEvent> feed(std::string_view bytes);
  // Whether it holds the start of a sequence. A lone escape is told from one only by the silence after it.
  bool waiting() const { return !pending_.empty(); }
  std::vector<InputEvent> time_out();

 private:
  std::string pending_;
};

}  // namespace mote::tool
