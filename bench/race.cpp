#include "race.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <stdexcept>

namespace mote::bench {
namespace {

double seconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

std::string describe(const Census& census) {
  return fmt::format("{:.1f} around {:.2f},{:.2f} and {:.1f} of ink", census.live, census.x, census.y,
                     census.ink);
}

void check_same_work(const Race& race, double tolerance) {
  const Census& wanted = race.timings[0].census;
  for (const Timing& timing : race.timings) {
    const Census& got = timing.census;
    const bool agrees = std::abs(got.live - wanted.live) <= wanted.live * 0.03 &&
                        std::abs(got.ink - wanted.ink) <= wanted.ink * 0.03 &&
                        std::hypot(got.x - wanted.x, got.y - wanted.y) <= tolerance;
    if (timing.laps.empty() || agrees) continue;
    throw std::runtime_error(fmt::format("{}: {} has {}, but {} has {}", race.title, timing.name,
                                         describe(got), race.timings[0].name, describe(wanted)));
  }
}

}  // namespace

double thread_seconds() { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
double wall_seconds() { return seconds_on(CLOCK_MONOTONIC); }

Spread spread_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  const size_t last = values.size() - 1;
  return {values[last / 4], values[last / 2], values[last - last / 4]};
}

Spread Timing::spread(const std::function<double(const Lap&)>& figure) const {
  std::vector<double> values(laps.size());
  std::transform(laps.begin(), laps.end(), values.begin(), figure);
  return spread_of(values);
}

const Timing& Race::operator[](std::string_view name) const {
  return timings.at(
      static_cast<size_t>(std::find_if(timings.begin(), timings.end(),
                                       [&](const Timing& timing) { return timing.name == name; }) -
                          timings.begin()));
}

Race run_race(std::string title, std::string item, std::vector<Lane>& lanes, const Rules& rules) {
  fmt::print(stderr, "{}\n", title);
  Race race{std::move(title), std::move(item), {}, rules.charted};
  for (const Lane& lane : lanes) {
    race.timings.push_back({lane.name, lane.ticks, {}, {}});
    if (lane.contender) lane.contender->run(rules.warm_up_ticks);
  }
  for (int lap = 0; lap < rules.laps; ++lap) {
    for (size_t i = 0; i < lanes.size(); ++i) {
      if (!lanes[i].contender) continue;
      const Lap done = lanes[i].contender->run(lanes[i].ticks);
      const Census census = lanes[i].contender->census();
      Timing& timing = race.timings[i];
      timing.laps.push_back(done);
      timing.census.ink += census.ink / rules.laps;
      timing.census.live += census.live / rules.laps;
      timing.census.x += census.x / rules.laps;
      timing.census.y += census.y / rules.laps;
    }
  }
  for (const Timing& timing : race.timings) {
    if (timing.census.ink != 0) fmt::print(stderr, "  {} has {}\n", timing.name, describe(timing.census));
  }
  if (rules.position_tolerance) check_same_work(race, *rules.position_tolerance);
  return race;
}

std::optional<Spread> ratio(const Timing& a, const Timing& b) {
  if (a.laps.empty() || b.laps.empty()) return std::nullopt;
  std::vector<double> ratios(std::min(a.laps.size(), b.laps.size()));
  for (size_t lap = 0; lap < ratios.size(); ++lap)
    ratios[lap] = a.laps[lap].nanoseconds() / b.laps[lap].nanoseconds();
  return spread_of(ratios);
}

}  // namespace mote::bench
