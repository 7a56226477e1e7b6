// Scripts and recordings through the commands.
#include "api/engine.h"
#include "cli/cli_test.h"
#include "support/terminal_process.h"

namespace mote::testing_support {
namespace {

constexpr const char* kCounter = R"mote(@n = 0
def on_init() do print("width #{screen_width()}") end
def on_tick(dt :: float) do
  @n += 1
  if @n == 2 do play(:explosion, vec2(20, 20), vec2(23, 20)) end
end
def on_draw() do
  draw_circle(0.1 * @n, 2.0, sqrt(-1.0), 0xff000080)
  draw_text("a\n\"\u{1b}", 1, 2, 10, 0xffffffff)
end
)mote";

TEST_F(Cli, RunPrintsToStdout) {
  folder.write("lib/twice.mote", "def twice(x :: int) do x * 2 end\n");
  folder.write("lib/main.mote", "import \"twice\"\nprint(twice(21))\nprint(\"\\u{1b}[1m\\tx\")\n");
  EXPECT_EQ(mote("run lib/main.mote").out, "42\n\x1b[1m\tx\n");

  TerminalProcess on_terminal(tool_command(folder, {"run", "lib/main.mote"}));
  EXPECT_EQ(on_terminal.wait_for_exit(), 0);
  EXPECT_EQ(on_terminal.output(), "42\r\n\\x1b[1m\tx\r\n");

  folder.write("ticks.mote", "def on_tick(dt :: float) do print(dt) end\n");
  EXPECT_EQ(mote("run ticks.mote --ticks 2").out, "0.0166667\n0.0166667\n");
}

TEST_F(Cli, TraceListsAScriptsDrawCalls) {
  folder.write("counter.mote", kCounter);
  const Outcome outcome = mote("trace counter.mote --ticks 9 --size 320x200");
  EXPECT_EQ(outcome.err, "width 320\n");
  const std::vector<Json> lines = json_lines(outcome);
  ASSERT_EQ(lines.size(), 9U);
  EXPECT_EQ(lines[2]["draws"],
            Json::parse(R"([{"call":"circle","args":[0.30000000000000004,2,null],"color":"#ff000080"},
      {"call":"text","args":[1,2,10],"text":"a\n\"\u001b","color":"#ffffffff"}])"));
  EXPECT_EQ(lines[0]["particles"], 0);
  EXPECT_GT(lines[8]["particles"], 0);
  EXPECT_EQ(bench("counter.mote --ticks 9")["ticks"], 9);
  expect_refusal("trace counter.mote --set n=1", 1, "a script has no parameters");
}

TEST_F(Cli, AFileMeansItsScriptOnlyIfThatRunsByItself) {
  const std::string effect =
      "def two() do 2 end\neffect dot do emitter do particle do lifetime = two() end end end\n";
  folder.write("helpers.mote", effect);
  folder.write("game.mote", effect + "def on_draw() do clear(:black) end\n");
  EXPECT_EQ(trace("helpers.mote --ticks 5").size(), 2U);
  EXPECT_EQ(trace("game.mote --ticks 5").size(), 5U);
  EXPECT_EQ(trace("game.mote:dot --ticks 5").size(), 2U);
}

TEST_F(Cli, AScriptsFaultGivesItsPlaceAndStatus1) {
  const std::pair<const char*, const char*> cases[] = {
      {"defp f(i :: int) do\n[1, 2][i]\nend\ndef on_tick(dt :: float) do f(2) end", "bad.mote:4"},
      {"defp f(i :: int) do\n1 / i\nend\nf(0)", "bad.mote:2"},
      {"defp f(i :: int) :: int do\n1 + f(i + 1)\nend\nf(0)", "bad.mote:2"},
      {"\nimport \"bad\"", "bad.mote:2"},
      {"\nimport \"../outside\"", "bad.mote:2"},
      {"\nextern fn beep() -> void\nbeep()", "bad.mote:2"},
  };
  for (const auto& [text, place] : cases) {
    folder.write("bad.mote", text);
    expect_refusal("run bad.mote", 1, place);
    expect_refusal("trace bad.mote", 1, place);
  }
}

class Recordings : public Cli {
 protected:
  Recordings() {
    api::Engine engine({.recording_bytes = 1 << 20});
    EXPECT_TRUE(engine.load_file(folder.path("blast.mote")).ok());
    engine.set_bounds({-10, -10, 30, 20});
    sim::Handle instance{};
    engine.play({.effect = "blast", .target = {4, 0}, .seed = 7}, instance);
    while (engine.next_tick()) {
      engine.step();
      hashes.push_back(engine.hash());
    }
    const std::vector<uint8_t> bytes = engine.recording();
    file.assign(bytes.begin(), bytes.end());
    folder.write("fight.moterec", file);
  }

  std::vector<uint64_t> hashes;
  std::string file;
};

TEST_F(Recordings, TraceGivesTheRecordedHashes) {
  const std::vector<Json> lines = trace("fight.moterec --isa scalar");
  ASSERT_EQ(lines.size(), hashes.size());
  for (size_t tick = 0; tick < lines.size(); ++tick) {
    EXPECT_EQ(std::stoull(lines[tick]["hash"].get<std::string>(), nullptr, 16), hashes[tick]);
  }
  EXPECT_LT(lines[1]["cells"][0]["y"], 0) << "the recorded bounds reach above 0,0";
}

TEST_F(Recordings, RenderAndPlayTakeThem) {
  ASSERT_EQ(mote("render fight.moterec -o fight.cast --crop none").status, 0);
  const Json header = Json::parse(split(read_text(folder.path("fight.cast")), '\n').at(0));
  EXPECT_EQ(header["width"], 30);

  TerminalProcess play(tool_command(folder, {"play", "fight.moterec"}));
  ASSERT_TRUE(play.wait_for("a recording"));
  play.type(" r...,");
  EXPECT_TRUE(play.wait_for("paused   tick 2/")) << play.screen().text();
  EXPECT_TRUE(play.wait_for(trace("fight.moterec")[2]["particles"].dump() + " particles"));
}

TEST_F(Cli, ARecordingWithNoBoundsIsAsLargeAsItsMap) {
  api::Engine engine({.recording_bytes = 1 << 20});
  ASSERT_TRUE(engine.load_file(folder.path("blast.mote")).ok());
  const std::vector<uint8_t> walls(size_t{120} * 50);
  engine.set_terrain({.walls = {.bytes = walls.data(), .width = 120, .height = 50, .row_stride = 120}});
  sim::Handle instance{};
  engine.play({.effect = "blast", .origin = {100, 40}, .target = {104, 40}}, instance);
  while (engine.next_tick()) engine.step();
  const std::vector<uint8_t> bytes = engine.recording();
  folder.write("far.moterec", std::string(bytes.begin(), bytes.end()));
  EXPECT_FALSE(trace("far.moterec").at(1)["cells"].empty());
  EXPECT_TRUE(trace("far.moterec --size 80x24").at(1)["cells"].empty());
}

TEST_F(Cli, PlayingAMisspeltEffectSuggestsTheNearest) {
  folder.write("own.mote", "effect kaboom do end\nplay(:kabom, vec2(0, 0))\n");
  expect_refusal("run own.mote", 1, "did you mean `:kaboom`?");
  folder.write("std.mote", "play(:explosoin, vec2(0, 0))\n");
  expect_refusal("run std.mote", 1, "did you mean the library's `:explosion`?");
  expect_refusal("run std.mote", 1, "mote_load_library");
}

TEST_F(Cli, RenderNamesTheHooksThatAScriptLacks) {
  folder.write("u.mote", "def on_update(dt :: float) do print(dt) end\n");
  expect_refusal("render u.mote -o u.gif", 1, "has no `on_tick` or `on_draw`");
  expect_refusal("render u.mote -o u.gif", 1, "did you mean `on_tick`?");
  folder.write("t.mote", "def on_tick(dt :: float) do print(dt) end\n");
  expect_refusal("render t.mote -o t.gif --ticks 0", 1, "give --ticks 1 or more");
}

TEST_F(Recordings, CheckSaysWhatTheyAre) { expect_refusal("check fight.moterec", 1, "this is a recording"); }

TEST_F(Recordings, BadOnesAreRefused) {
  folder.write("short.moterec", file.substr(0, file.size() / 2));
  folder.write("text.moterec", "hello");
  expect_refusal("trace short.moterec", 1, "short.moterec: error:");
  expect_refusal("play text.moterec", 1, "text.moterec: error:");
  expect_refusal("trace fight.moterec --seed 3", 2, "plays as it was made");
}

TEST_F(Cli, ARecordingThatMeetsACorrectedRulePlaysOnWithOneNotice) {
  folder.write("old.moterec", read_text(MOTE_SOURCE_DIR "/tests/api/format1.moterec"));
  const Outcome outcome = mote("trace old.moterec --no-cells");
  EXPECT_EQ(json_lines(outcome).size(), 640U);
  EXPECT_TRUE(outcome.err.starts_with("mote: note: ") && holds(outcome.err, "corrected")) << outcome.err;
  EXPECT_EQ(split(outcome.err, '\n').size(), 1U);
}

TEST_F(Cli, ARecordingsImagesAreLookedForBesideIt) {
  folder.write("game/puff.mote",
               "effect puff do space = :pixels\nemitter do particle do lifetime = 2\n"
               "image.file = \"puff.png\"\nend end end\n");
  api::Engine engine({.recording_bytes = 1 << 20});
  ASSERT_TRUE(engine.load_file(folder.path("game/puff.mote")).ok());
  sim::Handle instance{};
  engine.play({.effect = "puff"}, instance);
  while (engine.next_tick()) engine.step();
  const std::vector<uint8_t> bytes = engine.recording();
  folder.write("sent/puff.moterec", std::string(bytes.begin(), bytes.end()));
  EXPECT_TRUE(holds(mote("render sent/puff.moterec -o a.txt").err, "puff.png`: there is no such file"));
  ASSERT_EQ(mote("render blast.mote --frames 1 -o sent/puff.png").status, 0);
  EXPECT_EQ(mote("render sent/puff.moterec -o a.txt").err, "");
  expect_refusal("render sent/puff.moterec -o sent/puff.png", 2, "would replace the input");
}

}  // namespace
}  // namespace mote::testing_support
