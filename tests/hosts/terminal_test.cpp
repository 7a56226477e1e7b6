#include <gtest/gtest.h>
#include <mote/mote.h>

#include <clocale>

#include "support/terminal_process.h"

// curses.h defines macros such as `move` and `erase`.
extern "C" mote_result mote_curses_set_font(mote_world* world);

namespace {

using mote::testing_support::Emulator;
using mote::testing_support::TerminalProcess;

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

TEST(Curses, DrawsStandInsForWhatTheLocaleLacks) {
  mote_world* world = nullptr;
  ASSERT_EQ(mote_create(nullptr, &world), MOTE_OK);
  ASSERT_EQ(mote_curses_set_font(world), MOTE_OK);
  EXPECT_EQ(mote_stand_in(world, U'╱'), U'/');
  EXPECT_EQ(mote_stand_in(world, U'~'), U'~');
  ASSERT_NE(std::setlocale(LC_CTYPE, "C.UTF-8"), nullptr);
  EXPECT_EQ(mote_curses_set_font(world), MOTE_OK);
  EXPECT_EQ(mote_stand_in(world, U'╱'), U'╱');
  std::setlocale(LC_CTYPE, "C");
  mote_destroy(world);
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
