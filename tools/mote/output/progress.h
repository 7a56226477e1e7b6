#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace mote::output {

// One line on stderr, if that is a terminal and the work has gone on long enough to wonder about.
class Progress {
 public:
  Progress();
  ~Progress() { erase(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void report(std::string_view task, int32_t done, std::optional<int32_t> total);
  void erase();

 private:
  void show(std::string line);

  bool on_terminal_;
  size_t columns_used_ = 0;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace mote::output
