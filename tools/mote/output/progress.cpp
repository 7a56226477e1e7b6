#include "output/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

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
  show(fmt::format("{}: tick {}{}", task, done, of_total));
}

void Progress::erase() {
  if (columns_used_ > 0) show("");
}

// Spaces rub out the last line, since not every console knows the code for that. The cursor goes back to the
// start, so that a note or a script's line writes over this one.
void Progress::show(std::string line) {
  line.resize(std::max(line.size(), std::exchange(columns_used_, line.size())), ' ');
  std::fputs((line + '\r').c_str(), stderr);
}

}  // namespace mote::output
