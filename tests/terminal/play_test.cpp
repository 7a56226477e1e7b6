// `mote play`, driven through a terminal emulator.
#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <memory>

#include "support/terminal_process.h"
#include "support/tool.h"

namespace mote::testing_support {
namespace {

constexpr const char* kUp = "\x1b[A";
constexpr const char* kDown = "\x1b[B";
constexpr const char* kRight = "\x1b[C";

// A `&` that sets off from the origin, one cell a tick.
constexpr const char* kWalker = R"(## Walks to the target.
effect walker(pace = 1.0, tint :: color = 0xff0000, mark = "&") do
  emitter do
    particle do
      speed = pace
      glyph = mark
      fg = tint
    end
  end
end
)";

std::string standing(const std::string& glyph) {
  return "effect e do emitter do particle do\nglyph = " + glyph + "\nend end end\n";
}

class Play : public testing::Test {
 protected:
  Play() { folder.write("walker.mote", kWalker); }

  void TearDown() override {
    if (HasFailure() && terminal) std::printf("%s", terminal->screen().text().c_str());
  }

  void start(const std::string& words, std::vector<std::string> environment = {}) {
    Command command = tool_command(folder, split("play " + words, ' '));
    command.environment = std::move(environment);
    terminal = std::make_unique<TerminalProcess>(command);
    ASSERT_TRUE(shows("q quit"));
  }
  // Paused on tick 0.
  void start_walker(const std::string& options = "") {
    start("walker.mote" + options);
    ASSERT_TRUE(after(" r", "paused   tick 0"));
  }

  bool shows(const std::string& text) const { return terminal->wait_for(text); }
  bool after(const std::string& keys, const std::string& text) const {
    terminal->type(keys);
    return shows(text);
  }
  bool shows_at(char32_t glyph, Place place) const {
    return terminal->wait_until([&] { return terminal->screen().cell(place.x, place.y).glyph == glyph; });
  }
  Place place_of(std::u32string_view text) const { return terminal->screen().find(text).value_or(Place{}); }
  std::string title() const { return split(terminal->screen().row(0), ' ').at(1); }

  void expect_restored() const {
    EXPECT_TRUE(terminal->screen().modes() == Emulator::Modes{});
    EXPECT_TRUE(terminal->cooked());
    Emulator afterwards(80, 24);
    afterwards.feed(terminal->output() + "$");
    const Place prompt = afterwards.find(U"$").value();
    EXPECT_TRUE(afterwards.cell(prompt.x, prompt.y).default_colors);
  }

  TempFolder folder;
  std::unique_ptr<TerminalProcess> terminal;
};

TEST_F(Play, TheGalleryOpensOnTheExplosionAndLoops) {
  start("");
  EXPECT_EQ(title(), "explosion");
  EXPECT_TRUE(terminal->screen().modes() == (Emulator::Modes{false, true, true}));
  EXPECT_FALSE(terminal->cooked());
  EXPECT_TRUE(shows("######"));
  EXPECT_TRUE(shows("0 dropped"));
  // The length shows once it has ended, and then it starts again.
  EXPECT_TRUE(terminal->wait_until([&] {
    const std::string status = terminal->screen().row(22);
    return holds(status, "/") && !holds(status, " 0 particles") &&
           (holds(status, "tick 1/") || holds(status, "tick 2/") || holds(status, "tick 3/"));
  }));
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  expect_restored();
}

TEST_F(Play, BrowsesAndSearches) {
  start("");
  terminal->type(kDown);
  EXPECT_TRUE(terminal->wait_until([&] { return title() != "explosion"; }));
  EXPECT_TRUE(after(kUp, "› explosion"));
  EXPECT_TRUE(after("/PULSE", "› pulse"));
  EXPECT_EQ(title(), "pulse");
  EXPECT_TRUE(after("qq", "nothing matches"));
  EXPECT_TRUE(after("\x1b", "EFFECTS"));
  EXPECT_TRUE(after("?", "move the target"));
  terminal->type(" ");
  EXPECT_TRUE(terminal->wait_for_no("move the target"));
}

TEST_F(Play, TheMousePicksFromTheList) {
  folder.write("two.mote", std::string(kWalker) + "effect runner = walker(pace: 2.0)\n");
  start("two.mote");
  terminal->click(place_of(U"runner"));
  EXPECT_TRUE(shows("› runner"));
  terminal->mouse_button(4, true);
  EXPECT_TRUE(shows("› walker"));
}

TEST_F(Play, PausesStepsAndChangesSpeedAndSeed) {
  start_walker();
  const Place origin = place_of(U"@");
  EXPECT_TRUE(after("...", "tick 3"));
  EXPECT_TRUE(shows_at(U'&', {origin.x + 4, origin.y}));
  EXPECT_TRUE(after(",,", "tick 1"));
  EXPECT_TRUE(shows_at(U'&', {origin.x + 2, origin.y}));
  EXPECT_TRUE(after("--", "1/4×"));
  EXPECT_TRUE(after("+++", "2×"));
  EXPECT_TRUE(after("nnN", "seed 1"));
  EXPECT_TRUE(after(" ", "playing"));
}

TEST_F(Play, KeysAndTheMouseAim) {
  start_walker();
  const Place origin = place_of(U"@");
  const Place target = place_of(U"X");
  terminal->type("ddwA");
  EXPECT_TRUE(shows_at(U'X', {target.x + 2, target.y - 1}));
  EXPECT_TRUE(shows_at(U'@', {origin.x - 1, origin.y}));
  terminal->click({50, 10}, 3);
  terminal->click({50, 15});
  EXPECT_TRUE(shows_at(U'X', {50, 15}));
  EXPECT_TRUE(shows_at(U'&', {50, 11}));
  terminal->move_mouse({50, 10});
  terminal->mouse_button(1, true);
  terminal->move_mouse({55, 15});
  terminal->mouse_button(1, false);
  EXPECT_TRUE(shows_at(U'&', {54, 15}));
  EXPECT_TRUE(shows_at(U'@', {55, 15}));
}

TEST_F(Play, TunesParametersAndPrintsTheVariant) {
  start_walker();
  const Place origin = place_of(U"@");
  terminal->type("\x1b[1;2C\x1b[1;2C");
  EXPECT_TRUE(shows_at(U'&', {origin.x + 2, origin.y}));
  EXPECT_TRUE(after(std::string(kRight) + kDown + kRight + kRight + kRight, "ff8000"));
  EXPECT_TRUE(
      terminal->wait_until([&] { return terminal->screen().cell(origin.x + 2, origin.y).fg == 0xff8000; }));
  EXPECT_TRUE(after("\rmud\r", "it must be a colour"));
  EXPECT_TRUE(after("\x15teal\r", "008080"));
  terminal->type(std::string(kDown) + kDown + kDown + kDown + "\rq\"\r");
  EXPECT_TRUE(shows_at(U'q', {origin.x + 2, origin.y}));
  const std::string variant = R"(effect my_walker = walker(pace: 2.1, tint: 0x008080, mark: "q\""))";
  EXPECT_TRUE(after("v", variant));
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_EQ(terminal->screen().row(0), variant);
  folder.write("kept.mote", kWalker + variant);
  EXPECT_EQ(run_tool(folder, "check kept.mote").status, 0);
}

TEST_F(Play, ShowsAMapAndScrollsALargeOne) {
  folder.write("map.txt", std::string(200, '.') + "@.....X~" + std::string(40, '.') + "%\n");
  start_walker(" --map map.txt");
  EXPECT_TRUE(shows("@&....X~"));
  EXPECT_TRUE(after("c", "@ & . . . . X ~~"));
  EXPECT_TRUE(after("c" + std::string(41, 'd'), "X%"));
  terminal->type("m");
  EXPECT_TRUE(terminal->wait_for_no("...."));
}

TEST_F(Play, AResizeRedrawsAtAnySize) {
  start_walker();
  for (const Place size : {Place{120, 40}, Place{2, 2}, Place{51, 6}, Place{30, 10}, Place{80, 24}}) {
    terminal->resize(size.x, size.y);
    terminal->type("?xvx");
    const size_t written = terminal->output().size();
    EXPECT_TRUE(terminal->wait_until([&] {
      return terminal->output().size() > written &&
             (size.y < 6 || terminal->screen().row(size.y - 1).ends_with("q quit"));
    })) << size.x;
  }
  EXPECT_TRUE(shows("@&"));
}

TEST_F(Play, ReloadsOnSaveAndKeepsTheLastGoodEffectUnderAnError) {
  folder.write("e.mote", standing("\"α\""));
  start("e.mote");
  EXPECT_TRUE(shows("α"));
  folder.write("e.mote", standing("\"β\""));
  EXPECT_TRUE(shows("β"));
  folder.replace("e.mote", standing("nothing # \x1b[2J"));
  EXPECT_TRUE(shows("e.mote:2:"));
  EXPECT_TRUE(shows("\\x1b[2J"));
  EXPECT_TRUE(shows("β"));
  folder.replace("e.mote", "import \"part\"\neffect mine = e()\n");
  EXPECT_TRUE(shows("e.mote:1:"));
  folder.write("part.mote", standing("\"γ\""));
  EXPECT_TRUE(shows("γ"));
  EXPECT_TRUE(terminal->wait_for_no("error"));
  folder.replace("part.mote", standing("\"δ\""));
  EXPECT_TRUE(shows("δ"));
}

TEST_F(Play, ShowsWarningsBesideTheEffect) {
  folder.write("e.mote", standing("\"α\"\nto = origin"));
  start("e.mote");
  EXPECT_TRUE(shows("! warning  e.mote:3: this particle never moves"));
  EXPECT_TRUE(shows("α"));
  EXPECT_TRUE(after("!", "set `speed`"));
  folder.replace("e.mote", standing("\"β\""));
  EXPECT_TRUE(shows("β"));
  EXPECT_TRUE(terminal->wait_for_no("warning"));
  folder.replace("e.mote", standing("\"γ\"\nto = origin\nsize = age"));
  EXPECT_TRUE(shows("! 2 warnings"));
  EXPECT_TRUE(shows("γ"));
}

TEST_F(Play, TheVariantOfALibraryEffectComesWithItsImport) {
  start("explosion");
  EXPECT_TRUE(after("v", "effect my_explosion"));
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  EXPECT_EQ(terminal->screen().row(0), "import \"std\"");
  folder.write("kept.mote", terminal->screen().text());
  EXPECT_EQ(run_tool(folder, "check kept.mote").status, 0);
}

TEST_F(Play, AScriptGetsInputAndKeepsPersistentVariables) {
  const auto script = [](const std::string& label) {
    return "@keys :: persistent = 0\n@clicks = 0\n@since = 0\n"
           "def on_tick(dt :: float) do\n"
           "  if key_pressed(:space) or key_pressed(:left) do @keys += 1 end\n"
           "  if mouse_pressed(:left) and mouse_x() > 400 do @clicks += 1 end\n"
           "  @since += @clicks\n"
           "  if key_pressed(:z) do print(1 / (@keys - @keys)) end\n"
           "end\n"
           "def on_draw() do\n  draw_rect(0, 300, 800, 300, 0x0000ffff)\n"
           "  if @since > 3 do draw_text(\"later\", 100, 200, 20, 0xffffffff) end\n"
           "  draw_text(\"" +
           label + " #{@keys} #{@clicks}\", 100, 100, 20, 0xffffffff)\nend\n";
  };
  folder.write("game.mote", script("old"));
  start("game.mote");
  EXPECT_TRUE(after(" ", "old 1 0"));
  EXPECT_EQ(terminal->screen().cell(40, 18).bg, 0x0000ffU);
  EXPECT_TRUE(after("\x1b[D", "old 2 0"));
  terminal->click({60, 10});
  EXPECT_TRUE(shows("old 2 1"));
  // Or the step back could undo the click.
  EXPECT_TRUE(shows("later"));
  EXPECT_TRUE(after("\t,", "paused"));
  EXPECT_TRUE(after(" \t", "playing"));
  EXPECT_TRUE(shows("old 2 1"));
  folder.replace("game.mote", script("new"));
  EXPECT_TRUE(shows("new 2 0"));
  EXPECT_TRUE(after("z", "game.mote:8:"));
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 1);
  EXPECT_TRUE(shows("game.mote:8:"));
  expect_restored();
}

TEST_F(Play, PixelsAreHalfBlocksAndALoopCanBeStopped) {
  start(MOTE_SOURCE_DIR "/examples/fountain.mote");
  EXPECT_TRUE(shows("▀"));
  EXPECT_TRUE(after("x++", " 0 particles"));
}

TEST_F(Play, AWindowPlaysUntilItsTicksHaveRun) {
  folder.write("count.mote", "@n = 0\ndef on_tick(dt :: float) do\n@n += 1\nprint(@n)\nend\n");
  Command command = tool_command(folder, {"play", "count.mote", "--window", "--ticks", "3"});
  command.environment = {"SDL_VIDEODRIVER=dummy"};
  const Outcome outcome = run_process(command);
  if (holds(outcome.err, "without SDL2")) GTEST_SKIP() << outcome.err;
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "1\n2\n3\n");
}

TEST_F(Play, WideGlyphsLeaveTheRestOfTheRowInPlace) {
  start_walker();
  const Place target = place_of(U"X");
  start_walker(" --set mark=火");
  EXPECT_TRUE(shows("@火"));
  EXPECT_TRUE(place_of(U"X") == target);
}

TEST_F(Play, UsesTheColorsThatTheTerminalHas) {
  const auto output_with = [&](const std::string& options, std::vector<std::string> environment) {
    start("explosion" + options, std::move(environment));
    return terminal->output();
  };
  EXPECT_TRUE(holds(output_with("", {}), "[48;2;"));
  EXPECT_TRUE(holds(output_with("", {"COLORTERM"}), "[48;5;"));
  EXPECT_TRUE(holds(output_with(" --colors 256", {"NO_COLOR=1"}), "[48;5;"));
  const std::string basic = output_with("", {"COLORTERM", "TERM=linux"});
  EXPECT_TRUE(holds(basic, "[40m") && !holds(basic, "[48;"));
  const std::string none = output_with("", {"NO_COLOR=1"});
  EXPECT_FALSE(holds(none, "[40m") || holds(none, "[48;") || holds(none, "[38;"));
  EXPECT_TRUE(shows("██"));
}

TEST_F(Play, ASignalInTheMiddleOfAFrameLeavesTheTerminalWhole) {
  folder.write(
      "noise.mote",
      "effect noise do emitter do lifetime = forever\ncount = 40000\nparticle do lifetime = 1\n"
      "pos = in_rect(bounds.min, bounds.max)\nbg = hsv(rand() * 360.0, rand(), rand())\nend end end\n");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A frame of this size is far more than a pseudo-terminal holds, so the write is still going on.
    terminal = std::make_unique<TerminalProcess>(tool_command(folder, {"play", "noise.mote"}), 250, 100);
    ASSERT_TRUE(terminal->wait_until([&] { return terminal->output().size() > 1000; }));
    signal == SIGINT ? terminal->type("\x03") : terminal->send_signal(signal);
    EXPECT_EQ(terminal->wait_for_exit(), 128 + signal);
    expect_restored();
  }
}

TEST_F(Play, ControlZHandsTheTerminalBackUntilItIsResumed) {
  const std::string job = MOTE_TOOL " play walker.mote; echo stopped; read line; fg";
  terminal = std::make_unique<TerminalProcess>(Command{{"sh", "-mc", job}, folder.path()});
  ASSERT_TRUE(shows("q quit"));
  EXPECT_TRUE(after("\x1a", "stopped"));
  expect_restored();
  EXPECT_TRUE(after("\n", "Walks to the target."));
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  expect_restored();
}

TEST_F(Play, ADumbTerminalIsToldHowToGetText) {
  Command command = tool_command(folder, {"play", "walker.mote"});
  command.environment = {"TERM=dumb"};
  terminal = std::make_unique<TerminalProcess>(command);
  EXPECT_EQ(terminal->wait_for_exit(), 2);
  EXPECT_TRUE(holds(terminal->output(), "render -o x.txt"));
  EXPECT_FALSE(holds(terminal->output(), "\x1b"));
}

TEST_F(Play, EveryFrameIsSynchronized) {
  start_walker();
  terminal->type("q");
  EXPECT_EQ(terminal->wait_for_exit(), 0);
  int frames = 0;
  bool in_frame = false;
  for (const std::string& code : split(terminal->output(), '\x1b')) {
    if (code.starts_with("[?2026")) in_frame = code == "[?2026h";
    if (code == "[?2026h") ++frames;
    EXPECT_TRUE(in_frame || code.empty() || code.starts_with("[?") || code == "[0m") << code;
  }
  EXPECT_GE(frames, 2);
  EXPECT_FALSE(in_frame);
}

TEST_F(Play, ADeletedFileIsMentionedUntilItIsBack) {
  start_walker();
  std::filesystem::remove(folder.path("walker.mote"));
  EXPECT_TRUE(shows("`walker.mote` has been deleted"));
  EXPECT_TRUE(shows("@&"));
  folder.write("walker.mote", kWalker);
  EXPECT_TRUE(terminal->wait_for_no("deleted"));
}

TEST_F(Play, AnEffectThatOverspendsIsNamed) {
  folder.write("e.mote", "effect e do emitter do count = 4000\nparticle do lifetime = 9 end end end\n");
  start("e.mote --work 1000");
  EXPECT_TRUE(shows("`e` overspent on tick 0"));
}

TEST_F(Play, AListIsTunedItemByItemOrTypedWhole) {
  folder.write("e.mote",
               "effect e(xs :: []int = [3, 7]) do emitter do particle do\n"
               "glyph = \"&\"\npos = path_cell(0) + vec2(xs[0], xs.len)\nend end end\n");
  start("e.mote");
  EXPECT_TRUE(shows("[takes path]"));
  EXPECT_TRUE(after(std::string(kDown) + kDown + kRight, "3,8"));
  EXPECT_TRUE(after("\r5\r", "3,5"));
  EXPECT_TRUE(after(std::string(kUp) + kUp + "\r1 2 4\r", "1,2,4"));
  EXPECT_TRUE(after("v", "effect my_e = e(xs: [1, 2, 4])"));
}

}  // namespace
}  // namespace mote::testing_support
