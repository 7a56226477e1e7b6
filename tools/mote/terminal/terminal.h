#pragma once

#include <vector>

#include "platform/platform.h"
#include "terminal/input_parser.h"
#include "terminal/screen_writer.h"

namespace mote::tool {

// The whole terminal, from construction to destruction. It is put back as it was, however the process ends.
class Terminal {
 public:
  explicit Terminal(ColorDepth depth);
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  // False if there never was a terminal, or it has gone, or the process is asked to end.
  bool usable() const;
  platform::ConsoleSize size() const;
  // Whether what was last shown may be gone.
  bool needs_repaint() const { return disturbed_; }
  // Sends what changed, in one write.
  void show(const Screen& screen);
  // Returns as soon as something happens.
  std::vector<InputEvent> wait_for_input(int timeout_ms);

 private:
  ScreenWriter writer_;
  InputParser parser_;
  bool open_;
  bool disturbed_ = false;
};

}  // namespace mote::tool
