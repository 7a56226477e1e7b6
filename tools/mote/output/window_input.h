#pragma once

#include <deque>
#include <vector>

#include "output/window.h"

union SDL_Event;

namespace mote::output {

// Turns SDL's events into a window's.
class WindowInput {
 public:
  std::optional<WindowEvent> poll();

 private:
  void take(const SDL_Event& event);
  void take_gamepad(const SDL_Event& event);
  void take_text(std::string_view text);

  std::deque<WindowEvent> waiting_;
  std::vector<int32_t> gamepads_;  // SDL's number for each of ours; -1 where it was unplugged.
};

}  // namespace mote::output
