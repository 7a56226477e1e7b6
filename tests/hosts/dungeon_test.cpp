#include <gtest/gtest.h>
#include <libtcod.h>

#include <memory>
#include <set>

extern "C" {
#include "font.h"
#include "show.h"
}

namespace {

constexpr mote_cell kGoblin{16, 9};

class Dungeon : public testing::Test {
 protected:
  static const TCOD_Tileset* font() {
    static const std::unique_ptr<TCOD_Tileset, void (*)(TCOD_Tileset*)> loaded{
        load_code_page_437(DUNGEON_FONT), TCOD_tileset_delete};
    return loaded.get();
  }

  void SetUp() override {
    ASSERT_NE(font(), nullptr) << TCOD_get_error();
    ASSERT_TRUE(start_game(&game, font())) << game.news;
  }
  void TearDown() override { end_game(&game); }

  void run_ticks(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) pass_time(&game, 1.0 / 30);
    paint_game(&game, {-1, -1}, console.get());
  }
  const TCOD_ConsoleTile& tile(mote_cell cell) const { return console->at(cell.x, cell.y); }
  Square& shown(mote_cell cell) { return game.shown.squares[cell.y][cell.x]; }
  Square& truth(mote_cell cell) { return game.truth.squares[cell.y][cell.x]; }
  bool is_bloody(mote_cell cell) const { return tile(cell).bg.r > 2 * tile(cell).bg.g + 20; }

  void leave_only(mote_cell goblin) {
    for (auto& row : game.truth.squares) {
      for (Square& square : row) square.creature = is_monster(square.creature) ? '\0' : square.creature;
    }
    truth(goblin).creature = GOBLIN;
    game.shown = game.truth;
  }

  std::set<std::pair<int, int>> cells_of(mote_instance instance) {
    const mote_draw_options options{.size = sizeof options, .instance = instance, .light = MOTE_LIGHT_OFF};
    const mote_touched_cell* cells = nullptr;
    size_t count = 0;
    EXPECT_EQ(mote_list_cells_with(game.effects, {0, 0, MAP_WIDTH, MAP_HEIGHT}, &options, &cells, &count),
              MOTE_OK);
    std::set<std::pair<int, int>> places;
    for (size_t i = 0; i < count; ++i) places.emplace(cells[i].cell.x, cells[i].cell.y);
    return places;
  }

  Game game{};
  std::unique_ptr<TCOD_Console, void (*)(TCOD_Console*)> console{TCOD_console_new(MAP_WIDTH, SCREEN_HEIGHT),
                                                                 TCOD_console_delete};
};

TEST_F(Dungeon, ShowsEachCasualtyOnTheTickThatTheFlameReachesIt) {
  constexpr mote_cell kWall{20, 9};
  player_casts(&game, kGoblin);
  EXPECT_EQ(truth(kGoblin).creature, 0);
  EXPECT_EQ(truth(kWall).ground, RUBBLE);
  run_ticks();
  EXPECT_EQ(tile(kGoblin).ch, 'g');
  EXPECT_EQ(tile(kWall).ch, U'▒');

  std::set<int> ticks_with_news;
  std::set<size_t> revealed;
  for (int tick = 0; tick < 100 && is_watching(&game); ++tick) {
    run_ticks();
    for (size_t i = 0; i < game.shot.area_count; ++i) {
      const mote_cell cell = game.shot.area[i];
      const bool is_revealed = shown(cell).ground == truth(cell).ground;
      const bool white_hot = tile(cell).bg.r > 240 && tile(cell).bg.g > 215 && tile(cell).bg.b > 160;
      const bool news = is_revealed && revealed.insert(i).second;
      if (news) ticks_with_news.insert(tick);
      // A cell flares as it is revealed, and never before.
      if (game.seen[cell.y][cell.x] && (news || !is_revealed)) {
        EXPECT_EQ(white_hot, news) << cell.x << "," << cell.y << " at tick " << tick;
      }
    }
  }
  EXPECT_EQ(revealed.size(), game.shot.area_count);
  EXPECT_GE(ticks_with_news.size(), 8U);
  run_ticks(90);
  EXPECT_TRUE(is_bloody(kGoblin));
  EXPECT_EQ(tile(kWall).ch, ':');
}

TEST_F(Dungeon, FlamesStayInTheAreaThatBurnt) {
  player_casts(&game, kGoblin);
  std::set<std::pair<int, int>> outside;
  for (int tick = 0; tick < 100 && is_watching(&game); ++tick) {
    run_ticks();
    if (game.flames != 0) outside.merge(cells_of(game.flames));
  }
  EXPECT_GT(outside.size(), 40U);
  for (size_t i = 0; i < game.shot.area_count; ++i) outside.erase({game.shot.area[i].x, game.shot.area[i].y});
  EXPECT_EQ(outside.size(), 0U);
}

TEST_F(Dungeon, AFireballTakesEachCellOfTheLineOfFire) {
  player_casts(&game, {17, 12});
  ASSERT_EQ(game.shot.path_count, 12U);
  for (size_t i = 0; i + 1 < game.shot.path_count; ++i) {
    run_ticks();
    EXPECT_EQ(tile(game.shot.path[i]).ch, mote_stand_in(game.effects, U'●')) << i;
  }
}

TEST_F(Dungeon, AnArrowPassesAPillarOnTheGamesLineAndTheMonsterDissolves) {
  constexpr mote_cell kBehindThePillar{15, 4};
  leave_only(kBehindThePillar);
  player_shoots(&game, kBehindThePillar);
  ASSERT_EQ(truth(kBehindThePillar).creature, 0);
  std::set<std::pair<int, int>> touched;
  for (int tick = 0; tick < 100 && is_watching(&game); ++tick) {
    EXPECT_EQ(shown(kBehindThePillar).creature, GOBLIN);
    const mote_instance arrow = game.missile;
    run_ticks();
    touched.merge(cells_of(arrow));
  }
  ASSERT_FALSE(is_watching(&game));
  EXPECT_TRUE(touched.contains({12, 6}));
  EXPECT_FALSE(touched.contains({12, 5})) << "it touched the pillar";

  // The game draws it no more, so what is seen of it now is the effect's.
  EXPECT_EQ(shown(kBehindThePillar).creature, 0);
  EXPECT_EQ(tile(kBehindThePillar).ch, 'g');
  std::set<int> glyphs;
  for (int tick = 0; tick < 150; ++tick) {
    run_ticks();
    glyphs.insert(tile(kBehindThePillar).ch);
  }
  EXPECT_GE(glyphs.size(), 3U);
  EXPECT_NE(tile(kBehindThePillar).ch, 'g');
}

TEST_F(Dungeon, ThePlayerStandsOnAStain) {
  const mote_cell next{game.truth.player.x + 1, game.truth.player.y};
  leave_only(next);
  player_shoots(&game, next);
  run_ticks(200);
  EXPECT_TRUE(tile(next).ch == U'≈' || tile(next).ch == '%');
  player_walks(&game, 1, 0);
  run_ticks();
  EXPECT_EQ(tile(next).ch, '@');
  EXPECT_EQ(tile(next).fg.g, 255);
  EXPECT_TRUE(is_bloody(next));
}

TEST_F(Dungeon, FireLightsTheFloorAndThePillarsButNotWhatIsUnseen) {
  constexpr mote_cell kFloor{10, 8};
  constexpr mote_cell kPillar{12, 5};
  constexpr mote_cell kUnseen{23, 8};
  run_ticks();
  ASSERT_FALSE(game.seen[kUnseen.y][kUnseen.x]);
  const int floor = tile(kFloor).bg.r;
  const int pillar = tile(kPillar).bg.r;
  const int unseen = tile(kUnseen).bg.r;
  player_casts(&game, {13, 9});
  run_ticks(5);
  EXPECT_GT(tile(kFloor).bg.r, floor + 20);
  run_ticks(10);
  EXPECT_GT(tile(kPillar).bg.r, pillar + 20);
  EXPECT_EQ(tile(kUnseen).bg.r, unseen);
}

TEST_F(Dungeon, DrawsOnlyCodePage437) {
  const std::set<int> page(std::begin(TCOD_CHARMAP_CP437), std::end(TCOD_CHARMAP_CP437));
  EXPECT_EQ(mote_stand_in(game.effects, U'╱'), U'/');
  std::set<int> drawn;
  for (const auto attack : {player_shoots, player_casts}) {
    attack(&game, {17, 7});
    for (int tick = 0; tick < 80; ++tick) {
      run_ticks();
      for (const TCOD_ConsoleTile& cell : *console) drawn.insert(cell.ch);
    }
  }
  EXPECT_TRUE(drawn.contains(U'☼'));
  for (const int glyph : drawn) EXPECT_TRUE(page.contains(glyph)) << glyph;
}

TEST_F(Dungeon, AFightOutOfSightCostsNoWaiting) {
  const int monsters = count_monsters(&game.shown);
  for (int turn = 0; turn < 3; ++turn) player_walks(&game, 0, 1);
  EXPECT_STREQ(game.news, "You hear a distant blast.");
  EXPECT_LT(count_monsters(&game.shown), monsters);
  EXPECT_EQ(count_monsters(&game.shown), count_monsters(&game.truth));
  EXPECT_FALSE(is_watching(&game));
}

}  // namespace
