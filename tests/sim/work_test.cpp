// The bound on a tick's work. All of it is counted, so nothing here reads a clock.
#include "sim/stage.h"

namespace mote::test {
namespace {

using sim::EventKind;

constexpr uint64_t kWork = 200'000;

std::string effect_of(const std::string& name, const std::string& particle, int count) {
  return "effect " + name + "(n = " + std::to_string(count) + ") do emitter do count = n\n" +
         "particle do lifetime = 6; glyph = \"*\"\n" + particle + "\nend end end\n";
}

const std::string kBystander = effect_of("bystander", "walls = :stop; speed = 0.7; to = vec2(40, nth)", 20);

struct Hog {
  const char* name;
  std::string source;
};

const Hog kHogs[] = {
    {"bounces",
     effect_of("hog", "walls = :bounce; vel = polar(1e6, rand() * tau)\n each do pos += vel end", 400)},
    {"reaches",
     effect_of("hog", "each do for i in 0..30 do size += reach(pos, vec2(1e4, nth + i)).x end end", 100)},
    {"one_reach_for_all",
     effect_of("hog", "each do for i in 0..9 do size += reach(origin, vec2(1e4, i)).x end end", 300)},
    {"signals", effect_of("hog", "each do for i in 0..100 do signal :s, i end end", 100)},
    {"arithmetic", effect_of("hog", "each do for _i in 0..100 do size = pow(size, rand()) end end", 1000)},
    {"births", effect_of("hog", "for _i in 0..100 do size = pow(size, rand()) end", 1000)},
    {"deaths", effect_of("hog", "die\n on death do for i in 0..100 do signal :s, i end end", 100)},
    {"emitters",
     "effect hog do emitter do count = 300; particle do lifetime = 1\n emitter do lifetime = 9; x = 1.0\n"
     "each do for _i in 0..300 do x = pow(x, rand()) end; active = x > 0 end end end end end\n"},
};

std::vector<std::string> walled_room() {
  std::vector<std::string> rows(60, "#" + std::string(78, '.') + "#");
  rows.front() = rows.back() = std::string(80, '#');
  return rows;
}

std::vector<sim::Event> of_kind(const std::vector<sim::Event>& events, EventKind kind) {
  std::vector<sim::Event> found;
  std::ranges::copy_if(events, std::back_inserter(found),
                       [&](const sim::Event& e) { return e.kind == kind; });
  return found;
}

class Overspending : public testing::TestWithParam<Hog> {};

TEST_P(Overspending, EndsTheInstanceAndNoOther) {
  Stage crowded(GetParam().source + kBystander, {.work = kWork});
  Stage alone(GetParam().source + kBystander, {.work = kWork});
  crowded.set_map(walled_room());
  alone.set_map(walled_room());
  const sim::Handle hog = crowded.play({.effect = "hog", .origin = {5, 5}});
  for (Stage* stage : {&crowded, &alone}) stage->play({.effect = "bystander", .origin = {5, 5}, .seed = 1});

  for (int tick = 0; tick < 4; ++tick) {
    const uint64_t before = crowded.world.counts().work;
    const Frame frame = crowded.tick();
    EXPECT_LE(crowded.world.counts().work - before, kWork * 5 / 4);
    EXPECT_EQ(frame, alone.tick()) << tick;
  }
  const std::vector<sim::Event> events = crowded.events();
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(events[0].kind, EventKind::Overspent);
  EXPECT_EQ(events[0].name, "hog");
  EXPECT_EQ(events[0].instance, hog);
  EXPECT_EQ(events[1].kind, EventKind::Finished);
  EXPECT_EQ(crowded.world.touched_rules(), bit_of(Rule::Work));
  EXPECT_EQ(crowded.world.counts().emitters, alone.world.counts().emitters);
}

TEST_P(Overspending, IsNoneOfAnAmpleBudget) {
  Stage stage(GetParam().source);
  stage.set_map(walled_room());
  stage.play({.effect = "hog", .origin = {5, 5}});
  stage.tick();
  EXPECT_GT(stage.world.counts().work, kWork);
  EXPECT_TRUE(of_kind(stage.events(), EventKind::Overspent).empty());
  EXPECT_EQ(stage.world.touched_rules(), 0U);
}

TEST_P(Overspending, ByManyAtOnceIsBoundedToo) {
  Stage stage(GetParam().source + kBystander, {.emitters = 8000, .work = kWork});
  stage.set_map(walled_room());
  for (int i = 0; i < 12; ++i) stage.play({.effect = "hog", .origin = {5, 5}});
  const sim::Handle bystander = stage.play({.effect = "bystander", .origin = {5, 5}});
  stage.tick();
  EXPECT_LE(stage.world.counts().work, kWork * 5 / 2);
  EXPECT_TRUE(stage.world.playing(bystander));
}

TEST_P(Overspending, EndsARunAlone) {
  Stage stage(GetParam().source, {.work = kWork});
  stage.set_map(walled_room());
  uint32_t ran = 0;
  EXPECT_EQ(stage.world.run_alone(stage.play({.effect = "hog", .origin = {5, 5}}), 100, &ran),
            sim::SkipResult::Ended);
  EXPECT_EQ(ran, 1U);
  EXPECT_EQ(of_kind(stage.events(), EventKind::Overspent).size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Work, Overspending, testing::ValuesIn(kHogs),
                         [](const auto& hog) { return hog.param.name; });

TEST(Work, TheDearestGoFirst) {
  Stage stage(kHogs[4].source, {.work = kWork});
  const auto play = [&](int32_t count) {
    const kernel::Parameter n{"n", {.integer = count}};
    return stage.play({.effect = "hog", .parameters = {&n, 1}});
  };
  const std::array instances{play(100), play(300), play(150)};
  stage.tick();
  EXPECT_TRUE(stage.world.playing(instances[0]));
  EXPECT_FALSE(stage.world.playing(instances[1]));
  EXPECT_TRUE(stage.world.playing(instances[2]));
}

TEST(Work, CoversAllTheStepsOfATimeScale) {
  for (const float scale : {1.0F, 64.0F}) {
    Stage stage =
        Stage::playing("emitter do count = 2000; particle do each do size = sin(size + rand()) end end end",
                       {.work = kWork});
    stage.world.set_time_scale(stage.instance, scale);
    stage.tick();
    EXPECT_EQ(stage.world.playing(stage.instance), scale == 1);
  }
}

// A walk in a branch that a lane does not take, or in a lane that is dead, must cost nothing, since which
// lanes run together is not part of the rules.
TEST(Work, CountsOnlyTheWalksThatAreWanted) {
  const auto work_with = [](const std::string& condition) {
    Stage stage(
        effect_of("fx", "each do if " + condition + " do size = reach(pos, vec2(1e4, 5)).x end end", 64));
    stage.set_map(walled_room());
    stage.play({.effect = "fx", .origin = {5, 5}});
    stage.tick();
    return stage.world.counts().work;
  };
  const uint64_t ten = work_with("nth < 10");
  const uint64_t one_more = work_with("nth < 11") - ten;
  EXPECT_GT(one_more, 0U);
  EXPECT_EQ(work_with("nth < 43") - ten, 33 * one_more);
}

TEST(Capacity, IsNeverPassedByTheCount) {
  Stage stage(
      "effect slow do tick_rate = 10; emitter do count = 100; particle do lifetime = 1 end end end\n"
      "effect fast do tick_rate = 60; emitter do count = 100; particle do lifetime = 9 end end end\n",
      {.particles = 100});
  stage.play({.effect = "slow"});
  stage.tick();
  stage.play({.effect = "fast"});
  stage.tick();
  EXPECT_EQ(stage.world.counts().particles, 100U);
}

TEST(Coordinates, ServeASlowParticleToTheirEndAndNoFarther) {
  constexpr auto kEdge = static_cast<float>(kMostCoordinate);
  Stage stage("effect fx do emitter do particle do speed = 0.03 end end end");
  stage.play({.effect = "fx", .origin = {kEdge - 3, kEdge - 3}, .target = {kEdge, kEdge}});
  EXPECT_LT(stage.run().size(), 200U);
  EXPECT_EQ(stage.world.touched_rules(), 0U);

  sim::Handle refused{};
  const Cell far{0, -kMostCoordinate - 1};
  EXPECT_EQ(stage.world.play({.effect = "fx", .origin = {kEdge + 1, 0}}, refused), sim::Status::BadValue);
  EXPECT_EQ(stage.world.play({.effect = "fx", .area = {&far, 1}}, refused), sim::Status::BadValue);
  EXPECT_EQ(stage.world.play({.effect = "fx", .path = {&far, 1}}, refused), sim::Status::BadValue);
  EXPECT_EQ(stage.world.move(stage.play({.effect = "fx"}), {}, middle_of(far)), sim::Status::BadValue);
  EXPECT_EQ(stage.world.touched_rules(), bit_of(Rule::Coordinates));
}

}  // namespace
}  // namespace mote::test
