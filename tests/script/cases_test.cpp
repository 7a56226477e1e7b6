// Runs each file in cases/, first on the VM alone and then with lane loops on every instruction set. A
// comment in it says what must happen:
//   # expect: TEXT   the next line that it prints or draws
//   # error: TEXT    it fails at this line, with TEXT in the report
//   # report: TEXT   the report also has TEXT
//   # ticks: N       after the start it is ticked and drawn N times
//   # lanes: N       N passes of its loops run in lanes; with no such comment, none do
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "script/rig.h"

namespace mote::script::test {
namespace {

constexpr const char* kCases = MOTE_SOURCE_DIR "/tests/script/cases/";
// Enough for every case that ends, and soon over for those that do not.
constexpr uint64_t kCaseSteps = 20'000'000;

struct Expectations {
  std::vector<std::string> lines;
  std::vector<std::string> report;
  uint32_t error_line = 0;
  int ticks = 0;
  uint64_t lane_passes = 0;
};

Expectations read_expectations(const std::string& source) {
  Expectations expected;
  std::istringstream lines(source);
  uint32_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto after = [&line](const std::string& mark) -> std::optional<std::string> {
      const size_t at = line.find("# " + mark + ":");
      if (at == std::string::npos) return std::nullopt;
      return line.substr(std::min(line.size(), at + mark.size() + 4));
    };
    if (const auto text = after("expect")) expected.lines.push_back(*text);
    if (const auto text = after("report")) expected.report.push_back(*text);
    if (const auto text = after("ticks")) expected.ticks = std::stoi(*text);
    if (const auto text = after("lanes")) expected.lane_passes = std::stoull(*text);
    if (const auto text = after("error")) {
      expected.report.push_back(*text);
      expected.error_line = number;
    }
  }
  return expected;
}

// A report quotes the source line, and with it the comment that says what to expect.
std::string without_comments(const std::string& report) {
  std::string kept;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) kept += line.substr(0, line.find("# error:")) + "\n";
  return kept;
}

void check_case(Rig& rig, const std::string& path, const std::string& source, const Expectations& expected) {
  std::string report = rig.start(source, path);
  if (report.empty()) report = rig.tick(expected.ticks);
  const auto [got, wanted] = std::ranges::mismatch(rig.host.lines, expected.lines);
  EXPECT_EQ(got == rig.host.lines.end() ? "(no more)" : *got,
            wanted == expected.lines.end() ? "(no more)" : *wanted)
      << "at output line " << got - rig.host.lines.begin() + 1;
  ASSERT_EQ(report.empty(), expected.report.empty()) << report;
  if (expected.error_line != 0) {
    EXPECT_EQ(rig.error.line, expected.error_line) << report;
  }
  for (const std::string& part : expected.report) {
    EXPECT_NE(without_comments(report).find(part), std::string::npos) << part << " is not in\n" << report;
  }
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kCases)) {
    if (entry.path().extension() == ".mote") names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

class Case : public testing::TestWithParam<std::string> {};

TEST_P(Case, DoesWhatItsCommentsSay) {
  const std::string path = kCases + GetParam() + ".mote";
  const std::string source = read_file(path);
  const Expectations expected = read_expectations(source);
  ASSERT_FALSE(expected.lines.empty() && expected.report.empty()) << "it expects nothing";

  Rig plain({.limits = {.steps = kCaseSteps}}, false);
  check_case(plain, path, source, expected);
  for (const kernel::Isa& isa : kernel::available_isas()) {
    if (HasFailure()) return;
    SCOPED_TRACE(isa.name);
    Rig rig({.limits = {.steps = kCaseSteps}, .isa = isa}, true);
    check_case(rig, path, source, expected);
    EXPECT_EQ(rig.machine.hash(), plain.machine.hash());
    EXPECT_EQ(rig.machine.usage().steps, plain.machine.usage().steps);
    EXPECT_EQ(rig.machine.usage().lane_passes, expected.lane_passes);
    if (expected.lane_passes == 0) break;
  }
}

INSTANTIATE_TEST_SUITE_P(Scripts, Case, testing::ValuesIn(case_names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace mote::script::test
