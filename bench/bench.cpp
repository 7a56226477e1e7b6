#include "bench.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::bench {

int Bench::size_for(int size) const { return brief ? std::min(size, 3000) : size; }

int Bench::ticks_for(int items, double nanoseconds) const {
  return std::max(brief ? 7 : 2, static_cast<int>((brief ? 1e6 : 4e7) / nanoseconds / items));
}

void Bench::claim_time(const std::string& label, const Race& race, const std::string& peer, double most) {
  report.claims.push_back({fmt::format("{}: time over that of {}", label, peer),
                           ratio(race.timings[0], race[peer]), most > 0 ? Goal::AtMost : Goal::None, most});
}

void Bench::claim_speed(const std::string& label, const Race& race, const std::string& peer, double least) {
  report.claims.push_back({fmt::format("{}: speed over that of {}", label, peer),
                           ratio(race[peer], race.timings[0]), least > 0 ? Goal::AtLeast : Goal::None,
                           least});
}

void Bench::claim_milliseconds(const Timing& timing, double most) {
  const Spread time = timing.spread([](const Lap& lap) { return lap.nanoseconds() / 1e6; });
  report.claims.push_back({timing.name, time, most > 0 ? Goal::AtMost : Goal::None, most, " ms"});
}

std::string grouped(int number) {
  return number < 1000 ? std::to_string(number)
                       : grouped(number / 1000) + fmt::format(",{:03}", number % 1000);
}

}  // namespace mote::bench
