// Whatever a mod does, one call ends within its budget. These count work, and never look at a clock.
#include <algorithm>
#include <array>

#include "api/harness.h"

namespace api_test {
namespace {

constexpr uint64_t kWork = 2'000'000;
// A tick may overrun before its verdict, and a call learns that it should stop only after a tick.
constexpr uint64_t kMostInACall = 3 * kWork;

struct Hog {
  const char* name;
  const char* source;
  int32_t map_side = 0;
};

constexpr std::array kHogs{Hog{"bouncing", R"(effect hog() do emitter do count = 4000; particle do
                                 walls = :bounce; glyph = "x"; lifetime = 50
                                 vel = polar(1e6, rand() * tau)
                                 each do pos += vel end
                               end end end)",
                               4096},
                           Hog{"reaching", R"(effect hog() do emitter do count = 4000; particle do
                                 glyph = "x"; lifetime = 50
                                 each do for i in 0..100 do
                                   pos = reach(pos, pos + polar(10000, i + rand())) * 0.5
                                 end end
                               end end end)",
                               80},
                           Hog{"signalling", R"(effect hog() do emitter do count = 4000; particle do
                                 glyph = "x"; lifetime = 50
                                 each do for i in 0..300 do signal :noise, i end end
                               end end end)"},
                           Hog{"growing", R"(effect hog() do
                                 tick_rate = 60
                                 emitter do lifetime = 40; count = 400; particle do
                                   glyph = "x"; lifetime = 50
                                   each do for i in 0..100 do pos += curl(pos + vec2(i, 0)) * 0.01 end end
                                 end end
                               end)"}};

void PrintTo(const Hog& hog, std::ostream* out) { *out << hog.name; }

// A square room with a hog and an honest dart in it.
class Room {
 public:
  explicit Room(const Hog& hog, mote_options options = {.work = kWork})
      : walls_(static_cast<size_t>(hog.map_side * hog.map_side)), world(world_with_effects(options)) {
    const auto side = static_cast<size_t>(hog.map_side);
    for (size_t i = 0; i < side; ++i) {
      walls_[i] = walls_[i * side] = walls_[i * side + side - 1] = walls_[(side - 1) * side + i] = 1;
    }
    if (side > 0) {
      EXPECT_OK(world, set_walls({0, walls_.data(), hog.map_side, hog.map_side}));
    }
    EXPECT_OK(world, load_source("hog.mote", hog.source));
    dart = play(world, "dart", {1, 1}, {60, 1});
    mod = play(world, "hog", {40, 40}, {}, {.tag = 66});
  }

 private:
  std::vector<uint8_t> walls_;

 public:
  World world;
  mote_instance dart = 0;
  mote_instance mod = 0;
};

template <class Call>
uint64_t work_of(World& world, Call call) {
  const uint64_t before = world.get_progress()->work;
  call();
  return world.get_progress()->work - before;
}

std::vector<mote_event> verdicts_of(World& world) {
  std::vector<mote_event> events = events_of(world);
  std::erase_if(events, [](const mote_event& event) { return event.kind != MOTE_EVENT_OVERSPENT; });
  return events;
}

// Frames may stop short, so this goes by the world's own time.
std::vector<mote_event> run_until(World& world, double seconds, double frame) {
  std::vector<mote_event> verdicts;
  for (double left = seconds; left > 1e-9; left = seconds - world.get_progress()->seconds) {
    EXPECT_LE(work_of(world, [&] { EXPECT_OK(world, advance(std::min(frame, left))); }), kMostInACall);
    for (const mote_event& event : verdicts_of(world)) verdicts.push_back(event);
  }
  return verdicts;
}

class Overspender : public testing::TestWithParam<Hog> {};

TEST_P(Overspender, IsNamedAndKilledAndTheOthersPlayOn) {
  Room room(GetParam());
  const std::vector<mote_event> verdicts = run_until(room.world, 1, 0.25);
  ASSERT_EQ(verdicts.size(), 1U);
  EXPECT_EQ(verdicts[0].instance, room.mod);
  EXPECT_EQ(verdicts[0].tag, 66U);
  EXPECT_STREQ(verdicts[0].name, "hog");
  EXPECT_FALSE(room.world.is_playing(room.mod));
  EXPECT_EQ(glyphs_in(room.world, {20, 1, 3, 1}), ".*.");
}

TEST_P(Overspender, MeetsTheSameEndHoweverTimeIsCut) {
  std::vector<std::tuple<int32_t, uint64_t, uint64_t>> ends;
  for (const double frame : {0.25, 1.0 / 60, 0.0031}) {
    Room room(GetParam());
    const std::vector<mote_event> verdicts = run_until(room.world, 1, frame);
    ASSERT_EQ(verdicts.size(), 1U);
    ends.emplace_back(verdicts[0].tick, hash_of(room.world), room.world.get_progress()->work);
    EXPECT_EQ(ends.back(), ends.front()) << frame;
  }
}

TEST_P(Overspender, CostsTheSameOnEveryInstructionSet) {
  std::vector<uint64_t> costs;
  for (size_t i = 0; const char* set = mote_instruction_set_at(i); ++i) {
    Room room(GetParam(), {.work = kWork, .instruction_set = set});
    run_until(room.world, 0.5, 0.05);
    costs.push_back(room.world.get_progress()->work);
    EXPECT_EQ(costs.back(), costs.front()) << set;
  }
}

TEST_P(Overspender, ReplaysInAWorldWithAnotherBudget) {
  Hog hog = GetParam();
  hog.map_side = std::min(hog.map_side, 300);
  Room room(hog, {.recording_bytes = 1 << 20, .work = kWork});
  const std::vector<mote_event> verdicts = run_until(room.world, 1, 0.25);
  const std::string file = recording_of(room.world);
  World viewer({.work = MOTE_USUAL_WORK});
  EXPECT_OK(viewer, replay(file.data(), file.size()));
  std::vector<mote_event> replayed;
  mote_result result = MOTE_OK;
  while ((result = viewer.step()) == MOTE_OK) {
    for (const mote_event& event : verdicts_of(viewer)) replayed.push_back(event);
  }
  EXPECT_EQ(result, MOTE_REPLAY_ENDED) << viewer.error();
  ASSERT_TRUE(verdicts.size() == 1 && replayed.size() == 1);
  EXPECT_EQ(replayed[0].tick, verdicts[0].tick);
  EXPECT_EQ(hash_of(viewer), hash_of(room.world));
}

INSTANTIATE_TEST_SUITE_P(Work, Overspender, testing::ValuesIn(kHogs),
                         [](const testing::TestParamInfo<Hog>& hog) { return hog.param.name; });

TEST(Work, AHostThatSetsNoBudgetGetsNoNewKindOfEvent) {
  Room room(kHogs[2], {.recording_bytes = 1 << 20, .work = kWork});
  step(room.world, 1);
  const std::string file = recording_of(room.world);
  World viewer;
  EXPECT_OK(viewer, replay(file.data(), file.size()));
  step(viewer, 1);
  std::vector<mote_instance> named;
  for (const mote_event& event : events_of(viewer)) {
    EXPECT_LE(event.kind, MOTE_EVENT_REACHED);
    if (std::string_view(event.name) == "overspent") named.push_back(event.instance);
  }
  EXPECT_EQ(named, std::vector{room.mod});
}

TEST(Work, CatchingUpDoesNotRepeatAnEndlessLoop) {
  World world = world_with_effects({.work = kWork});
  EXPECT_OK(world, load_source("spin.mote", R"(@tries = 0
    def on_tick(dt :: float) do @tries += 1; while true do end end
    def tries() :: int do @tries end)"));
  const mote_instance dart = play(world, "dart", {}, {2, 0});
  for (int64_t frame = 1; frame <= 12; ++frame) {
    EXPECT_LE(work_of(world, [&] { EXPECT_EQ(world.advance(5), MOTE_SCRIPT_FAULT); }), kMostInACall);
    EXPECT_TRUE(says(world, "spin.mote:2"));
    mote_value tries{};
    EXPECT_OK(world, call("tries", {}, &tries));
    EXPECT_EQ(tries.integer, frame);
  }
  EXPECT_FALSE(world.is_playing(dart));
}

TEST(Work, ACallOfTheScriptIsBoundedToo) {
  World world({.work = kWork});
  EXPECT_OK(world, load_source("spin.mote", "def spin() do while true do end end"));
  EXPECT_LE(work_of(world, [&] { EXPECT_EQ(world.call("spin"), MOTE_SCRIPT_FAULT); }), kMostInACall);
}

// Each of its ticks is within the budget, and a quarter of a second of them is far beyond it.
constexpr const char* kBusy = R"(effect busy() do
  tick_rate = 1000
  emitter do count = 200; particle do
    glyph = "x"
    each do for i in 0..20 do pos += curl(pos + vec2(i, 0)) * 0.01 end end
  end end
end)";

TEST(Work, ManyTicksStopAsAfterAStallAndLoseNothing) {
  World tight({.work = kWork});
  World roomy({.work = UINT64_MAX});
  for (World* world : {&tight, &roomy}) {
    EXPECT_OK(*world, load_source("busy.mote", kBusy));
    play(*world, "busy");
  }
  EXPECT_LE(work_of(tight, [&] { EXPECT_OK(tight, advance(0.25)); }), kWork);
  EXPECT_GT(tight.get_counts()->ticks, 1U);
  EXPECT_LT(tight.get_progress()->seconds, 0.125);
  EXPECT_TRUE(run_until(tight, 0.25, 0.25).empty());
  EXPECT_OK(roomy, advance(0.25));
  EXPECT_EQ(roomy.get_counts()->ticks, 250U);
  EXPECT_EQ(hash_of(tight), hash_of(roomy));
}

TEST(Work, PrewarmAndSkipStopAndCanGoOn) {
  World world({.recording_bytes = 1 << 20, .work = kWork});
  EXPECT_OK(world, load_source("busy.mote", kBusy));
  const mote_instance busy = play(world, "busy");
  for (int again = 0; again < 2; ++again) {
    const uint64_t prewarmed =
        work_of(world, [&] { EXPECT_EQ(world.prewarm(busy, UINT32_MAX), MOTE_TICK_LIMIT); });
    EXPECT_TRUE(says(world, "`work`"));
    const uint64_t skipped = work_of(
        world, [&] { EXPECT_EQ(world.skip(busy, UINT32_MAX, [](const mote_event&) {}), MOTE_TICK_LIMIT); });
    EXPECT_TRUE(says(world, "`work`"));
    for (const uint64_t work : {prewarmed, skipped}) EXPECT_TRUE(work > kWork / 2 && work <= kWork) << work;
  }
  EXPECT_OK(world, prewarm(busy, 1));
  expect_replays(world);
}

TEST(Work, AnInstanceThatDoesNothingCannotBeSkippedForEver) {
  World world({.work = kWork / 10});
  EXPECT_OK(world,
            load_source("idle.mote", R"(effect idle() do emitter do particle do glyph = "x" end end end)"));
  const mote_instance idle = play(world, "idle");
  EXPECT_EQ(world.prewarm(idle, UINT32_MAX), MOTE_TICK_LIMIT);
  EXPECT_OK(world, set_time_scale(idle, 0));
  EXPECT_EQ(world.skip(idle, UINT32_MAX, [](const mote_event&) {}), MOTE_TICK_LIMIT);
}

TEST(Work, DrawingLeavesOutAScriptsHugeCirclesAndSaysSo) {
  World world = world_with_effects({.work = 10 * kWork});
  EXPECT_OK(world, load_source("circles.mote", R"(
    def on_draw() do for i in 0..16000 do draw_circle(40, 25, 1000 + i, rgba(9, 9, 9, 9)) end end)"));
  play(world, "dart");
  EXPECT_OK(world, advance(0.05));
  const auto expect_bounded = [&] {
    const mote_drawing& drawing = *world.last_drawing();
    EXPECT_LE(drawing.work, 15 * kWork);
    EXPECT_GT(drawing.left_out, 0U);
    EXPECT_EQ(drawing.instance, 0U);
  };
  EXPECT_EQ(glyphs_in(world, {0, 0, 80, 50})[1], '*');
  expect_bounded();
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  EXPECT_OK(world, list_cells({0, 0, 80, 50}, cells, count));
  expect_bounded();
  std::vector<mote_rgba> pixels(size_t{200} * 200);
  EXPECT_OK(world, draw_pixels({0, pixels.data(), 200, 200}));
  expect_bounded();
}

TEST(Work, RecordingAMapThatNeverChangesTakesNoRoom) {
  const std::vector<uint8_t> grid(size_t{1024} * 1024);
  std::array<size_t, 2> growth{};
  for (const bool mapped : {false, true}) {
    World world = world_with_effects({.recording_bytes = 1 << 20, .work = kWork});
    if (mapped) {
      EXPECT_OK(world, set_walls({0, grid.data(), 1024, 1024}));
    }
    if (mapped) {
      EXPECT_OK(world, set_sight({0, grid.data(), 1024, 1024}));
    }
    play(world, "drip");
    step(world, 1);
    const size_t before = recording_of(world).size();
    step(world, 20);
    growth[mapped ? 1 : 0] = recording_of(world).size() - before;
  }
  // A hash takes from 1 to 10 bytes.
  EXPECT_LT(growth[1], growth[0] + 10);
}

TEST(Work, PointsBeyondTheStatedRangeAreRefused) {
  World world = world_with_effects();
  const mote_instance dart = play(world, "dart", {5e5F, -5e5F}, {-5e5F, 5e5F});
  const mote_vec2 far{4e6F, 4e6F};
  const mote_cell far_cell{0, -500'001};
  const mote_text_cell far_text{far_cell, 'x'};
  for (const mote_result result :
       {world.play("dart", far, {}), world.play("dart", {}, far), world.move(dart, far, {}),
        world.teleport(dart, {}, far), world.glide(dart, far, {}, 1),
        world.play("dart", {}, {}, {.targets = &far, .target_count = 1}),
        world.play("dart", {}, {}, {.area = &far_cell, .area_count = 1}),
        world.play("dart", {}, {}, {.path = &far_cell, .path_count = 1}),
        world.play("dart", {}, {}, {.text = &far_text, .text_count = 1})}) {
    EXPECT_EQ(result, MOTE_BAD_ARGUMENT);
  }
  EXPECT_TRUE(says(world, "500,000"));
}

TEST(Work, ASlowParticleArrivesAtTheEdgeOfTheRange) {
  World world = world_with_effects();
  const mote_parameter slow{"pace", {MOTE_FLOAT, 0, 0.03}};
  const mote_instance dart = play(world, "dart", {5e5F, 0}, {5e5F - 3, 0}, {0, &slow, 1});
  int32_t impact = 0;
  EXPECT_OK(world, skip(dart, 200, [&](const mote_event& event) {
              if (event.kind == MOTE_EVENT_SIGNAL) impact = event.cell.x;
            }));
  EXPECT_EQ(impact, 499'997);
}

TEST(Work, TheCountOfParticlesStaysWithinTheCapacity) {
  World world({.particles = 2000});
  EXPECT_OK(world, load_library());
  for (size_t i = 0; i < 200; ++i) {
    const mote_effect* effect = world.effect_at(i % 75);
    play(world, effect->name, {40, 12}, {50, 14});
  }
  for (int tick = 0; tick < 30; ++tick) {
    step(world, 1);
    EXPECT_LE(world.get_counts()->particles, 2000U) << tick;
  }
  EXPECT_GT(world.get_counts()->dropped_particles, 0U);
}

}  // namespace
}  // namespace api_test
