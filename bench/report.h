#pragma once

#include <optional>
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
  std::vector<Claim> claims;
  std::vector<Race> races;
};

// The machine, the targets and the times, as Markdown.
std::string as_markdown(const Report& report);
// Bars for the races that have Mote and a peer in them.
std::string as_chart(const Report& report);

}  // namespace mote::bench
