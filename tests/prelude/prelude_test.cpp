#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <set>

#include "draw/playing.h"
#include "script/machine.h"

namespace mote {
namespace {

using testing_support::Playing;
using testing_support::require_success;
using testing_support::spawning;

using CellSet = std::set<std::pair<int, int>>;

struct Expectation {
  std::string expression;
  double value = 0;
  bool in_scripts = true;
};

std::vector<Expectation> read_expectations() {
  std::ifstream file(MOTE_SOURCE_DIR "/tests/prelude/values.txt");
  std::vector<Expectation> rows;
  bool in_scripts = true;
  for (std::string line; std::getline(file, line);) {
    if (line == "effects:") in_scripts = false;
    const size_t arrow = line.find(" => ");
    if (arrow != std::string::npos && line[0] != '#')
      rows.push_back({line.substr(0, arrow), std::stod(line.substr(arrow + 4)), in_scripts});
  }
  return rows;
}

std::vector<sim::Event> signals_of(Playing playing) {
  std::vector<sim::Event> signals;
  while (const std::optional<sim::Event> event = playing.world.poll_event()) {
    if (event->kind == sim::EventKind::Signal) signals.push_back(*event);
  }
  return signals;
}

// The place of each of `count` particles, with `value` for it.
std::vector<sim::Event> probe(const std::string& count, const std::string& place,
                              const std::string& value = "0", const sim::Play& play = {},
                              const Terrain& terrain = {}) {
  return signals_of(
      Playing(spawning("pos = " + place + "\neach do signal :it, " + value + " end", count), play, terrain));
}

CellSet cells_once_each(const std::vector<sim::Event>& signals) {
  CellSet cells;
  for (const sim::Event& signal : signals) cells.emplace(signal.position.x, signal.position.y);
  EXPECT_EQ(cells.size(), signals.size());
  return cells;
}

CellSet true_disc(double radius) {
  CellSet cells;
  for (int y = -65; y <= 65; ++y) {
    for (int x = -65; x <= 65; ++x) {
      if (radius >= -0.5 && x * x + y * y <= (radius + 0.5) * (radius + 0.5)) cells.emplace(x, y);
    }
  }
  return cells;
}

TEST(Prelude, GivesItsValuesInEffects) {
  const std::vector<Expectation> rows = read_expectations();
  ASSERT_GT(rows.size(), 100U);
  for (const Expectation& row : rows) {
    const std::vector<sim::Event> signals = probe("1", "origin", row.expression);
    ASSERT_EQ(signals.size(), 1U) << row.expression;
    EXPECT_NEAR(signals[0].value, row.value, 2e-4) << row.expression;
  }
}

TEST(Prelude, GivesItsValuesInScripts) {
  std::vector<Expectation> rows = read_expectations();
  std::erase_if(rows, [](const Expectation& row) { return !row.in_scripts; });
  std::string text;
  for (size_t i = 0; i < rows.size(); ++i)
    text += "def row" + std::to_string(i) + "() :: float do " + rows[i].expression + " end\n";
  Arena arena;
  Diagnostics diagnostics;
  const lang::Module* module = lang::check_source({"rows.mote", text}, {}, arena, diagnostics);
  require_success(module != nullptr, diagnostics);
  const auto program = script::compile(*module, {}, std::pmr::new_delete_resource(), diagnostics);
  script::Host host;
  script::Machine machine(host);
  require_success(program != nullptr && machine.load(program, diagnostics), diagnostics);
  ASSERT_EQ(machine.start(), script::Status::Ok);
  for (size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(machine.call("row" + std::to_string(i)), script::Status::Ok) << rows[i].expression;
    EXPECT_NEAR(machine.results()[0].real, rows[i].value, 1e-7) << rows[i].expression;
  }
}

// The radius comes in as the target's x, so that nothing is folded away.
TEST(Prelude, DiscsAreRoundAndRingsTileThem) {
  for (const float radius :
       {0.0F, 0.5F, 1.0F, 2.0F, 2.25F, 3.0F, 4.0F, 5.0F, 7.0F, 12.0F, 20.75F, 41.0F, 63.0F, 64.0F}) {
    SCOPED_TRACE(radius);
    const sim::Play play{.target = {radius, 0}};
    const CellSet disc = true_disc(radius);
    EXPECT_TRUE(cells_once_each(
                    probe("disc_size(target.x)", "disc_cell(origin, target.x, index)", "0", play)) == disc);
    CellSet ring = disc;
    for (const auto& cell : true_disc(radius - 1)) ring.erase(cell);
    EXPECT_TRUE(cells_once_each(
                    probe("ring_size(target.x)", "ring_cell(origin, target.x, index)", "0", play)) == ring);
  }
}

TEST(Prelude, LinesAreGaplessAndMirrorEachOther) {
  const auto line_to = [](float x, float y) {
    return cells_once_each(
        probe("line_size(origin, target)", "line_cell(origin, target, index)", "0", {.target = {x, y}}));
  };
  EXPECT_EQ(line_to(0, 0), (CellSet{{0, 0}}));
  EXPECT_EQ(line_to(4, 2), (CellSet{{0, 0}, {1, 1}, {2, 1}, {3, 2}, {4, 2}}));
  EXPECT_EQ(line_to(-2, -4), (CellSet{{0, 0}, {-1, -1}, {-1, -2}, {-2, -3}, {-2, -4}}));
}

TEST(Prelude, ChanceIsEvenAndStaysInBounds) {
  struct Case {
    std::string place;
    std::string inside;  // Always true.
    std::string half;    // True half of the time.
  };
  const std::vector<Case> cases{
      {"vec2(rand_int(-1, 2), 0.0)", "pos.x >= -1.0 and pos.x <= 2.0", "pos.x == -1.0 or pos.x == 2.0"},
      {"vec2(rand_range(2.0, 4.0), rand_sign())", "pos.x >= 2.0 and pos.x <= 4.0", "pos.y > 0.0"},
      {"origin", "chance(1.0) and not chance(0.0)", "chance(0.5)"},
      {"origin", "pick(\"ab\") != pick(\"c\")", "pick(\"ab\") == pick(\"b\")"},
      {"in_circle(origin, 10.0)", "length(pos) < 10.001", "length(pos) < 7.071"},
      {"in_cone(origin, vec2(10.0, 0.0), 1.0)", "abs(angle_to(origin, pos)) < 0.501", "length(pos) < 7.071"},
      {"in_rect(vec2(1.0, 2.0), vec2(3.0, 8.0))", "abs(pos.x - 2.0) <= 1.0 and abs(pos.y - 5.0) <= 3.0",
       "pos.y < 5.0"},
      {"on_rect(origin, vec2(2.0, 6.0))", "pos.x == 0.0 or pos.x == 2.0 or pos.y == 0.0 or pos.y == 6.0",
       "abs(pos.y - 3.0) < 2.0"},
      {"on_line(origin, vec2(4.0, 8.0))", "pos.y == 2.0 * pos.x", "pos.x < 2.0"},
  };
  const auto share = [](const std::string& place, const std::string& condition) {
    double sum = 0;
    for (const sim::Event& signal : probe("4000", place, "if " + condition + " do 1 else 0 end"))
      sum += signal.value;
    return sum / 4000;
  };
  for (const Case& test : cases) {
    EXPECT_EQ(share(test.place, test.inside), 1) << test.inside;
    EXPECT_NEAR(share(test.place, test.half), 0.5, 0.03) << test.half;
  }
}

TEST(Prelude, KnowsTheAreaAndTheWalls) {
  const auto along_row = [](const std::string& condition, const sim::Play& play, const Terrain& terrain) {
    std::string flags(5, '?');
    for (const sim::Event& signal :
         probe("5", "vec2(index, 1.0)", "if " + condition + " do 1 else 0 end", play, terrain)) {
      flags.at(static_cast<size_t>(signal.position.x)) = signal.value == 1 ? '1' : '0';
    }
    return flags;
  };
  const std::vector<Cell> area{{1, 1}, {2, 1}, {3, 1}, {2, 0}, {2, 2}};
  EXPECT_EQ(along_row("on_border(pos)", {.area = area}, {}), "01010");
  const std::array<uint8_t, 10> walls{0, 0, 0, 0, 0, 0, 0, 0, 1, 0};
  EXPECT_EQ(along_row("clear_line(origin, pos)", {.origin = {0, 1}}, {{walls.data(), 5, 2, 1, 5}}), "11100");
}

}  // namespace
}  // namespace mote
