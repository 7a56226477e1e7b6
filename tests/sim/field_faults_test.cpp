// Faults that users of other particle engines keep reporting. Those of frame timing, terminals and GIFs are
// with the tests of those parts.
#include <algorithm>
#include <cmath>

#include "sim/amounts.h"
#include "sim/stage.h"
#include "support/effort.h"

namespace mote::test {
namespace {

size_t births_of(const std::string& emitter) {
  return total_of(frames_of("emitter do\n" + emitter + "\nparticle do lifetime = 1 end\nend"));
}

TEST(FieldFaults, LowRatesDoNotRound) {
  EXPECT_EQ(births_of("rate = 0.5\n lifetime = seconds(10.0)"), 5U);
  EXPECT_EQ(births_of("count = 0.25\n lifetime = 100"), 25U);
  EXPECT_EQ(births_of("count = 0.7\n lifetime = 100"), 70U);
  EXPECT_EQ(births_of("count = 10.7\n lifetime = 10"), 107U);
  EXPECT_EQ(births_of("count = 1.0 / 3.0\n lifetime = 300"), 100U);
  EXPECT_EQ(births_of("rate = 7.0\n every = 4\n lifetime = 20"), 7U);
}

TEST(FieldFaults, ARateCarriesNoErrorForward) {
  std::vector<uint32_t> words(kernel::kFirstVariable);
  const kernel::Record emitter(words.data());
  emitter[kernel::kAmountKind] = static_cast<uint32_t>(kernel::AmountKind::Rate);
  emitter.set(kernel::kRate, 0.7F);
  uint64_t born = 0;
  for (int tick = 0; tick < 600; ++tick) {
    sim::plan_spawn(emitter, 60);
    born += emitter[kernel::kSpawning];
  }
  // With nothing carried over, each later ten seconds is the same as these.
  EXPECT_EQ(born, 7U);
  EXPECT_EQ(emitter[kernel::kCarry], 0U);
}

TEST(FieldFaults, BirthsPastTwoToTheThirtyTwoLookLikeTheFirst) {
  // Dropped births count toward `index`, so a small world gets there in a few ticks.
  Stage stage = Stage::playing(
      "emitter do\n lifetime = forever\n count = 1e9\n particle do\n lifetime = 1\n size = rand()\n bg_mix = "
      "index\n end\nend",
      {.particles = 2000});
  for (const Frame& frame : stage.run(8)) {
    ASSERT_EQ(frame.size(), 2000U);
    double sum = 0;
    for (const Drawn& particle : frame) sum += particle.size;
    EXPECT_NEAR(sum / 2000, 0.5, 0.03);
    EXPECT_GE(frame.back().bg_mix, 0);
  }
  EXPECT_EQ(stage.world.counts().dropped_particles, 8 * uint64_t{1'000'000'000 - 2000});
}

TEST(FieldFaults, AFastEmitterLeavesNoClumpsAndATeleportNoTrail) {
  Stage stage =
      Stage::playing("emitter do\n lifetime = forever\n count = 10\n particle do lifetime = 1 end\nend");
  stage.tick();
  stage.world.move(stage.instance, {100, 0}, {});
  const Frame frame = stage.tick();
  ASSERT_EQ(frame.size(), 10U);
  for (size_t i = 0; i < 10; ++i) EXPECT_NEAR(frame[i].pos.x, 10.0 * static_cast<double>(i + 1), 1e-3);
  stage.world.teleport(stage.instance, {0, 50}, {});
  EXPECT_EQ(cells_of(stage.tick()), (Cells{{0, 50}}));
}

TEST(FieldFaults, ChangingTheRateNeitherResetsNorBunches) {
  Stage stage(
      "effect fx(flow = 10.0) do emitter do\n lifetime = forever\n rate = flow\n particle do lifetime = 99 "
      "end\nend end");
  stage.play({.effect = "fx"});
  EXPECT_EQ(stage.run(4).back().size(), 2U);
  stage.world.set_parameter(stage.instance, {"flow", {.integer = 1000}});
  EXPECT_EQ(stage.tick().size(), 52U);
  stage.world.set_parameter(stage.instance, {"flow", {.integer = 10}});
  EXPECT_EQ(sizes_of(stage.run(2)), (Sizes{52, 53}));
}

TEST(FieldFaults, FinishedComesOnceAfterTheLastEmitterAndParticle) {
  const std::vector<std::pair<std::string, int>> last_ticks{
      {"emitter do particle do\n lifetime = 1\n on death do emitter do particle do lifetime = 5 end end "
       "end\nend end",
       5},
      {"emitter do\n delay = 20\n particle do lifetime = 2 end\nend", 21},
      {"emitter do\n count = 0\n lifetime = 3\n particle do end\nend", 2},
      {"emitter do\n active = false\n lifetime = 4\n particle do end\nend", 3},
      {"", 0}};
  for (const auto& [body, last_tick] : last_ticks) {
    Stage stage = Stage::playing(body);
    for (int tick = 0; tick < 30; ++tick) stage.tick();
    const std::vector<sim::Event> events = stage.events();
    ASSERT_EQ(events.size(), 1U) << body;
    EXPECT_EQ(events[0].kind, sim::EventKind::Finished);
    EXPECT_EQ(events[0].tick, last_tick) << body;
  }
}

TEST(FieldFaults, StoppingLetsWhatIsInTheAirFall) {
  Stage stage = Stage::playing("emitter do\n lifetime = forever\n particle do lifetime = 4 end\nend");
  stage.run(10);
  stage.world.stop(stage.instance);
  EXPECT_EQ(sizes_of(stage.run()), (Sizes{3, 2, 1}));
}

TEST(FieldFaults, SurvivorsMoveEveryTickAndKeepTheirOrder) {
  const auto frames = frames_of(R"(emitter do
      lifetime = 20
      count = 150
      particle do
        size = index
        lifetime = rand_int(1, 30)
        pos.y = tick
        each do pos.x += 1.0 end
      end
    end)");
  for (size_t tick = 0; tick < frames.size(); ++tick) {
    EXPECT_TRUE(std::is_sorted(frames[tick].begin(), frames[tick].end(),
                               [](auto& a, auto& b) { return a.size < b.size; }));
    for (const Drawn& particle : frames[tick])
      ASSERT_EQ(particle.pos.x + particle.pos.y, static_cast<float>(tick + 1));
  }
}

TEST(FieldFaults, TwinsDifferUnlessTheyShareASeed) {
  for (const std::optional<uint32_t> seed : {std::optional<uint32_t>(), std::optional<uint32_t>(5)}) {
    Stage stage("effect fx do emitter do particle do size = rand() end end end");
    stage.play({.effect = "fx", .seed = seed});
    stage.play({.effect = "fx", .seed = seed});
    const Frame frame = stage.tick();
    EXPECT_EQ(frame.at(0) == frame.at(1), seed.has_value());
  }
}

TEST(FieldFaults, RandomValuesAreNotLinked) {
  const char* const in_parent_and_child =
      "visible = false\n size = rand()\n emitter do\n lifetime = 1\n"
      "particle do\n size = parent.size\n bg_mix = rand()\n end\n end";
  for (const std::string draws : {"size = rand()\n bg_mix = rand()", "size = roll()\n bg_mix = roll()",
                                  "for i in 0..2 do\n bg_mix = size\n size = roll()\n end",
                                  "each do\n bg_mix = size\n size = rand()\n end", in_parent_and_child}) {
    Stage stage("def roll() do rand() end\neffect fx do emitter do\n count = 2000\n particle do\n" + draws +
                "\nend end end");
    stage.play({.effect = "fx"});
    const Frame frame = stage.run(2).back();
    ASSERT_EQ(frame.size(), 2000U) << draws;
    double covariance = 0;
    for (const Drawn& particle : frame) covariance += (particle.size - 0.5) * (particle.bg_mix - 0.5) / 2000;
    EXPECT_LT(std::abs(covariance * 12), 0.08) << draws;
  }
}

TEST(FieldFaults, ZeroMakesNoNaN) {
  Stage stage(R"(effect fx do emitter do
      particle do
        lifetime = 0
        pos += normalize(vec2(0, 0))
        each do size = life_done end
      end
      particle do
        speed = 1.0
        each do size = journey_done + heading end
      end
    end end)");
  stage.play({.effect = "fx", .origin = {4, 4}, .target = {4, 4}});
  const auto frames = stage.run();
  ASSERT_EQ(sizes_of(frames), Sizes{2});
  EXPECT_EQ(cells_of(frames), (Cells{{4, 4}}));
  EXPECT_EQ(frames[0][0].size, 0);
  EXPECT_EQ(frames[0][1].size, 1);
}

TEST(FieldFaults, AFadeEndsExactlyAndDoesNotWrap) {
  const Frame frame = frames_of(R"(emitter do
      count = 3
      particle do
        fg = color_lerp(0x102030, 0xf1e2d3, [-1.0, 1.0, 2.0][index])
        bg = :black
        bg.r = 300 + index
      end
    end)",
                                1)
                          .at(0);
  EXPECT_EQ(frame.at(0).fg, 0x102030ffU);
  EXPECT_EQ(frame.at(1).fg, 0xf1e2d3ffU);
  EXPECT_EQ(frame.at(2).fg, 0xf1e2d3ffU);
  EXPECT_EQ(frame.at(2).bg, 0xff0000ffU);
}

TEST(FieldFaults, CellsAreSymmetricAroundZero) {
  EXPECT_EQ(cell_of({-0.6F, -0.4F}), (Cell{-1, 0}));
  const Cells cells =
      cells_of(frames_of("emitter do\n count = 64\n particle do\n to = polar(6.2, index * tau / 64.0)\n "
                         "speed = 0.73\n end\nend"));
  for (const auto& [x, y] : cells) EXPECT_TRUE(cells.contains({-x, -y})) << x << "," << y;
}

TEST(FieldFaults, DragWearsAVelocityDownToExactlyZero) {
  Stage stage = Stage::playing(R"(emitter do particle do
    vel = vec2(1e-36, 0.0)
    each do vel *= 0.5; pos += vel; size = vel.x end
  end end)");
  for (const Frame& frame : stage.run(12)) EXPECT_NE(std::fpclassify(frame.at(0).size), FP_SUBNORMAL);
  EXPECT_EQ(stage.drawn().at(0).size, 0);
}

TEST(FieldFaults, FinishedComesOnceAfterAPause) {
  Stage stage = Stage::playing("emitter do particle do lifetime = 3 end end");
  stage.tick();
  stage.world.set_time_scale(stage.instance, 0);
  stage.run(10);
  EXPECT_TRUE(stage.events().empty());
  stage.world.set_time_scale(stage.instance, 1);
  for (int tick = 0; tick < 10; ++tick) stage.tick();
  EXPECT_EQ(stage.events().size(), 1U);
}

TEST(FieldFaults, ALoopingEffectIsTheSameAfterTwentyMillionTicks) {
  if (!testing_support::kOptimised) GTEST_SKIP() << "it takes minutes unoptimised";
  Stage stage = Stage::playing(R"(emitter do
    lifetime = forever
    rate = 0.5
    particle do
      lifetime = 4
      bg_mix = tick % 3
      each do size = life_done end
    end
  end)");
  const auto looks = [&] {
    std::vector<std::array<float, 3>> seen;
    for (int tick = 0; tick < 240; ++tick) {
      for (const Drawn& particle : stage.tick())
        seen.push_back({static_cast<float>(tick), particle.size, particle.bg_mix});
    }
    return seen;
  };
  looks();
  const auto early = looks();
  EXPECT_EQ(early.size(), 24U);
  stage.world.run_alone(stage.instance, 20'000'040);
  EXPECT_EQ(looks(), early);
}

}  // namespace
}  // namespace mote::test
