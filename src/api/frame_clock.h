#pragma once

#include "sim/world.h"

namespace mote::api {

// Turns a host's frame times into the world's time, so that a total does not depend on how it was cut up.
class FrameClock {
 public:
  // Anything longer is a mistake, such as a date given for a duration, and no stall.
  static constexpr double kLongestFrameSeconds = 3600;
  static bool accepts(double seconds) { return seconds >= 0 && seconds <= kLongestFrameSeconds; }

  // The time `seconds` after `now`, or `catch_up` after it if that is sooner.
  sim::Flicks after(sim::Flicks now, double seconds, sim::Flicks catch_up);

 private:
  double carry_ = 0;  // In flicks: what rounding has kept back or, if negative, lent.
};

}  // namespace mote::api
