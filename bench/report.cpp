#include "report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "kernel/isa.h"

namespace mote::bench {
namespace {

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0);
}

std::string processor() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "an unknown processor";
}

std::string with_quartiles(Spread spread, const std::string& unit) {
  const std::string range = fmt::format(" ({} to {})", three_digits(spread.low), three_digits(spread.high));
  return three_digits(spread.median) + unit + (spread.low == spread.high ? "" : range);
}

std::string claim_row(const Claim& claim) {
  const std::string target = claim.goal == Goal::None
                                 ? ""
                                 : fmt::format("at {} {}{}", claim.goal == Goal::AtMost ? "most" : "least",
                                               claim.target, claim.unit);
  if (!claim.figure) return fmt::format("| {} | | {} | skipped |\n", claim.what, target);
  const bool met = claim.goal == Goal::AtMost ? claim.figure->median <= claim.target
                                              : claim.figure->median >= claim.target;
  const char* verdict = met ? "met" : "**short**";
  return fmt::format("| {} | {} | {} | {} |\n", claim.what, with_quartiles(*claim.figure, claim.unit), target,
                     claim.goal == Goal::None ? "" : verdict);
}

std::string timing_row(const Race& race, const Timing& timing) {
  const std::string title =
      &timing == race.timings.data() ? fmt::format("{}: {}", race.title, race.item) : "";
  if (timing.nanoseconds.empty()) return fmt::format("| {} | {} | skipped | |\n", title, timing.name);
  const Census& census = timing.census;
  return fmt::format(
      "| {} | {} | {} | {} |\n", title, timing.name, with_quartiles(spread_of(timing.nanoseconds), ""),
      census.live == 0 ? "" : fmt::format("{:.0f} around {:.1f}, {:.1f}", census.live, census.x, census.y));
}

}  // namespace

std::string as_markdown(const Report& report) {
  std::string text = fmt::format("{}, {} cores, {}; compiler {}.\n\n", processor(),
                                 std::thread::hardware_concurrency(), kernel::best_isa().name, __VERSION__);
  text += "| | median (quartiles) | target | |\n|---|---|---|---|\n";
  for (const Claim& claim : report.claims) text += claim_row(claim);
  text += "\n| workload | by | nanoseconds | live, and mean place |\n|---|---|---|---|\n";
  for (const Race& race : report.races) {
    for (const Timing& timing : race.timings) text += timing_row(race, timing);
  }
  return text;
}

std::string as_chart(const Report& report) {
  constexpr int kRow = 18;
  constexpr int kLeft = 170;
  constexpr double kLongestBar = 470;
  std::string body;
  int y = 8;
  for (const Race& race : report.races) {
    if (race.timings.size() < 3) continue;
    std::vector<std::pair<double, std::string>> bars;
    for (const Timing& timing : race.timings) {
      if (!timing.nanoseconds.empty()) bars.emplace_back(spread_of(timing.nanoseconds).median, timing.name);
    }
    std::sort(bars.begin(), bars.end());
    y += kRow + 8;
    body += fmt::format("<text x='12' y='{}' font-weight='bold'>{}</text>\n", y, race.title);
    for (const auto& [nanoseconds, name] : bars) {
      y += kRow;
      const double width = std::max(1.0, kLongestBar * bars[0].first / nanoseconds);
      body += fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text>", kLeft - 8, y, name);
      body += fmt::format("<rect x='{}' y='{}' width='{:.0f}' height='13' fill='{}'/>", kLeft, y - 11, width,
                          name == "Mote" ? "#e8590c" : "#adb5bd");
      body += fmt::format("<text x='{:.0f}' y='{}'>{}</text>\n", kLeft + width + 6, y,
                          three_digits(1000 / nanoseconds));
    }
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='{0}' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='700' height='{0}' fill='white'/>\n"
      "<text x='688' y='18' text-anchor='end' fill='#555'>million particle ticks a second: longer is "
      "faster</text>\n{1}</svg>\n",
      y + kRow, body);
}

}  // namespace mote::bench
