#include "report.h"

#include <fmt/format.h>

#include <fstream>
#include <thread>

namespace mote::bench {
namespace {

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

std::string figure_of(const Claim& claim) {
  return claim.figure ? with_quartiles(*claim.figure, claim.unit) : "skipped";
}

std::string target_and_verdict(const Claim& claim) {
  if (claim.goal == Goal::None) return " | |";
  const bool at_most = claim.goal == Goal::AtMost;
  const std::string target =
      fmt::format(" at {} {}{} |", at_most ? "most" : "least", claim.target, claim.unit);
  if (!claim.figure) return target + " |";
  const bool met = at_most ? claim.figure->median <= claim.target : claim.figure->median >= claim.target;
  return target + (met ? " met |" : " **short** |");
}

// A cell for each report.
template <class Cell>
std::string cells(std::span<const Report> reports, Cell cell) {
  std::string text;
  for (const Report& report : reports) text += fmt::format(" {} |", cell(report));
  return text;
}

std::string table(const std::string& header, const std::string& rows) {
  if (rows.empty()) return "";
  std::string rule;
  for (const char c : header) {
    if (c == '|') rule += rule.empty() ? "|" : "---|";
  }
  return fmt::format("\n{}\n{}\n{}", header, rule, rows);
}

std::string claims_table(std::span<const Report> reports) {
  std::string rows;
  for (size_t i = 0; i < reports[0].claims.size(); ++i) {
    const Claim& claim = reports[0].claims[i];
    rows += fmt::format(
        "| {} | {} |{}{}\n", claim.what, figure_of(claim), target_and_verdict(claim),
        cells(reports.subspan(1), [&](const Report& other) { return figure_of(other.claims[i]); }));
  }
  return table(
      fmt::format("| | {}: median (quartiles) | target | |{}", reports[0].instruction_set,
                  cells(reports.subspan(1), [](const Report& other) { return other.instruction_set; })),
      rows);
}

// The rows of the races that are of frames, or of the others. `rest` is given a way to find a row's timing.
template <class Rest>
std::string timing_rows(const Report& report, bool of_frames, Rest rest) {
  std::string rows;
  for (size_t r = 0; r < report.races.size(); ++r) {
    const Race& race = report.races[r];
    if (race.is_of_frames() != of_frames) continue;
    const std::string title = of_frames ? race.title : fmt::format("{}: {}", race.title, race.item);
    for (size_t t = 0; t < race.timings.size(); ++t) {
      const auto timing_in = [&](const Report& any) -> const Timing& { return any.races[r].timings[t]; };
      rows += fmt::format("| {} | {} |{}\n", t == 0 ? title : "", race.timings[t].name, rest(timing_in));
    }
  }
  return rows;
}

std::string frames_table(std::span<const Report> reports) {
  const auto whole = [](const Lap& lap) { return lap.seconds; };
  const auto simulating = [](const Lap& lap) { return lap.seconds - lap.drawing_seconds; };
  const auto drawing = [](const Lap& lap) { return lap.drawing_seconds; };
  const auto a_particle = [](const Timing& timing, auto seconds) {
    return three_digits(timing.spread([&](const Lap& lap) { return seconds(lap) * 1e9 / lap.items; }).median);
  };
  const auto a_frame = [](const Timing& timing, auto seconds) {
    return three_digits(
        timing.spread([&](const Lap& lap) { return seconds(lap) * 1e6 / timing.ticks; }).median);
  };
  const std::string rows = timing_rows(reports[0], true, [&](auto timing_in) {
    const Timing& timing = timing_in(reports[0]);
    return fmt::format(" {:.0f} | {} | {} | {} | {} |{}", timing.census.live, a_particle(timing, simulating),
                       a_particle(timing, drawing), a_frame(timing, simulating), a_frame(timing, drawing),
                       cells(reports, [&](const Report& any) { return a_frame(timing_in(any), whole); }));
  });
  return table(
      "| scene | by | particles | ns a particle: simulating | drawing | µs a frame: simulating | drawing |" +
          cells(reports, [](const Report& any) { return "whole, " + any.instruction_set; }),
      rows);
}

std::string ticks_table(std::span<const Report> reports) {
  const std::string rows = timing_rows(reports[0], false, [&](auto timing_in) {
    const Census& census = timing_in(reports[0]).census;
    const std::string times = cells(reports, [&](const Report& any) {
      return timing_in(any).laps.empty() ? "skipped" : with_quartiles(timing_in(any).spread(), "");
    });
    return times + (census.live == 0
                        ? " |"
                        : fmt::format(" {:.0f} around {:.1f}, {:.1f} |", census.live, census.x, census.y));
  });
  return table(
      fmt::format("| workload | by |{} live, and mean place |",
                  cells(reports, [](const Report& any) { return "nanoseconds, " + any.instruction_set; })),
      rows);
}

}  // namespace

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 100 ? 1 : 0);
}

std::string as_markdown(std::span<const Report> reports) {
  return fmt::format("{}, {} cores; compiler {}.\n", processor(), std::thread::hardware_concurrency(),
                     __VERSION__) +
         frames_table(reports) + claims_table(reports) + ticks_table(reports);
}

}  // namespace mote::bench
