#pragma once

#include <optional>
#include <string>

#include "terminal/palette.h"
#include "terminal/screen.h"

namespace mote::tool {

// Turns each screen into the escape codes that change the one before into it. It does no output itself.
class ScreenWriter {
 public:
  explicit ScreenWriter(ColorDepth depth = ColorDepth::TrueColor) : depth_(depth) {}

  // Empty if nothing changed. The first screen, and one of a new size, is written whole.
  std::string update(const Screen& screen);
  // Makes the next update write everything.
  void forget() { shown_ = {}; }

 private:
  Screen as_shown(const Screen& screen) const;
  void move_to(Cell cell, std::string& codes);
  void set_color(bool background, Color color, std::string& codes);

  ColorDepth depth_;
  Screen shown_;
  std::optional<Cell> cursor_;
  std::optional<Color> fg_;
  std::optional<Color> bg_;
};

// Has a terminal show all that the codes do at once, where it can (synchronized output). Empty stays empty.
std::string as_one_frame(const std::string& codes);

}  // namespace mote::tool
