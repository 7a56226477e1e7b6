#include "api/frame_clock.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/float_mode.h"

namespace mote::api {
namespace {

// The ticks of the usual rates all fall on multiples of this.
constexpr sim::Flicks kTickGrid = sim::kFlicksPerSecond / 18000;
constexpr sim::Flicks kGridTolerance = sim::kFlicksPerSecond / 2'000'000;
constexpr double kFloatError = 0x1p-23;

// `1.0f / 60` means a sixtieth of a second. Taken at its word, it would drift by a tick in a few days.
double flicks_meant(double seconds) {
  constexpr auto kSecond = static_cast<double>(sim::kFlicksPerSecond);
  if (seconds < 1e-4) return seconds * kSecond;
  const double rate = std::round(1 / seconds);
  return std::abs(rate * seconds - 1) <= kFloatError ? kSecond / rate : seconds * kSecond;
}

// A sum that misses a tick by a rounding error is meant to reach it.
sim::Flicks snap_to_grid(sim::Flicks time) {
  const sim::Flicks nearest = (time + kTickGrid / 2) / kTickGrid * kTickGrid;
  return std::abs(nearest - time) <= kGridTolerance ? nearest : time;
}

}  // namespace

sim::Flicks FrameClock::after(sim::Flicks now, double seconds, sim::Flicks catch_up) {
  const FloatMode mode;
  if (seconds == 0) return now;
  const double span = std::min(flicks_meant(seconds), static_cast<double>(catch_up)) + carry_;
  const sim::Flicks time = std::max(now, snap_to_grid(now + std::llround(span)));
  carry_ = span - static_cast<double>(time - now);
  return time;
}

}  // namespace mote::api
