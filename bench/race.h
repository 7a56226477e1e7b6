#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "contender.h"

namespace mote::bench {

// A median, and the quartiles around it.
struct Spread {
  double low = 0;
  double median = 0;
  double high = 0;
};

Spread spread_of(std::vector<double> values);

struct Lane {
  std::string name;
  Entrant contender;  // Null if it is not installed.
  int ticks = 1;      // In a lap.
};

struct Timing {
  std::string name;
  int ticks = 1;          // In a lap.
  std::vector<Lap> laps;  // None if it was skipped.
  Census census;          // The mean over them.

  Spread spread(const std::function<double(const Lap&)>& figure = &Lap::nanoseconds) const;
};

struct Race {
  std::string title;
  std::string item;
  std::vector<Timing> timings;
  bool charted = false;

  // Whether it is of a game's frames, in which drawing is timed apart.
  bool is_of_frames() const { return timings[0].laps[0].drawing_seconds > 0; }
  const Timing& operator[](std::string_view name) const;
};

struct Rules {
  int warm_up_ticks = 0;
  int laps = 0;
  // How far a contender's mean position may be from the first one's. Its live count and its ink must be
  // within 3%. With none, the contenders are not doing the same thing, and are not compared.
  std::optional<double> position_tolerance;
  bool charted = false;
};

// Runs a lap of each in turn, again and again, so that all meet the same noise. Throws if their work differs.
Race run_race(std::string title, std::string item, std::vector<Lane>& lanes, const Rules& rules);

// Lap by lap, the first's time over the second's. Nothing if either was skipped.
std::optional<Spread> ratio(const Timing& a, const Timing& b);

}  // namespace mote::bench
