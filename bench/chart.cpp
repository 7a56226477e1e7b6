#include "chart.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::bench {
namespace {

struct Bar {
  double nanoseconds = 0;
  std::string name;
  bool is_mote = true;
};

class Chart {
 public:
  void add_group(const std::string& title, const std::vector<Bar>& bars) {
    if (bars.empty()) return;
    const double least = std::ranges::min_element(bars, {}, &Bar::nanoseconds)->nanoseconds;
    y_ += kRow + 8;
    body_ += fmt::format("<text x='12' y='{}' font-weight='bold'>{}</text>\n", y_, title);
    for (const Bar& bar : bars) {
      y_ += kRow;
      const double width = std::max(1.0, kLongestBar * least / bar.nanoseconds);
      body_ += fmt::format("<text x='{}' y='{}' text-anchor='end'>{}</text>", kLeft - 8, y_, bar.name);
      body_ += fmt::format("<rect x='{}' y='{}' width='{:.0f}' height='13' fill='{}'/>", kLeft, y_ - 11,
                           width, bar.is_mote ? "#e8590c" : "#adb5bd");
      body_ += fmt::format("<text x='{:.0f}' y='{}'>{}</text>\n", kLeft + width + 6, y_,
                           three_digits(1000 / bar.nanoseconds));
    }
  }

  std::string svg(const std::string& instruction_set) const {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='{0}' font-family='sans-serif' "
        "font-size='12'>\n"
        "<rect width='700' height='{0}' fill='white'/>\n"
        "<text x='688' y='18' text-anchor='end' fill='#555'>"
        "million particle frames or ticks a second, on {2}: longer is faster</text>\n{1}</svg>\n",
        y_ + kRow, body_, instruction_set);
  }

 private:
  static constexpr int kRow = 18;
  static constexpr int kLeft = 230;
  static constexpr double kLongestBar = 410;

  std::string body_;
  int y_ = 14;
};

}  // namespace

std::string as_chart(const Report& report) {
  Chart chart;
  std::vector<Bar> scenes;
  for (const Race& race : report.races) {
    if (race.is_of_frames() && race.timings.size() == 1)
      scenes.push_back({race.timings[0].spread().median, race.title});
  }
  chart.add_group("The library's effects, simulated and drawn", scenes);
  for (const Race& race : report.races) {
    if (!race.charted) continue;
    std::vector<Bar> bars;
    for (const Timing& timing : race.timings) {
      if (!timing.laps.empty())
        bars.push_back({timing.spread().median, timing.name, &timing == race.timings.data()});
    }
    std::ranges::sort(bars, {}, &Bar::nanoseconds);
    chart.add_group(race.title + (race.is_of_frames() ? ", simulated and drawn" : ""), bars);
  }
  return chart.svg(report.instruction_set);
}

}  // namespace mote::bench
