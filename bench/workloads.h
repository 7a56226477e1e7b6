#pragma once

#include <array>
#include <string_view>

#include "report.h"

namespace mote::bench {

struct Bench {
  int laps = 15;
  // Small sizes and few laps: enough to check that everything runs and agrees, not to measure.
  bool brief = false;
  bool outside_peers = true;
  Report report;
};

struct Workload {
  std::string_view name;
  void (*run)(Bench& bench);
};

extern const std::array<Workload, 9> kWorkloads;

}  // namespace mote::bench
