#include <gtest/gtest.h>
#include <libtcod.h>

#include <memory>
#include <set>

#include "support/terminal_process.h"

extern "C" {
#include "show.h"
}

namespace {

using mote::testing_support::Emulator;
using mote::testing_support::TerminalProcess;

class Dungeon : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(start_game(&game)) << game.news; }
  void TearDown() override { end_game(&game); }

  void run_a_tick() {
    pass_time(&game, 1.0 / 30);
    paint_game(&game, {-1, -1}, console.get());
  }
  const TCOD_ConsoleTile& tile(mote_cell cell) const { return console->at(cell.x, cell.y); }
  bool is_revealed(mote_cell cell) const {
    return game.shown.squares[cell.y][cell.x].ground == game.truth.squares[cell.y][cell.x].ground;
  }

  Game game{};
  std::unique_ptr<TCOD_Console, void (*)(TCOD_Console*)> console{TCOD_console_new(MAP_WIDTH, SCREEN_HEIGHT),
                                                                 TCOD_console_delete};
};

TEST_F(Dungeon, ShowsEachCasualtyOnTheTickThatTheFlameReachesIt) {
  constexpr mote_cell kGoblin{16, 9};
  constexpr mote_cell kWall{20, 9};
  player_casts(&game, kGoblin);
  EXPECT_EQ(game.truth.squares[kGoblin.y][kGoblin.x].ground, BONES);
  EXPECT_EQ(game.truth.squares[kWall.y][kWall.x].ground, RUBBLE);
  run_a_tick();
  EXPECT_EQ(tile(kGoblin).ch, 'g');
  EXPECT_EQ(tile(kWall).ch, '%');

  std::set<int> ticks_with_news;
  std::set<size_t> revealed;
  for (int tick = 0; tick < 100 && is_watching(&game); ++tick) {
    run_a_tick();
    for (size_t i = 0; i < game.fireball.area_count; ++i) {
      const mote_cell cell = game.fireball.area[i];
      const bool white_hot = tile(cell).bg.r > 240 && tile(cell).bg.g > 215;
      const bool news = is_revealed(cell) && revealed.insert(i).second;
      if (news) ticks_with_news.insert(tick);
      // A cell flares as it is revealed, and never before.
      if (game.seen[cell.y][cell.x] && (news || !is_revealed(cell))) {
        EXPECT_EQ(white_hot, news) << cell.x << "," << cell.y << " at tick " << tick;
      }
    }
  }
  EXPECT_EQ(revealed.size(), game.fireball.area_count);
  EXPECT_GE(ticks_with_news.size(), 8U);
  for (int tick = 0; tick < 90; ++tick) run_a_tick();
  EXPECT_EQ(tile(kGoblin).ch, U'†');
  EXPECT_EQ(tile(kWall).ch, U'∴');
}

TEST_F(Dungeon, AFightOutOfSightCostsNoWaiting) {
  const int monsters = count_monsters(&game.shown);
  for (int turn = 0; turn < 3; ++turn) player_walks(&game, 0, 1);
  EXPECT_STREQ(game.news, "You hear a distant blast.");
  EXPECT_LT(count_monsters(&game.shown), monsters);
  EXPECT_EQ(count_monsters(&game.shown), count_monsters(&game.truth));
  EXPECT_FALSE(is_watching(&game));
}

// Cells whose background is far more red than blue.
int fiery_cells(const Emulator& screen) {
  int count = 0;
  for (int y = 0; y < 24; ++y) {
    for (int x = 0; x < 80; ++x)
      count += (screen.cell(x, y).bg >> 16) > (screen.cell(x, y).bg & 0xff) + 80 ? 1 : 0;
  }
  return count;
}

TEST(Curses, PlaysAnExplosionInTheRoom) {
  for (const char* terminal : {"TERM=xterm-256color", "TERM=xterm"}) {
    SCOPED_TRACE(terminal);
    TerminalProcess program({{MOTE_CURSES}, "", {terminal, "LC_ALL=C.UTF-8"}});
    const Emulator& screen = program.screen();
    ASSERT_TRUE(program.wait_for("Space plays explosion")) << screen.text();
    EXPECT_EQ(screen.cell(0, 0).glyph, U'#');
    EXPECT_EQ(screen.cell(22, 10).glyph, U'@');
    EXPECT_NE(screen.cell(1, 1).fg, screen.cell(1, 1).bg) << "the floor cannot be seen";
    EXPECT_EQ(fiery_cells(screen), 0);
    program.type(" ");
    EXPECT_TRUE(program.wait_until([&] { return fiery_cells(screen) > 20; }));
    EXPECT_TRUE(program.wait_until([&] { return fiery_cells(screen) == 0; }));
    program.type("\t");
    EXPECT_TRUE(program.wait_for_no("plays explosion."));
    program.type("q");
    EXPECT_EQ(program.wait_for_exit(), 0);
    EXPECT_TRUE(program.cooked());
  }
}

#ifndef MOTE_SANITIZED
TEST(Python, PlaysAnExplosionInTheTerminal) {
  TerminalProcess program(
      {{MOTE_PYTHON, "-B", MOTE_SOURCE_DIR "/hosts/python/example.py"}, "", {"MOTE_LIBRARY=" MOTE_LIBRARY}});
  EXPECT_TRUE(program.wait_until([&] { return fiery_cells(program.screen()) > 20; }))
      << program.screen().text();
  EXPECT_TRUE(program.wait_for("explosion took"));
  EXPECT_EQ(program.wait_for_exit(), 0);
}
#endif

}  // namespace
