// What a host does with a world: capacities, handles, time, reloads and snapshots.
#include "sim/stage.h"

namespace mote::test {
namespace {

const std::string kSpray = R"(effect spray(n = 30, marks = "*") do emitter do
    lifetime = 12
    count = n
    particle do
      to = on_circle(origin, 9.0)
      speed = rand_range(0.3, 2.0)
      glyph = pick(marks)
      when chance(0.02) do signal :crackle, index end
      on death do
        if chance(0.1) do emitter do particle do lifetime = 2 end end end
      end
    end
  end end)";

void expect_empty(sim::World& world) {
  const sim::Counts counts = world.counts();
  EXPECT_EQ(counts.particles + counts.emitters + counts.instances, 0U);
  EXPECT_FALSE(world.next_tick());
}

TEST(Capacity, DropsTheLatestBornAndCountsThem) {
  Stage stage =
      Stage::playing("emitter do\n count = 1000\n particle do size = index end\nend", {.particles = 999});
  EXPECT_EQ(stage.tick().back().size, 998);
  EXPECT_EQ(stage.world.counts().dropped_particles, 1U);
}

TEST(Capacity, IsAllUsableWhenEveryParticleDiesEachTick) {
  Stage stage = Stage::playing("emitter do\n lifetime = 9\n count = 5000\n particle do lifetime = 1 end\nend",
                               {.particles = 5000});
  EXPECT_EQ(sizes_of(stage.run()), Sizes(9, 5000));
}

TEST(Capacity, BoundsSubEmittersThatMultiply) {
  Stage stage = Stage::playing(R"(emitter do
      lifetime = forever
      count = 50
      particle do each do emitter do
        lifetime = forever
        count = 1e9
        particle do each do emitter do lifetime = forever end end end
      end end end
    end)",
                               {.particles = 500, .instances = 1, .emitters = 100});
  stage.run(10);
  EXPECT_EQ(stage.world.counts().particles, 500U);
  EXPECT_EQ(stage.world.counts().emitters, 100U);
  EXPECT_GT(stage.world.counts().dropped_emitters, 0U);
  stage.world.kill(stage.instance);
  expect_empty(stage.world);
}

TEST(Capacity, RefusesOneInstanceOrAreaCellTooMany) {
  Stage stage(kSpray, {.instances = 2, .area_cells = 4});
  sim::Handle handle{};
  const std::vector<Cell> area(5);
  EXPECT_EQ(stage.world.play({.effect = "spray", .area = area}, handle), sim::Status::Full);
  stage.play({.effect = "spray", .area = std::span(area).first(4)});
  stage.play({.effect = "spray"});
  EXPECT_EQ(stage.world.play({.effect = "spray"}, handle), sim::Status::Full);
}

TEST(Handles, GoStaleAndAreNotReused) {
  Stage stage(kSpray);
  const sim::Handle first = stage.play({.effect = "spray"});
  stage.run();
  stage.tick();
  expect_empty(stage.world);
  EXPECT_NE(stage.play({.effect = "spray"}), first);
  EXPECT_EQ(stage.world.stop(first), sim::Status::Stale);
  EXPECT_EQ(stage.world.kill(sim::Handle::None), sim::Status::Stale);
}

TEST(Parameters, AreCheckedAndMayBeGlyphs) {
  Stage stage(kSpray);
  stage.play({.effect = "spray"});
  const auto set = [&](const kernel::Parameter& parameter) {
    return stage.world.set_parameter(stage.instance, parameter);
  };
  EXPECT_EQ(set({"m", {}}), sim::Status::UnknownParameter);
  EXPECT_EQ(set({"n", {.type = lang::TypeKind::Color}}), sim::Status::WrongType);
  EXPECT_EQ(set({"marks", {.type = lang::TypeKind::Glyphs, .text = "\x1b"}}), sim::Status::BadValue);
  EXPECT_EQ(set({"marks", {.type = lang::TypeKind::Glyphs, .text = "é"}}), sim::Status::Ok);
  EXPECT_TRUE(stage.tick().at(0).glyph == U'é');
}

TEST(Stopping, EndsAParticleThatWouldRestForEverAndAllowsAFarewell) {
  Stage stage = Stage::playing(R"(emitter do
      lifetime = forever
      every = 1000
      particle do glyph = "a" end
      once stopping do emitter do particle do lifetime = 2 end end end
    end)");
  stage.run(5);
  stage.world.stop(stage.instance);
  EXPECT_EQ(sizes_of(stage.run()), (Sizes{1, 1, 1}));
}

TEST(Looping, IsKnownFromHowAnEffectIsWritten) {
  const Stage stage(R"(
    effect timed(ticks = 5) do emitter do
      lifetime = ticks
      particle do lifetime = 1 end
    end end
    effect endless = timed(ticks: forever)
    effect starter do start endless() end
    effect cut_short do start endless(ticks: 3) end
    effect lingers do emitter do particle do when stopping do die end end end end
    effect flies do emitter do particle do speed = 1.0 end end end)");
  std::vector<std::string_view> looping;
  for (const kernel::EffectInfo* effect : stage.world.effects()) {
    if (effect->looping) looping.push_back(effect->name);
  }
  EXPECT_EQ(looping, (std::vector<std::string_view>{"endless", "starter", "lingers"}));
}

TEST(Time, AScaledInstanceShowsTheSameFramesLater) {
  Stage alone(kSpray);
  alone.play({.effect = "spray", .origin = {500, 0}, .seed = 1});
  const std::vector<Frame> wanted = alone.run();

  Stage crowd(kSpray);
  const sim::Handle slow = crowd.play({.effect = "spray", .origin = {500, 0}, .seed = 1});
  crowd.world.set_time_scale(slow, 0.1F);
  for (const Frame& frame : wanted) {
    const sim::Handle other = crowd.play({.effect = "spray"});
    crowd.world.set_time_scale(other, 1.5F);
    for (int tick = 0; tick < 10; ++tick) crowd.world.step();
    if (frame.size() % 2 == 0) crowd.world.kill(other);
    Frame mine = crowd.drawn();
    std::erase_if(mine, [](const Drawn& particle) { return particle.pos.x < 400; });
    ASSERT_EQ(mine, frame);
  }
}

TEST(Time, EachRateTicksOnItsOwnClock) {
  Stage stage(R"(effect slow do emitter do
      lifetime = forever
      each do signal :t, 1 end
    end end
    effect fast do
      tick_rate = 7
      emitter do
        lifetime = forever
        each do signal :t, 100 end
      end
    end)");
  stage.play({.effect = "slow"});
  stage.play({.effect = "fast"});
  stage.world.advance_to(sim::kFlicksPerSecond);
  float sum = 0;
  for (const float value : stage.signalled()) sum += value;
  EXPECT_EQ(sum, 720);
}

TEST(Events, ReportEachCellOnceOnTheTickThatItIsReached) {
  Stage stage("effect fx do emitter do\n lifetime = 2\n particle do speed = 1.0 end\nend end");
  for (int round = 0; round < 2; ++round) {
    stage.play({.effect = "fx", .target = {3, 0}, .tag = 77, .report_cells = true});
    stage.run();
    std::vector<int> reached;
    for (const sim::Event& event : stage.events()) {
      EXPECT_EQ(event.tag, 77U);
      if (event.kind == sim::EventKind::Reached)
        reached.push_back(event.tick * 10 + cell_of(event.position).x);
    }
    EXPECT_EQ(reached, (std::vector{1, 12, 23}));
    stage.tick();
  }
}

TEST(Reload, OldInstancesFinishOnOldCodeUpToFourGenerations) {
  const auto version = [](int n) {
    return "effect fx do emitter do particle do\n signal :born\n size = " + std::to_string(n) +
           "\nend end end";
  };
  Stage stage(version(1));
  for (int n = 2; n <= 6; ++n) {
    stage.play({.effect = "fx"});
    stage.tick();
    stage.world.load("test", compile(version(n)));
  }
  stage.play({.effect = "fx"});
  std::vector<float> sizes;
  for (const Drawn& particle : stage.tick()) sizes.push_back(particle.size);
  EXPECT_EQ(sizes, (std::vector<float>{3, 4, 5, 6}));
  EXPECT_EQ(stage.events().at(0).name, "born");
}

TEST(Snapshots, RestoreToTheSameFramesAcrossAReload) {
  Stage stage(kSpray);
  stage.play({.effect = "spray"});
  stage.run(5);
  const auto snapshot = stage.world.snapshot();
  const std::vector<Frame> wanted = stage.run();
  stage.world.load("test", compile("effect other do end"));
  stage.world.restore(*snapshot);
  EXPECT_EQ(stage.run(), wanted);
}

}  // namespace
}  // namespace mote::test
