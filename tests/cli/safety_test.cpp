// What the command must not harm, and what it must not wait for.
#include <filesystem>

#include "cli/cli_test.h"

namespace mote::testing_support {
namespace {

namespace fs = std::filesystem;

TEST_F(Cli, AnOutputIsNeverOneOfTheInputs) {
  const std::string effect = "effect e do emitter do particle do lifetime = 1 end end end\n";
  folder.write("room.txt", "@..X\n");
  folder.write("fx.txt", effect);
  folder.write("part.mote", effect);
  folder.write("whole.mote", "import \"part\"\neffect mine = e()\n");
  folder.write("font.png", "font");
  fs::create_symlink("part.mote", folder.path("link.txt"));
  fs::create_hard_link(folder.path("room.txt"), folder.path("twin.txt"));
  for (const char* words :
       {"fx.txt --map room.txt -o room.txt", "fx.txt --map room.txt -o ./twin.txt", "fx.txt -o fx.txt",
        "whole.mote -o link.txt", "fx.txt --font font.png -o font.png"}) {
    expect_refusal(std::string("render ") + words, 2, "would replace the input");
  }
  EXPECT_EQ(read_text(folder.path("room.txt")), "@..X\n");
  EXPECT_EQ(read_text(folder.path("part.mote")), effect);
}

TEST_F(Cli, AReadOnlyOutputIsRefused) {
  fs::permissions(folder.write("kept.txt", "kept"), fs::perms::owner_read);
  expect_refusal("render blast.mote -o kept.txt", 1, "cannot write kept.txt: it is read-only");
  EXPECT_EQ(read_text(folder.path("kept.txt")), "kept");
}

TEST_F(Cli, ALinkLeadsNoImportOutOfItsFolder) {
  fs::create_directory(folder.path("mod"));
  fs::create_symlink("../blast.mote", folder.path("mod/blast.mote"));
  folder.write("mod/fx.mote", "import \"blast\"\n");
  expect_refusal("check mod/fx.mote", 1, "outside the folders");
}

TEST_F(Cli, PointsOutOfRangeAreWrongUsage) {
  for (const char* option : {"--origin 4000000,4000000", "--target 0,-500001", "--targets 1e30,0"})
    expect_refusal(std::string("trace blast.mote ") + option, 2, "from -500000 to 500000");
  EXPECT_EQ(trace("blast.mote --origin 500000,-500000 --ticks 2").size(), 2U);
}

TEST_F(Cli, AnEffectThatOverspendsIsNamed) {
  write_effect("greedy", "count = 4000", "lifetime = 3\neach do pos = pos + polar(0.1, rand() * tau) end");
  EXPECT_EQ(trace("greedy.mote --no-cells").size(), 3U);
  const Outcome outcome = mote("trace greedy.mote --no-cells --work 1000");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.err, "`greedy` overspent on tick 0")) << outcome.err;
  EXPECT_EQ(split(outcome.out, '\n').size(), 1U);
}

TEST_F(Cli, WhatADrawingLeavesOutIsReportedOnce) {
  folder.write("s.mote", "def on_draw() do\nfor i in 0..50 do draw_circle(400, 300, 900, :red) end\nend\n");
  const Outcome outcome = mote("render s.mote --ticks 2 --work 200000 -o a.txt");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(holds(outcome.err, "tick 0 is too much to draw")) << outcome.err;
  EXPECT_EQ(split(outcome.err, '\n').size(), 1U);
}

TEST(Build, FailsIfTheCommandIncludesAnEngineLayer) {
  const auto accepts = [](const std::string& file, const std::string& header) {
    const TempFolder sources;
    sources.write(file, "#include " + header + "\n");
    const std::string script = MOTE_SOURCE_DIR "/tools/mote/CheckIncludes.cmake";
    return run_process({{MOTE_CMAKE, "-DFOLDER=" + sources.path(), "-P", script}}).status == 0;
  };
  EXPECT_TRUE(accepts("a.cpp", "\"base/utf8.h\""));
  EXPECT_TRUE(accepts("commands/bench.cpp", "\"api/c/inspect.h\""));
  for (const char* header : {"\"sim/world.h\"", "<draw/cells.h>", "\"../../src/lang/tree.h\"",
                             "\"base/atoms.h\"", "\"api/c/inspect.h\""}) {
    EXPECT_FALSE(accepts("commands/trace.cpp", header)) << header;
  }
}

}  // namespace
}  // namespace mote::testing_support
