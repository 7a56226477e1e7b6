#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "race.h"

namespace mote::bench {

enum class Goal { AtMost, AtLeast, None };

// One line of the table: a figure, and what it is meant to be.
struct Claim {
  std::string what;
  std::optional<Spread> figure;  // Nothing if a peer is missing.
  Goal goal = Goal::None;
  double target = 0;
  std::string unit = "×";
};

struct Report {
  std::string instruction_set;
  std::vector<Claim> claims;
  std::vector<Race> races;
};

std::string three_digits(double value);

// The machine, the targets and the times, as Markdown. The reports are of the same workloads on different
// instruction sets: the first is judged, and the others stand beside it.
std::string as_markdown(std::span<const Report> reports);

}  // namespace mote::bench
