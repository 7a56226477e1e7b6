#include "terminal/terminal.h"

#include <algorithm>
#include <utility>

namespace mote::tool {
namespace {

// The other screen; no cursor; no wrapping; mouse clicks, drags and moves, in SGR form.
constexpr std::string_view kEnterCodes =
    "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
// An escape also ends any sequence that a crash cut short.
constexpr std::string_view kLeaveCodes =
    "\x1b[0m\x1b[?2026l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l";

constexpr int kEscapeWaitMs = 40;
constexpr int kMostTerminalCells = 1024;  // A side.

}  // namespace

Terminal::Terminal(ColorDepth depth)
    : writer_(depth), open_(platform::open_console(kEnterCodes, kLeaveCodes)) {}

Terminal::~Terminal() { platform::close_console(); }

bool Terminal::usable() const { return open_ && !platform::interrupted(); }

platform::ConsoleSize Terminal::size() const {
  const platform::ConsoleSize size = platform::console_size();
  return {std::min(size.columns, kMostTerminalCells), std::min(size.rows, kMostTerminalCells)};
}

void Terminal::show(const Screen& screen) {
  if (std::exchange(disturbed_, false)) writer_.forget();
  platform::write_console(as_one_frame(writer_.update(screen)));
}

std::vector<InputEvent> Terminal::wait_for_input(int timeout_ms) {
  const platform::ConsoleInput input = platform::read_console(parser_.waiting() ? kEscapeWaitMs : timeout_ms);
  if (input.disturbed) disturbed_ = true;
  if (input.closed) open_ = false;
  return input.bytes.empty() ? parser_.time_out() : parser_.feed(input.bytes);
}

}  // namespace mote::tool
