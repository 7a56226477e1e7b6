// `mote text`, on a terminal emulator.
#include <gtest/gtest.h>

#include <csignal>
#include <memory>

#include "support/terminal_process.h"
#include "support/tool.h"

namespace mote::testing_support {
namespace {

// Covers each cell of the text with a red `%`.
constexpr const char* kCover = R"(effect cover(ticks = 2) do
  emitter do
    count = text_size()
    particle do
      lifetime = ticks
      pos = text_cell(index)
      glyph = "%"
      fg = 0xff0000
    end
  end
end
)";

class Text : public testing::Test {
 protected:
  Text() { folder.write("cover.mote", kCover); }

  void TearDown() override {
    if (HasFailure() && terminal) std::printf("%s", screen().text().c_str());
  }

  void start(const std::string& line, int columns = 20, int rows = 8) {
    const Command command{{"sh", "-c", "mote=" MOTE_TOOL "; " + line}, folder.path()};
    terminal = std::make_unique<TerminalProcess>(command, columns, rows);
  }
  // Through a pipe, and then a prompt.
  void play(const std::string& text) {
    folder.write("in.txt", text);
    start("cat in.txt | $mote text cover.mote && printf '$'");
    EXPECT_EQ(terminal->wait_for_exit(), 0);
    expect_restored();
  }
  void hold(const std::string& text) {
    folder.write("in.txt", text);
    start("echo before; exec $mote text cover.mote in.txt --set ticks=9999");
    ASSERT_TRUE(terminal->wait_for("%"));
  }

  const Emulator& screen() const { return terminal->screen(); }
  std::string shown() const { return screen().text().substr(0, screen().text().find_last_not_of('\n') + 1); }
  void expect_restored() const {
    EXPECT_TRUE(screen().modes() == Emulator::Modes{});
    EXPECT_TRUE(terminal->cooked());
    EXPECT_FALSE(holds(terminal->output(), "[?1049"));
  }

  TempFolder folder;
  std::unique_ptr<TerminalProcess> terminal;
};

TEST_F(Text, PlaysInPlaceAndAnInterruptLeavesTheTextWhole) {
  for (const int signal : {SIGINT, SIGTERM}) {
    hold("one two\n\n  火 three\n");
    EXPECT_TRUE(terminal->wait_until([&] { return shown() == "before\n%%% %%%\n\n  %  %%%%%"; }));
    EXPECT_EQ(screen().cell(0, 1).fg, 0xff0000U);
    signal == SIGINT ? terminal->type("\x03") : terminal->send_signal(signal);
    EXPECT_EQ(terminal->wait_for_exit(), 128 + signal);
    EXPECT_EQ(shown(), "before\none two\n\n  火 three");
    expect_restored();
  }
}

TEST_F(Text, AResizeLeavesTheTextWhole) {
  hold("a line that is longer than the screen\nand another\n");
  terminal->resize(40, 8);
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_EQ(shown(), "before\na line that is longer than the screen\nand another");
  expect_restored();
}

TEST_F(Text, EndsAsCatWould) {
  std::string tall;
  for (int line = 0; line < 30; ++line) tall += "line " + std::to_string(line) + "\n";
  const std::vector<std::string> texts{
      "\x1b[1;31mred\x1b[0m \x1b[38;5;208mo\x1b[48;2;1;2;3mx\x1b[39m \x1b[m \x1b[7;94mr\x1b[27mb\x1b[0m\n",
      "火e\u0301\tt\n\ta\tb\tc\n",
      "exactly twenty cells\nnext\n",
      "nineteen cells wide火 wraps\n",
      "no newline",
      "dos\r\nlines\r\n",
      "\n\n",
      "",
      tall,
      std::string(333, 'w') + "\n"};
  for (const std::string& text : texts) {
    play(text);
    Emulator expected(20, 8);
    for (const std::string& line : split(text + "$", '\n'))
      expected.feed(line.ends_with('$') ? line : line + "\r\n");
    ASSERT_EQ(screen().text(), expected.text());
    for (int i = 0; i < 20 * 8; ++i) {
      const ShownCell cell = screen().cell(i % 20, i / 20);
      const ShownCell wanted = expected.cell(i % 20, i / 20);
      if (cell.glyph == 0) continue;
      ASSERT_TRUE(cell.fg == wanted.fg && cell.bg == wanted.bg &&
                  cell.default_colors == wanted.default_colors)
          << text << i;
    }
    EXPECT_EQ(holds(terminal->output(), "%"), text.find_first_not_of('\n') != std::string::npos) << text;
  }
}

TEST_F(Text, WhatScrollsAwayIsPrintedOnce) {
  std::string tall;
  for (int line = 0; line < 30; ++line) tall += "line " + std::to_string(line) + "\n";
  play(tall);
  Emulator high(20, 40);
  high.feed(terminal->output());
  EXPECT_EQ(high.text().substr(0, tall.size() + 1), tall + "$");
}

TEST_F(Text, ObeysNoOtherControlCode) {
  play(
      "a\x1b[2J\x1b[5;5Hb\x1b]0;title\x07"
      "c\x1b[?1049h\x1b"
      "cd\x1b(0\x1bPq\x1b\\e\x1b[>4;2m\n\x07\x08\xff\xc2\x9b\n\x1b]0;open\nf\n");
  EXPECT_EQ(shown(), "abcde\n\\x07\\x08\\xff\\u{9b}\n\nf\n$");
  for (const char* code : {"[2J", "title", "\x07", "\x08", "\033c", "\x1b(", "\x1bP", "[>4"})
    EXPECT_FALSE(holds(terminal->output(), code)) << code;
}

TEST_F(Text, KeepsWhatWasOnTheLineAndWhatIsTypedMeanwhile) {
  folder.write("in.txt", "text\n");
  start("printf open; $mote text cover.mote in.txt --set ticks=20; read word; echo got $word");
  ASSERT_TRUE(terminal->wait_for("%"));
  terminal->type("ahead\n");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_TRUE(shown().starts_with("open\ntext\n") && shown().ends_with("got ahead"));
}

TEST_F(Text, ADumbTerminalGetsNoMotion) {
  folder.write("in.txt", "text\n");
  start("TERM=dumb $mote text cover.mote in.txt");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_EQ(terminal->output(), "text\r\n");
}

TEST_F(Text, APipeOrAFileGetsTheBytesUnchanged) {
  const std::string bytes = std::string("\xef\xbb\xbf\x1b[2Ja\r\n\xff\t") + '\0' + std::string(100000, 'z');
  folder.write("in.txt", bytes);
  EXPECT_EQ(run_tool(folder, "text cover.mote in.txt").out, bytes);
  EXPECT_EQ(run_process({{"sh", "-c", MOTE_TOOL " text cover.mote - < in.txt"}, folder.path()}).out, bytes);
  for (const char* words :
       {"cover.mote gone.txt", "cover.mote .", "cover.mote:no in.txt", "cover.mote in.txt --set a=1"}) {
    const Outcome outcome = run_tool(folder, std::string("text ") + words);
    EXPECT_EQ(outcome.status, 1) << words;
    EXPECT_EQ(outcome.out, "") << words;
  }
}

TEST_F(Text, TheLibrarysDecryptEndsOnTheText) {
  start("printf 'top secret\\nplans\\n' | $mote text decrypt");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_EQ(shown(), "top secret\nplans");
  EXPECT_TRUE(holds(terminal->output(), "[?2026h"));
  expect_restored();
}

}  // namespace
}  // namespace mote::testing_support
