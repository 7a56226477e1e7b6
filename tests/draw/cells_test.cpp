#include "draw/cells.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "draw/draw_list.h"
#include "draw/playing.h"

namespace mote::draw {
namespace {

using testing_support::Playing;
using testing_support::spawning;

constexpr Tile kGround{U'.', {10, 20, 30}, {100, 100, 100}};

std::vector<Tile> cells_of(const Scene& scene, Rect area) {
  std::vector<Tile> tiles(static_cast<size_t>(area.width) * static_cast<size_t>(area.height), kGround);
  draw_cells(scene, buffer_of(tiles, area.width, {area.x, area.y}));
  return tiles;
}

std::u32string glyphs_of(const std::vector<Tile>& tiles) {
  std::u32string glyphs;
  for (const Tile& tile : tiles) glyphs += tile.glyph;
  return glyphs;
}

TEST(DrawList, CopiesTextAndCountsWhatDoesNotFit) {
  DrawList list(2, 5);
  std::string text = "hello";
  list.add({.kind = DrawKind::Text, .text = text});
  text = "later";
  list.add({.kind = DrawKind::Text, .text = "!"});
  list.add({.kind = DrawKind::Circle});
  list.add({.kind = DrawKind::Line});
  ASSERT_EQ(list.calls().size(), 2U);
  EXPECT_EQ(list.calls()[0].text, "hello");
  EXPECT_EQ(list.calls()[1].kind, DrawKind::Circle);
  EXPECT_EQ(list.dropped(), 2U);
  list.clear();
  list.add({.kind = DrawKind::Text, .text = text});
  EXPECT_EQ(list.calls()[0].text, "later");
}

TEST(Cells, EachFieldDoesItsPart) {
  const std::vector<std::pair<std::string, Tile>> cases{
      {"lifetime = 1", kGround},
      {"glyph = \"*\"\nfg = 0xff8000", {U'*', {255, 128, 0}, kGround.bg}},
      {"glyph = \" \"", {U' ', {255, 255, 255}, kGround.bg}},
      {"glyph = \"*\"\nfg = 0xff000080", {U'*', {178, 50, 50}, kGround.bg}},
      {"glyph = \"*\"\nfg = 0xff000000", kGround},
      {"glyph = \"*\"\nvisible = false", kGround},
      {"glyph = \"火\"", {U'火', {255, 255, 255}, kGround.bg}},
      {"bg = 0xffff00\nbg_mix = 0.8", {U'.', kGround.fg, {224, 224, 20}}},
      {"bg = 0xff000080", {U'.', kGround.fg, {178, 50, 50}}},
      {"bg = 0xff0000\nbg_mix = 7.0", {U'.', kGround.fg, {255, 0, 0}}},
      {"bg = 0xff0000\nbg_mix = -1.0", kGround},
      {"bg = 0xff0000\nbg_mix = sqrt(-1.0)", kGround},
      {"bg = 0xff2000\nblend = :add", {U'.', kGround.fg, {255, 132, 100}}},
  };
  for (const auto& [birth, expected] : cases) {
    const Playing playing(spawning(birth));
    EXPECT_TRUE(cells_of({.world = &playing.world}, {0, 0, 1, 1})[0] == expected) << birth;
  }
}

TEST(Cells, APixelParticleTintsItsCell) {
  const Playing playing("space = :pixels\n" + spawning("fg = 0xff000080"));
  EXPECT_TRUE(cells_of({.world = &playing.world}, {0, 0, 1, 1})[0] ==
              (Tile{U'.', kGround.fg, {178, 50, 50}}));
}

TEST(Cells, DoNotSkewAroundZero) {
  const Playing playing(spawning(
      "pos = vec2(curve([-0.6, -0.4, 0.6, 3e9], index / 3.0), 0.0)\nglyph = cycle(\"abcd\", index)", "4"));
  EXPECT_EQ(glyphs_of(cells_of({.world = &playing.world}, {-2, 0, 5, 1})), U".abc.");
  EXPECT_EQ(glyphs_of(cells_of({.world = &playing.world}, {0, 0, 3, 1})), U"bc.");
}

// Each body takes another of the specialised loops; Batch::drawn, through the digest, is the judge of what
// shows.
TEST(Cells, EveryLayoutAndLoopAgrees) {
  constexpr int32_t kSide = 30;
  constexpr size_t kCells = size_t{kSide} * kSide;
  std::vector<uint8_t> walls(kCells);
  std::vector<uint8_t> sight(kCells);
  for (size_t i = 0; i < kCells; ++i) {
    walls[i] = i % 7 == 0 ? 1 : 0;
    sight[i] = i % 5 == 0 ? 0 : 1;
  }
  const Grid wall_grid{walls.data(), kSide, kSide, 1, kSide};
  for (const Terrain& terrain :
       {Terrain{}, Terrain{wall_grid}, Terrain{wall_grid, {sight.data(), kSide, kSide, 1, kSide}},
        // Smaller than the area, with other strides, and inverted.
        Terrain{{walls.data(), 11, 20, 2, 23, nullptr, true}, {sight.data(), 25, 9, 3, 80}}}) {
    for (const std::string birth :
         {"glyph = pick(\"ab·\")", "glyph = \"x\"\nwalls = :ignore\nsight = :any",
          "glyph = \"x\"\nsight = :unseen", "glyph = \"x\"\nvisible = chance(0.5)",
          "glyph = \"x\"\nwalls = pick([:hide, :ignore])\nsight = pick([:seen, :unseen, :any])",
          "bg = :red\nbg_mix = rand_range(0.2, 1.0)",
          "glyph = \"x\"\nbg = :red\nblend = if chance(0.5) do :add else :alpha end"}) {
      SCOPED_TRACE(birth);
      const Playing playing(spawning("pos = vec2(index % 30, index / 30)\n" + birth, "900"), {}, terrain);
      const Scene scene{.world = &playing.world};
      const std::vector<Tile> tiles = cells_of(scene, {0, 0, kSide, kSide});
      const auto changed = std::ranges::count_if(tiles, [](const Tile& tile) { return tile != kGround; });
      EXPECT_EQ(changed, playing.world.digest().drawn);

      // Separate planes with no alpha, a column wider on the left, and upside down.
      constexpr ptrdiff_t kWide = kSide + 1;
      std::vector<char32_t> glyphs(kWide * kSide, kGround.glyph);
      std::vector<std::array<uint8_t, 3>> fg(glyphs.size(), {10, 20, 30});
      std::vector<std::array<uint8_t, 3>> bg(glyphs.size(), {100, 100, 100});
      const auto plane = [](auto& values) {
        constexpr auto kStride = static_cast<ptrdiff_t>(sizeof values[0]);
        return Plane{reinterpret_cast<uint8_t*>(&values[kWide * (kSide - 1)]), kStride, -kWide * kStride};
      };
      TouchedCells touched(kCells);
      draw_cells(scene, {kWide, kSide, plane(glyphs), plane(fg), plane(bg), false, {-1, 0}}, &touched);
      EXPECT_EQ(std::ssize(touched.cells()), changed);
      for (const auto& [cell, tile] : touched.cells()) {
        const auto place = static_cast<size_t>((kSide - 1 - cell.y) * kWide + cell.x + 1);
        ASSERT_TRUE(tile == tiles[static_cast<size_t>(cell.y) * kSide + static_cast<size_t>(cell.x)]);
        ASSERT_EQ(glyphs[place], tile.glyph);
        ASSERT_EQ(std::memcmp(bg[place].data(), &tile.bg, 3), 0);
      }
    }
  }
}

TEST(Cells, AListHoldsEachCellOnceOverBlack) {
  const Playing playing(spawning("pos = vec2(index % 3, 0.0)\nbg = 0xff000080", "6"));
  TouchedCells touched(2);
  for (uint64_t frame = 1; frame <= 2; ++frame) {
    list_cells({.world = &playing.world}, {-5, -5, 10, 10}, touched);
    ASSERT_EQ(touched.cells().size(), 2U);
    EXPECT_EQ(touched.cells()[1].cell, (Cell{1, 0}));
    EXPECT_TRUE(touched.cells()[1].tile == (Tile{0, {0, 0, 0, 0}, {192, 0, 0, 192}}));
    EXPECT_EQ(touched.dropped(), 2 * frame);
  }
}

TEST(Cells, AScriptDrawsOneUnitToACell) {
  const std::array<DrawCall, 2> calls{
      {{DrawKind::Rectangle, 0x0000ffff, {11, 0, 2, 1}}, {DrawKind::Text, kWhite, {12, 0, 20}, "a\a\nbcd"}}};
  const std::vector<Tile> tiles = cells_of({calls}, {10, 0, 4, 2});
  EXPECT_EQ(glyphs_of(tiles), U"..a\xfffd..bc");
  for (size_t i = 0; i < tiles.size(); ++i) EXPECT_EQ(tiles[i].bg.b, i == 1 || i == 2 ? 255 : 100) << i;
}

TEST(Cells, ParticlesFollowAScriptsCameraAndStayUnderItsPanels) {
  const Playing playing(spawning("pos = vec2(100 + index, 0.0)\nglyph = \"*\"", "2"));
  const std::array<DrawCall, 3> calls{{{DrawKind::CameraBegin, kWhite, {1, 0, 100, 0, 0, 1}},
                                       {DrawKind::CameraEnd},
                                       {DrawKind::Glyph, kWhite, {2, 0, 1}, "H"}}};
  EXPECT_EQ(glyphs_of(cells_of({calls, &playing.world}, {0, 0, 4, 1})), U".*H.");
}

}  // namespace
}  // namespace mote::draw
