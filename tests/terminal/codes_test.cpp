// Screens to escape codes, checked on an emulator; and bytes to keys.
#include <gtest/gtest.h>

#include "base/random.h"
#include "support/emulator.h"
#include "terminal/input_parser.h"
#include "terminal/screen_writer.h"

namespace mote::tool {
namespace {

using testing_support::Emulator;

Screen screen_of(std::u32string_view row) {
  Screen screen(static_cast<int>(row.size()), 1);
  for (size_t x = 0; x < row.size(); ++x) screen.at(static_cast<int>(x), 0).glyph = row[x];
  return screen;
}

std::string codes_for(Tile tile, ColorDepth depth) { return ScreenWriter(depth).update(Screen(1, 1, tile)); }

TEST(ScreenWriter, WritesOnlyWhatChanged) {
  ScreenWriter writer;
  Screen screen(80, 24);
  writer.update(screen);
  EXPECT_EQ(writer.update(screen), "");
  screen.at(0, 0).fg = 0xff0000ff;  // Of a blank.
  EXPECT_EQ(writer.update(screen), "");
  screen.at(4, 2) = {U'a', 0x010203ff, kBlack};
  screen.at(5, 2) = {U'b', 0x010203ff, kBlack};
  EXPECT_EQ(writer.update(screen), "\x1b[3;5H\x1b[38;2;1;2;3mab");
}

TEST(ScreenWriter, RandomScreensWithWideGlyphsKeepEveryCellInItsColumn) {
  constexpr int kWidth = 9;
  constexpr int kHeight = 3;
  constexpr std::u32string_view kGlyphs = U" ab·█火水";
  ScreenWriter writer;
  Emulator emulator(kWidth, kHeight);
  Screen screen(kWidth, kHeight);
  uint32_t state = 1;
  const auto below = [&](size_t count) { return (state = derive(state, 0)) % static_cast<uint32_t>(count); };
  for (int frame = 0; frame < 500; ++frame) {
    for (int i = 0; i < 4; ++i) {
      const Tile tile{kGlyphs[below(kGlyphs.size())], rgba(below(2) * 200, 9, 9), rgba(5, below(2) * 99, 5)};
      screen.put(static_cast<int>(below(kWidth)), static_cast<int>(below(kHeight)), tile);
    }
    emulator.feed(writer.update(screen));
    for (int y = 0; y < kHeight; ++y) {
      for (int x = 0; x < kWidth; ++x) {
        const Tile tile = screen.at(x, y);
        const bool wide = tile.glyph == U'火' || tile.glyph == U'水';
        ASSERT_EQ(emulator.cell(x, y).glyph, wide && x == kWidth - 1 ? U'?' : tile.glyph) << emulator.text();
        ASSERT_EQ(emulator.cell(x, y).bg, tile.bg >> 8);
        ASSERT_TRUE(tile.glyph == U' ' || emulator.cell(x, y).fg == tile.fg >> 8);
        if (wide) ++x;
      }
    }
  }
}

TEST(ScreenWriter, GlyphsThatAreNoTextNeverReachTheTerminal) {
  Emulator emulator(8, 1);
  emulator.feed(ScreenWriter().update(screen_of(U"a\x1b\a\x9b\u202e\u0301\nz")));
  EXPECT_EQ(emulator.row(0), "a??????z");
}

TEST(ScreenWriter, FallsBackToFewerColors) {
  const Tile tile{U'x', 0xff0000ff, 0x080808ff};
  EXPECT_TRUE(codes_for(tile, ColorDepth::TrueColor).ends_with("\x1b[38;2;255;0;0m\x1b[48;2;8;8;8mx"));
  EXPECT_TRUE(codes_for(tile, ColorDepth::Indexed256).ends_with("\x1b[38;5;196m\x1b[48;5;232mx"));
  EXPECT_TRUE(codes_for(tile, ColorDepth::Basic16).ends_with("\x1b[91m\x1b[40mx"));
  EXPECT_TRUE(codes_for(tile, ColorDepth::None).ends_with("Hx"));
  EXPECT_TRUE(codes_for({U'#', 0x303030ff, kBlack}, ColorDepth::Basic16).ends_with("\x1b[90m\x1b[40m#"));
}

TEST(ScreenWriter, WithoutColorBackgroundsBecomeShades) {
  EXPECT_TRUE(codes_for({U' ', kWhite, 0xffff00ff}, ColorDepth::None).ends_with("█"));
  EXPECT_TRUE(codes_for({U' ', kWhite, 0x601000ff}, ColorDepth::None).ends_with("░"));
  EXPECT_TRUE(codes_for({U'▀', kBlack, kWhite}, ColorDepth::None).ends_with("▄"));
}

TEST(Screen, TextIsEscapedAndCutToFit) {
  Screen screen(12, 2);
  EXPECT_EQ(screen.write(0, 0, "a\x1b[m", kWhite, 12), 7);
  EXPECT_EQ(screen.write(0, 1, "火火火火", kWhite, 6), 5);
  Emulator emulator(12, 2);
  emulator.feed(ScreenWriter().update(screen));
  EXPECT_EQ(emulator.text(), "a\\x1b[m\n火火…\n");
}

TEST(InputParser, ReadsTheSameHoweverBytesAreSplit) {
  const std::string bytes =
      "q火\n\x1b[A\x1bOD\x1b[1;2C\x1b[6~\x1b[Z\x1b[[A\x1b[d\x1b[?1;2c\x1b[<0;300;5M\x1b[<34;2;3M\x1b[<0;1;"
      "1m\x1b[<65;1;1M\x1b[M\"!#";
  const std::vector<InputEvent> expected{
      {InputKind::Key, U'q'},
      {InputKind::Key, U'火'},
      {InputKind::Key, kKeyEnter},
      {InputKind::Key, kKeyUp},
      {InputKind::Key, kKeyLeft},
      {InputKind::Key, kKeyRight, true},
      {InputKind::Key, kKeyPageDown},
      {InputKind::Key, kKeyTab, true},
      {InputKind::Key, kKeyLeft, true},
      {InputKind::MouseDown, 0, false, MouseButton::Left, {299, 4}},
      {InputKind::MouseDrag, 0, false, MouseButton::Right, {1, 2}},
      {InputKind::MouseUp, 0, false, MouseButton::Left, {0, 0}},
      {InputKind::WheelDown, 0, false, MouseButton::Middle, {0, 0}},
      {InputKind::MouseDown, 0, false, MouseButton::Right, {0, 2}},
  };
  for (size_t piece = 1; piece <= bytes.size(); ++piece) {
    InputParser parser;
    std::vector<InputEvent> events;
    for (size_t at = 0; at < bytes.size(); at += piece) {
      for (const InputEvent& event : parser.feed(bytes.substr(at, piece))) events.push_back(event);
    }
    EXPECT_TRUE(events == expected) << "in pieces of " << piece;
  }
}

TEST(InputParser, ALoneEscapeCountsAfterSilence) {
  InputParser parser;
  EXPECT_TRUE(parser.feed("\x1b").empty());
  EXPECT_TRUE(parser.time_out() == std::vector<InputEvent>(1, {InputKind::Key, kKeyEscape}));
  parser.feed("\x1b[" + std::string(1000, '9'));
  EXPECT_FALSE(parser.waiting());
}

}  // namespace
}  // namespace mote::tool
