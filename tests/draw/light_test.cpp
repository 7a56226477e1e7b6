#include <cmath>

#include "base/random.h"
#include "draw/game.h"

namespace mote::testing_support {
namespace {

std::string lamp(const std::string& color, const std::string& radius, const std::string& more = "",
                 const std::string& count = "1") {
  return spawning("light.color = " + color + "\nlight.radius = " + radius + "\n" + more, count);
}

mote_draw_options with_light(mote_lighting light) {
  mote_draw_options options = kEverything;
  options.light = light;
  return options;
}

Sheet<std::array<float, 3>> light_of(const Game& game, mote_rect area,
                                     const mote_draw_options& options = kEverything) {
  Sheet<std::array<float, 3>> lights(area.width, area.height, {9, 9, 9});
  game.check(mote_draw_light(game.world, area, &options, lights.all[0].data()));
  return lights;
}

// `#` is a wall, `?` floor that is not seen, and `@` where the light is.
struct Room {
  explicit Room(const std::vector<std::string>& rows, bool open_corners = false, const std::string& more = "")
      : walls(static_cast<int32_t>(rows[0].size()), static_cast<int32_t>(rows.size()), 0), sight(walls) {
    mote_vec2 origin{};
    for (int32_t y = 0; y < walls.height; ++y) {
      for (int32_t x = 0; x < walls.width; ++x) {
        const char mark = rows[static_cast<size_t>(y)][static_cast<size_t>(x)];
        walls.at(x, y) = mark == '#' ? 1 : 0;
        sight.at(x, y) = mark == '?' ? 0 : 1;
        if (mark == '@') origin = {static_cast<float>(x), static_cast<float>(y)};
      }
    }
    mote_grid grid{sizeof grid, sight.all.data(), walls.width, walls.height};
    game.check(mote_set_sight(game.world, &grid));
    grid.first = walls.all.data();
    grid.open_corners = open_corners;
    game.check(mote_set_walls(game.world, &grid));
    game.start(lamp(":white", "20", more), origin);
    game.step();
  }

  // `+` for each cell that has light.
  std::vector<std::string> lit() const {
    auto lights = light_of(game, {0, 0, walls.width, walls.height});
    std::vector<std::string> rows(static_cast<size_t>(walls.height));
    for (size_t i = 0; i < lights.all.size(); ++i)
      rows[i / static_cast<size_t>(walls.width)] += lights.all[i][0] > 0 ? '+' : ' ';
    return rows;
  }

  Sheet<uint8_t> walls;
  Sheet<uint8_t> sight;
  Game game;
};

using Rows = std::vector<std::string>;

TEST(Light, FallsOffToNothingAtItsRadiusAndAddsUp) {
  Game game;
  game.start(lamp("0xff800080", "4", "", "2"));
  game.step();
  auto lights = light_of(game, {-5, -5, 11, 11});
  EXPECT_NEAR(lights.at(5, 5)[0], 1, 0.01);
  EXPECT_NEAR(lights.at(5, 5)[1], 0.5, 0.01);
  EXPECT_EQ(lights.at(5, 5)[2], 0);
  for (int32_t far = 1; far <= 4; ++far) {
    EXPECT_LT(lights.at(5 + far, 5)[0], lights.at(4 + far, 5)[0]);
    EXPECT_EQ(lights.at(5 + far, 5), lights.at(5, 5 - far));
  }
  EXPECT_EQ(lights.at(9, 5)[0], 0);
  EXPECT_EQ(light_of(game, {0, 0, 1, 1}, with_light(MOTE_LIGHT_OFF)).all[0][0], 0);
}

TEST(Light, LightsTheFacesOfWallsAndDoesNotPassThem) {
  EXPECT_EQ(Room({"######.", "#.@.##.", "######."}).lit(), (Rows{"+++++  ", "+++++  ", "+++++  "}));
  EXPECT_EQ(Room({"@.#..."}).lit(), Rows{"+++   "});
  EXPECT_EQ(Room({"################", "@...............", "################"}).lit(),
            Rows(3, std::string(16, '+')));
  EXPECT_EQ(Room({"@#.", "#..", "..."}).lit(), (Rows{"++ ", "+  ", "   "}));
  EXPECT_EQ(Room({"@#.", "#..", "..."}, true).lit()[2][2], '+');
  EXPECT_EQ(Room({"@#.."}, false, "pos.x = 1\nwalls = :ignore").lit(), Rows{" +  "});
  EXPECT_EQ(Room({"@#.."}, false, "pos.x = 1").lit(), Rows{"    "});
}

TEST(Light, ShowsOnlyWhereThePlayerSees) {
  EXPECT_EQ(Room({"@?..#"}).lit(), Rows{"+ +++"});
  // From out of sight too, but not on the far face of a wall that is seen.
  EXPECT_EQ(Room({"@#??."}, false, "pos.x = 3").lit(), Rows{"    +"});
  EXPECT_EQ(Room({"@..."}, false, "visible = false").lit(), Rows{"    "});
}

TEST(Light, NeverLeavesTheFloorThatItsSourceCanWalkTo) {
  constexpr int32_t kWide = 25;
  for (uint32_t seed = 0; seed < 40; ++seed) {
    Rows rows(kWide);
    for (uint32_t i = 0; i < kWide * kWide; ++i)
      rows[i / kWide] += derive(seed, i) % 100 < 20 + seed ? '#' : '.';
    rows[12][12] = '@';
    const Rows lit = Room(rows).lit();
    for (std::vector<std::pair<size_t, size_t>> open{{12, 12}}; !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      if (x >= kWide || y >= kWide || rows[y][x] == '#' || rows[y][x] == 'w') continue;
      rows[y][x] = 'w';
      open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
    }
    for (size_t i = 0; i < size_t{kWide} * kWide; ++i)
      ASSERT_FALSE(rows[i / kWide][i % kWide] == '.' && lit[i / kWide][i % kWide] == '+') << seed << " " << i;
  }
}

TEST(Light, IsTheSameWhereverTheAreaIsCut) {
  Game game;
  game.start(lamp("rgb(rand() * 255, 200, 90)", "rand_range(1, 40)", "pos = vec2(rand() * 300, rand() * 200)",
                  "25"));
  game.step();
  auto whole = light_of(game, {-20, -20, 300, 200});
  auto part = light_of(game, {33, 41, 150, 90});
  EXPECT_GT(std::ranges::count_if(part.all, [](auto light) { return light[1] > 0; }), 2000);
  for (int32_t y = 0; y < part.height; ++y) {
    for (int32_t x = 0; x < part.width; ++x)
      ASSERT_EQ(part.at(x, y), whole.at(x + 53, y + 61)) << x << "," << y;
  }
}

TEST(Light, IsTheSameOnEveryInstructionSetAndFromAnyCamera) {
  Sheet<uint8_t> walls(45, 30, 0);
  for (uint32_t i = 0; i < walls.all.size(); ++i) walls.all[i] = derive(3, i) % 9 == 0 ? 1 : 0;
  const mote_grid grid{sizeof grid, walls.all.data(), walls.width, walls.height};
  std::vector<mote_tile> first;
  for (size_t set = 0; const char* isa = mote_instruction_set_at(set); ++set) {
    Game game({.instruction_set = isa});
    game.check(mote_set_walls(game.world, &grid));
    game.start(lamp("rgb(rand() * 255, 200, 90)", "rand_range(1, 14)", "pos = vec2(rand() * 45, rand() * 30)",
                    "12"));
    game.step();
    auto whole = game.cells(45, 30);
    if (set == 0) first = whole.all;
    EXPECT_LT(std::ranges::count(whole.all, kFloor), 1000);
    EXPECT_EQ(whole.all, first) << isa;
    Sheet part(19, 11, kFloor);
    game.draw(part, kEverything, {13, 7});
    for (int32_t i = 0; i < 19 * 11; ++i)
      ASSERT_EQ(part.at(i % 19, i / 19), whole.at(13 + i % 19, 7 + i / 19)) << isa;
  }
}

TEST(Light, BrightensADarkFloorAndACrowdKeepsItsHueAndItsGlyphs) {
  Game one;
  one.start(lamp("0xff8020", "5"));
  one.step();
  const mote_tile near = one.cells(2, 1).all[1];
  EXPECT_EQ(near.glyph, kFloor.glyph);
  EXPECT_GT(near.bg.r, 70);
  EXPECT_GT(near.fg.r - near.bg.r, kFloor.fg.r - kFloor.bg.r);
  EXPECT_EQ(one.cells(2, 1, with_light(MOTE_LIGHT_OFF)).all[1], kFloor);

  Game crowd;
  crowd.start(lamp("0xff8020", "5", "", "200"));
  crowd.step();
  const std::vector<mote_tile> tiles = crowd.cells(4, 1).all;
  EXPECT_GT(tiles[0].bg.r, tiles[0].bg.b + 100);
  EXPECT_GT(tiles[0].bg.r, tiles[3].bg.r);
  EXPECT_GT(tiles[0].fg.r, tiles[0].bg.r + 30);
}

TEST(Light, ComesOnceInPassesOverStainsAndUnderFlames) {
  Game game;
  game.start(spawning("layer = -1\npos.x = 1\nbg = 0x400000") +
             lamp(":white", "5", "layer = 3\nglyph = \"^\"\nfg = 0x804000"));
  game.step();
  const auto whole = game.cells(4, 1).all;
  EXPECT_EQ(whole[0].fg, (mote_rgba{0x80, 0x40, 0, 255}));
  EXPECT_GT(whole[1].bg.g, 50);
  Sheet passes(4, 1, kFloor);
  for (const auto& options : {layers(INT32_MIN, -1), layers(0, 1), layers(2, INT32_MAX)})
    game.draw(passes, options);
  EXPECT_EQ(passes.all, whole);
  const auto only = game.cells(4, 1, with_light(MOTE_LIGHT_ONLY)).all;
  EXPECT_EQ(only[0].glyph, kFloor.glyph);
  EXPECT_EQ(only[2], whole[2]);
}

TEST(Light, IsListedAsAVeilAndTakesOnlyTheRoomThatIsLeft) {
  Game game({.listed_cells = 30});
  game.start(lamp("0xff8020", "5") + spawning("pos = vec2(19, 9)\nglyph = \"*\""), {5, 5});
  game.step();
  const auto listed = game.listed({0, 0, 20, 10});
  auto tiles = game.cells(20, 10);
  ASSERT_EQ(listed.size(), 30U);
  EXPECT_EQ(std::ranges::count_if(listed, [](const auto& touched) { return touched.tile.glyph == '*'; }), 1);
  for (const auto& [cell, tile] : listed) {
    if (tile.glyph != 0) continue;
    EXPECT_NEAR(tile.bg.r + kFloor.bg.r * (255 - tile.bg.a) / 255.0, tiles.at(cell.x, cell.y).bg.r, 1.5);
    EXPECT_NEAR(tile.fg.r + kFloor.fg.r * (255 - tile.fg.a) / 255.0, tiles.at(cell.x, cell.y).fg.r, 1.5);
  }
}

TEST(Light, IsAddedLastAmongPixels) {
  Game game;
  game.start(lamp("0xff8020", "3", "bg = 0x000040"), {3, 0});
  game.step();
  Sheet on_black(7, 1, mote_tile{' ', {}, {0, 0, 0, 255}});
  game.draw(on_black);
  EXPECT_EQ(game.pixels(28, 4, kEverything, {0, 0, 0, 255}, {4, 4}).at(9, 2), on_black.at(2, 0).bg);
  OwnedMesh mesh(30);
  mesh.screen = {7, 1};
  game.draw(mesh);
  ASSERT_EQ(mesh.run_count, 2U);
  EXPECT_EQ(mesh.runs[1].blend, MOTE_BLEND_ADD);
  EXPECT_EQ(mesh.runs[1].index_count, 5U * 6);

  Game smooth;
  smooth.start(in_pixels(lamp(":red", "40", "size = 0")), {50, 50});
  smooth.step();
  EXPECT_GT(smooth.pixels(100, 100).at(65, 50).r, 100);
  EXPECT_EQ(smooth.pixels(100, 100, with_light(MOTE_LIGHT_OFF)).at(65, 50).r, 0);
}

TEST(Light, KeepsWithinTheBudget) {
  Game game({.work = 2'000'000});
  const mote_instance hog = game.start(lamp(":white", "1e9", "", "2000"), {40, 25});
  game.start(spawning("glyph = \"*\""));
  game.step();
  EXPECT_EQ(game.cells(80, 50).at(0, 0).glyph, U'*');
  EXPECT_LE(game.last().work, 2'000'000U);
  EXPECT_GT(game.last().left_out, 1000U);
  EXPECT_EQ(game.last().instance, hog);
}

TEST(Cells, TintsAndBlendsWorkOnWhatIsBeneath) {
  constexpr mote_tile kGrey{'g', {200, 200, 200, 255}, {100, 100, 100, 255}};
  const std::vector<std::pair<std::string, mote_tile>> cases{
      {"look.tint = 0xff0000", {'g', {255, 0, 0, 255}, kGrey.bg}},
      {"look.tint = 0xff000080", {'g', {228, 100, 100, 255}, kGrey.bg}},
      {"bg = 0xff8000\nblend = :multiply", {'g', {200, 100, 0, 255}, {100, 50, 0, 255}}},
      {"bg = :black\nbg_mix = 0.5\nblend = :multiply", {'g', {100, 100, 100, 255}, {50, 50, 50, 255}}},
      {"glyph = \"x\"\nfg = 0x102030\nblend = :multiply", {'x', {16, 32, 48, 255}, kGrey.bg}},
      {"bg = 0xff8000\nblend = :screen", {'g', kGrey.fg, {255, 178, 100, 255}}},
      {"bg = 0x40000080\nblend = :premultiplied", {'g', kGrey.fg, {114, 50, 50, 255}}},
      {"bg = 0x40000000\nblend = :premultiplied", {'g', kGrey.fg, {164, 100, 100, 255}}},
  };
  for (const auto& [birth, expected] : cases) {
    Game game;
    game.start(spawning(birth));
    game.step();
    Sheet tiles(1, 1, kGrey);
    game.draw(tiles);
    EXPECT_EQ(tiles.all[0].glyph, expected.glyph) << birth;
    EXPECT_EQ(tiles.all[0].fg, expected.fg) << birth;
    EXPECT_EQ(tiles.all[0].bg, expected.bg) << birth;
  }
}

}  // namespace
}  // namespace mote::testing_support
