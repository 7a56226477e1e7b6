#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/emulator.h"
#include "support/process.h"

namespace mote::testing_support {

// A program running on a pseudo-terminal whose screen an Emulator keeps. Unless the command says otherwise,
// the terminal announces UTF-8 and true colour. Waits give up after many seconds, so they time nothing.
class TerminalProcess {
 public:
  explicit TerminalProcess(Command command, int columns = 80, int rows = 24);
  ~TerminalProcess();
  TerminalProcess(const TerminalProcess&) = delete;
  TerminalProcess& operator=(const TerminalProcess&) = delete;

  void type(std::string_view bytes) const;
  void move_mouse(Place place);
  void mouse_button(int button, bool pressed);
  void click(Place place, int button = 1);
  void resize(int columns, int rows);
  void send_signal(int signal) const;

  // Each reads output until what it waits for is so, and says whether that happened.
  bool wait_until(const std::function<bool()>& condition);
  bool wait_for(std::string_view text);
  bool wait_for_no(std::string_view text);
  // The status as a shell gives it.
  std::optional<int> wait_for_exit();

  const Emulator& screen() const { return screen_; }
  // Every byte that the program has written.
  const std::string& output() const { return output_; }
  // Whether input is echoed and comes by the line, as a shell leaves it.
  bool cooked() const;

 private:
  bool read_output(int timeout_ms);

  Emulator screen_;
  std::string output_;
  size_t shown_bytes_ = 0;
  int master_ = -1;
  int slave_ = -1;  // Held open, so that its settings outlast the program.
  int child_ = -1;
  std::optional<int> status_;
};

}  // namespace mote::testing_support
