// trace and bench on effects: the options, the capacity and the limits.
#include <cmath>
#include <set>

#include "cli/cli_test.h"
#include "support/effort.h"

namespace mote::testing_support {
namespace {

TEST_F(Cli, TraceGivesOneLineATick) {
  write_effect("dart", "",
               "speed = 1.0\nglyph = \"\\\"\"\nfg = 0x102030\nbg = 0xffff00\nbg_mix = 0.8\nonce arrived do "
               "signal :impact, 2.5 end");
  const std::vector<Json> lines = trace("dart.mote --origin 1,4 --target 3,4");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_EQ(lines[0]["events"], Json::array());
  Json last = lines[1];
  EXPECT_EQ(last["hash"].get<std::string>().size(), 16U);
  last.erase("hash");
  EXPECT_EQ(
      last,
      Json::parse(R"({"tick":1,"particles":1,"dropped":0,"events":[{"name":"impact","x":3,"y":4,"value":2.5}],
      "cells":[{"x":3,"y":4,"glyph":"\"","fg":"#102030","bg":"#cccc00"}]})"));
  EXPECT_FALSE(trace("dart.mote --no-cells")[0].contains("cells"));
  EXPECT_EQ(trace("dart.mote --ticks 1").size(), 1U);
  EXPECT_EQ(trace("dart.mote --ticks 0").size(), 0U);
}

// The figures are means over 400 seeds of a separate, plain model of the rules.
TEST_F(Cli, BlastAgreesWithTheReferenceFigures) {
  constexpr int kSeeds = 40;
  double ticks = 0;
  double drawn = 0;
  double cells = 0;
  double farthest = 0;
  std::array<double, 4> early{};
  for (int seed = 0; seed < kSeeds; ++seed) {
    std::set<std::pair<int, int>> touched;
    for (const Json& line :
         trace("blast.mote --size 61x61 --origin 30,30 --target 35,30 --seed " + std::to_string(seed))) {
      ++ticks;
      drawn += line["particles"].get<double>();
      if (line["tick"] < 4) early[line["tick"]] += line["particles"].get<double>();
      for (const Json& cell : line["cells"]) touched.emplace(cell["x"], cell["y"]);
    }
    cells += static_cast<double>(touched.size());
    for (const auto& [x, y] : touched) farthest = std::max(farthest, std::hypot(x - 30, y - 30));
  }
  EXPECT_NEAR(ticks / kSeeds, 9.5, 1);
  EXPECT_NEAR(drawn / kSeeds, 2190, 219);
  EXPECT_NEAR(cells / kSeeds, 97, 2.9);
  EXPECT_LE(farthest, 5.40);
  const std::array<double, 4> expected{180, 360, 539, 458};
  for (size_t tick = 0; tick < 4; ++tick)
    EXPECT_NEAR(early[tick] / kSeeds, expected[tick], expected[tick] * 0.03);
}

TEST_F(Cli, OnlyTheSeedChangesTheHashes) {
  const std::string fountain = "trace fountain.mote --set alive=600000 --ticks 12 --no-cells ";
  const std::string usual = mote(fountain).out;
  ASSERT_EQ(split(usual, '\n').size(), 12U);
  for (const char* option : {"--isa scalar", "--isa best --threads 2", "--threads 5", "--capacity 1000000"}) {
    EXPECT_EQ(mote(fountain + option).out, usual) << option;
  }
  EXPECT_NE(mote(fountain + "--seed 1").out, usual);
}

TEST_F(Cli, SetTakesEveryTypeOfValue) {
  write_effect(
      "all", "count = n",
      "lifetime = 1\npos = at * k\nglyph = pick(marks)\nfg = tint\nvisible = lit and mode == :stop",
      "n = 1, k = 1.0, at = vec2(0, 0), marks = \"a\", tint :: color = :white, lit = false, mode = :hide");
  const std::string words =
      "all.mote --set n=1_0 --set k=2 --set at=3,4 --set marks=火 --set lit=true --set mode=stop --set tint=";
  for (const char* tint : {"0xFF0000", "#ff0000", "ff0000ff", "#f00", "red", ":Red", "blue --set tint=red"}) {
    const Json line = trace(words + tint).at(0);
    EXPECT_EQ(line["particles"], 10);
    EXPECT_EQ(line["cells"], Json::parse(R"([{"x":6,"y":8,"glyph":"火","fg":"#ff0000","bg":"#000000"}])"))
        << tint;
  }
}

TEST_F(Cli, TargetsArriveInOrder) {
  write_effect("chain", "count = target_count",
               "lifetime = 1\npos = target_at(index)\nglyph = cycle(\"abc\", index)");
  const Json cells = json_lines(
      run_process(tool_command(folder, {"trace", "chain.mote", "--targets", "9,1 2,2 70,30"})))[0]["cells"];
  ASSERT_EQ(cells.size(), 3U);
  EXPECT_EQ(cells[0]["glyph"], "a");
  EXPECT_EQ(cells[1]["x"], 2);
  EXPECT_EQ(cells[2]["y"], 30) << "the usual size grows to hold it";
}

TEST_F(Cli, LoopsEndAtAStopOrTheLimit) {
  write_effect("drip", "lifetime = forever", "lifetime = 3");
  EXPECT_EQ(trace("drip.mote --stop-at 5").size(), 7U);
  const Outcome limited = mote("trace drip.mote --no-cells");
  EXPECT_EQ(split(limited.out, '\n').size(), 10000U);
  EXPECT_TRUE(holds(limited.err, "stopped after 10000 ticks"));
  EXPECT_EQ(bench("drip.mote --ticks 10001")["ticks"], 10001);
  write_effect("exact", "", "lifetime = 10000");
  EXPECT_EQ(mote("bench exact.mote").err, "");
}

TEST_F(Cli, ALargeEffectIsCutShortByTheWorkThatItTakes) {
  if (!kOptimised) GTEST_SKIP() << "it is slow unoptimised";
  write_effect("heavy", "count = 100000", "lifetime = 501");
  const Outcome outcome = mote("bench heavy.mote --capacity 131072");
  EXPECT_EQ(json_lines(outcome).at(0)["particle_ticks"], 50000000);
  EXPECT_TRUE(holds(outcome.err, "stopped after 500 ticks"));
}

TEST_F(Cli, CapacityGrowsToWhatTheEffectNeeds) {
  write_effect("crowd", "count = 1000000", "lifetime = 1");
  EXPECT_EQ(bench("crowd.mote")["particle_ticks"], 1000000);
  write_effect("parents", "count = 20000",
               "lifetime = 1\non death do emitter do particle do lifetime = 1 end end end");
  EXPECT_EQ(bench("parents.mote")["particle_ticks"], 40000);

  const Outcome fixed = mote("trace crowd.mote --capacity 1024");
  const Json line = json_lines(fixed).at(0);
  EXPECT_GT(line["dropped"], 990000);
  EXPECT_EQ(line["particles"].get<int>() + line["dropped"].get<int>(), 1000000);
  EXPECT_TRUE(holds(fixed.err, "were dropped"));
}

TEST_F(Cli, RunawayEffectsStayBounded) {
  write_effect("over", "count = 16777218", "lifetime = 1");
  EXPECT_EQ(bench("over.mote")["particle_ticks"], 16384);
  if (kOptimised) {
    write_effect("under", "count = 16777216", "lifetime = 1");
    EXPECT_EQ(bench("under.mote")["dropped"], 0);
  }

  write_effect("flood", "count = 1e9", "lifetime = 2");
  const Json flood = trace("flood.mote").at(0);
  EXPECT_GT(flood["dropped"], 900000000);
  EXPECT_LT(flood["particles"], 100000);

  write_effect("breed", "lifetime = forever\ncount = 500",
               "each do emitter do lifetime = forever\nparticle do lifetime = 1 end end end");
  const uint32_t ticks = effort(30, 24);
  const Outcome breed = mote("trace breed.mote --no-cells --ticks " + std::to_string(ticks));
  EXPECT_EQ(json_lines(breed).size(), ticks);
  EXPECT_TRUE(holds(breed.err, "were dropped"));

  write_effect("lost", "", "pos = vec2(sqrt(-1.0), 0.0)");
  EXPECT_EQ(trace("lost.mote").at(0)["particles"], 0);
  for (const std::string effect : {"explosion", "pulse", "bolt", "blast.mote"}) {
    const std::vector<Json> lines = trace(effect + " --origin 5,5 --target 5,5");
    EXPECT_GT(lines.at(0)["particles"], 0) << effect;
    EXPECT_LT(lines.size(), 100U) << effect;
  }
}

TEST_F(Cli, BenchCountsWorkAndProfilesEachType) {
  write_effect("still", "count = 100", "lifetime = 7\nheat = rand()\neach do size = heat end");
  const Json result = bench("still.mote --profile --isa scalar");
  EXPECT_EQ(result["ticks"], 7);
  EXPECT_EQ(result["particle_ticks"], 700);
  EXPECT_EQ(result["isa"], "scalar");
  EXPECT_GT(result["ns_per_particle_tick"], 0);
  ASSERT_EQ(result["profile"].size(), 1U);
  const Json type = result["profile"][0];
  EXPECT_EQ(type["line"], 4);
  EXPECT_EQ(type["particle_ticks"], 700);
  EXPECT_TRUE(holds(type["fields"].dump(), "\"heat\""));
  EXPECT_FALSE(bench("still.mote").contains("profile"));
}

}  // namespace
}  // namespace mote::testing_support
