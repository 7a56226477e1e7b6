#include "output/progress.h"

#include <fmt/core.h>

#include <cstdio>

#include "platform/platform.h"

namespace mote::output {
namespace {

constexpr std::chrono::milliseconds kQuietStart{500};
constexpr std::chrono::milliseconds kBetweenReports{100};

}  // namespace

Progress::Progress()
    : on_terminal_(tool::platform::stderr_is_terminal()),
      due_(std::chrono::steady_clock::now() + kQuietStart) {}

void Progress::report(std::string_view task, int32_t done, std::optional<int32_t> total) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < due_) return;
  due_ = std::chrono::steady_clock::now() + kBetweenReports;
  const std::string of_total = total ? fmt::format(" of {}", *total) : "";
  // The cursor goes back to the start, so that a note or a script's line writes over this one.
  std::fputs(fmt::format("{}: tick {}{}\x1b[K\r", task, done, of_total).c_str(), stderr);
  shown_ = true;
}

void Progress::erase() {
  if (shown_) std::fputs("\x1b[K", stderr);
  shown_ = false;
}

}  // namespace mote::output
