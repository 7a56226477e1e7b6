// `mote render` as a job on a terminal: its progress, and the signals that it may get.
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>

#include "support/terminal_process.h"
#include "support/tool.h"

namespace mote::testing_support {
namespace {

class RenderJob : public testing::Test {
 protected:
  RenderJob() { folder.write("loop.mote", "def on_tick(dt :: float) do end\n"); }

  // It runs until it is ended.
  static std::string job() {
    return MOTE_TOOL " render loop.mote --size 8x8 --ticks 2000000000 --every 1000000 -o a.txt";
  }
  Command shell(const std::string& line) const { return {{"sh", "-c", line}, folder.path()}; }
  ptrdiff_t files() const { return std::distance(std::filesystem::directory_iterator(folder.path()), {}); }

  TempFolder folder;
};

TEST_F(RenderJob, ProgressHasNoEscapeCodesAndIsRubbedOut) {
  TerminalProcess terminal(shell("exec " + job()));
  ASSERT_TRUE(terminal.wait_for("writing: tick"));
  terminal.send_signal(SIGTERM);
  EXPECT_EQ(terminal.wait_for_exit(), 128 + SIGTERM);
  EXPECT_FALSE(holds(terminal.output(), "\x1b"));
  EXPECT_EQ(terminal.screen().row(0), "mote: error: interrupted; nothing was written");
  EXPECT_EQ(files(), 1);
}

TEST_F(RenderJob, AnIgnoredSignalStaysIgnored) {
  TerminalProcess terminal(shell("trap '' HUP INT; exec " + job()));
  ASSERT_TRUE(terminal.wait_for("writing: tick"));
  for (const int signal : {SIGHUP, SIGINT}) terminal.send_signal(signal);
  const size_t printed = terminal.output().size();
  EXPECT_TRUE(terminal.wait_until([&] { return terminal.output().size() > printed + 100; }));
  terminal.send_signal(SIGTERM);
  EXPECT_EQ(terminal.wait_for_exit(), 128 + SIGTERM);
}

TEST_F(RenderJob, ASecondInterruptLeavesNothing) {
  TerminalProcess terminal(shell("exec " + job()));
  ASSERT_TRUE(terminal.wait_for("writing: tick"));
  ASSERT_EQ(files(), 2);
  // While it is stopped both wait, so the second comes before it can tidy up after the first.
  for (const int signal : {SIGSTOP, SIGINT, SIGTERM, SIGCONT}) terminal.send_signal(signal);
  EXPECT_GT(terminal.wait_for_exit(), 128);
  EXPECT_EQ(files(), 1);
}

}  // namespace
}  // namespace mote::testing_support
