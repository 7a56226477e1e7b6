// One rule for a line of cells. tests/oracle tries it on random maps.
#include "sim/stage.h"

namespace mote::test {
namespace {

const char* const kShots = R"(
effect shot(pace = 0.5) do
  emitter do particle do
    speed = pace; walls = :stop; glyph = "*"
    once arrived do signal :impact end
  end end
end
effect sight do signal :clear, to_int(clear_line(origin, target)) end
effect line do
  emitter do
    count = line_size(origin, target)
    particle do pos = line_cell(origin, target, nth); lifetime = 1; walls = :ignore end
  end
end
)";

class Range {
 public:
  // `@` shoots at `X`. The layout lies `offset` into the map.
  explicit Range(const std::vector<std::string>& layout, Cell offset = {}, bool open_corners = false)
      : stage_(kShots), offset_(offset) {
    std::vector<std::string> rows(static_cast<size_t>(offset.y),
                                  std::string(static_cast<size_t>(offset.x) + layout[0].size(), '.'));
    for (const std::string& row : layout) {
      rows.push_back(std::string(static_cast<size_t>(offset.x), '.') + row);
      for (auto [mark, point] : {std::pair('@', &origin_), std::pair('X', &target_)}) {
        const size_t x = rows.back().find(mark);
        if (x != std::string::npos) *point = {static_cast<float>(x), static_cast<float>(rows.size() - 1)};
      }
    }
    stage_.set_map(rows);
    stage_.world.set_terrain({stage_.world.terrain().walls, {}, open_corners});
  }

  // The cell of each tick, within the layout.
  std::vector<Cell> flight(float pace = 0.5F) {
    const kernel::Parameter given{"pace", {.type = lang::TypeKind::Float, .real = pace}};
    stage_.play({.effect = "shot", .origin = origin_, .target = target_, .parameters = {&given, 1}});
    std::vector<Cell> cells;
    for (const Frame& frame : stage_.run())
      cells.push_back({frame.at(0).cell().x - offset_.x, frame.at(0).cell().y - offset_.y});
    stage_.tick();
    stage_.events();
    return cells;
  }
  Cells line() {
    stage_.play({.effect = "line", .origin = origin_, .target = target_});
    return cells_of(stage_.run());
  }
  bool clear() {
    stage_.play({.effect = "sight", .origin = origin_, .target = target_});
    stage_.run();
    return stage_.signalled().at(0) != 0;
  }

 private:
  Stage stage_;
  Cell offset_;
  Vec2 origin_;
  Vec2 target_;
};

TEST(Line, PassesAWallThatItsCellsMiss) {
  Range range({"@#..", "....", "...X"});
  EXPECT_TRUE(range.clear());
  EXPECT_EQ(range.flight().back(), (Cell{3, 2}));
}

TEST(Line, IsTheSameWhereverItLies) {
  const std::vector<std::string> layout{"@....", "#....", ".....", ".....", "....X"};
  const std::vector<std::string> slanted{"@........", "..#......", ".....#...", "........X"};
  for (const float pace : {0.3F, 1.0F, 1.5F, 2.5F}) {
    EXPECT_EQ(Range(layout, {1, 3}).flight(pace).back(), (Cell{4, 4}));
    for (const Cell offset : {Cell{1, 3}, Cell{7, 0}, Cell{333, 61}}) {
      EXPECT_EQ(Range(layout, offset).flight(pace), Range(layout).flight(pace));
      EXPECT_EQ(Range(slanted, offset).flight(pace), Range(slanted).flight(pace));
    }
  }
}

TEST(Line, ASlowFlightTakesJustTheCellsOfLineCell) {
  for (const size_t height : {2U, 3U, 4U, 6U, 12U}) {
    std::vector<std::string> layout(height, "........");
    layout.front()[7] = 'X';
    layout.back()[0] = '@';
    Range range(layout);
    Cells flown;
    for (const Cell cell : range.flight(0.2F)) flown.emplace(cell.x, cell.y);
    EXPECT_EQ(flown, range.line()) << height;
  }
}

TEST(Line, TakesWhicheverOfTwoEqualCellsIsFree) {
  EXPECT_EQ(Range({"@#.", "..X"}).flight(1).front(), (Cell{1, 1}));
  EXPECT_EQ(Range({"@..", ".#X"}).flight(1).front(), (Cell{1, 0}));
  Range both({"@#.", ".#X"});
  EXPECT_FALSE(both.clear());
  EXPECT_EQ(both.flight(9).back(), (Cell{0, 0}));
}

TEST(Line, PassesAClosedCornerOnlyIfTheHostSays) {
  const std::vector<std::string> layout{"@...", "..#.", ".#..", "...X"};
  EXPECT_FALSE(Range(layout).clear());
  EXPECT_EQ(Range(layout).flight().back(), (Cell{1, 1}));
  EXPECT_TRUE(Range(layout, {}, true).clear());
  EXPECT_EQ(Range(layout, {}, true).flight().back(), (Cell{3, 3}));
}

TEST(Line, FromFarOutsideStillMeetsTheMap) {
  Stage stage = Stage::playing(
      "signal :x, reach(vec2(-4e5, 1), vec2(4e5, 1)).x\nsignal :x, reach(vec2(4e5, 1), vec2(-3e9, 1)).x");
  stage.set_map({".....", "..#..", "....."});
  stage.run();
  EXPECT_EQ(stage.signalled(), (std::vector{1.49F, 2.51F}));
  EXPECT_LT(stage.world.counts().work, 2000U);
}

TEST(Line, StartsAfreshWhenTheTargetMoves) {
  Stage stage(kShots);
  stage.set_map(std::vector<std::string>(9, "........."));
  const sim::Handle shot = stage.play({.effect = "shot", .target = {8, 0}});
  stage.run(8);
  stage.world.move(shot, {}, {4, 6});
  const std::vector<Frame> frames = stage.run();
  for (const Frame& frame : frames) EXPECT_EQ(frame.at(0).cell().x, 4);
  EXPECT_EQ(frames.back().at(0).cell(), (Cell{4, 6}));
}

}  // namespace
}  // namespace mote::test
