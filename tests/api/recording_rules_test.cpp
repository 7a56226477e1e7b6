// Replays that meet a corrected rule. These are forged, to put each kind of entry out of step; tests/compat
// has those that the first release really made.
#include "api/recording_harness.h"

namespace api_test {
namespace {

constexpr mote::Vec2 kTooFar{3e6, 0};

mote_instance handle(uint32_t slot, uint32_t serial = 1) { return uint64_t{serial} << 32 | slot; }

std::string ticks(int count, const std::string& tick = encoded(Entry::Tick)) {
  std::string entries;
  for (int i = 0; i < count; ++i) entries += tick;
  return entries;
}

std::string first_play_entry(std::string_view effect, mote::Vec2 origin = {}) {
  return encoded(Entry::FirstPlay, effect, origin, mote::Vec2{}, false, 0U, 0U, false, 0U, 0U, 0U);
}

// It must end with a notice by stepping, advancing and seeking alike. Under today's rules it must diverge.
World played_adrift(const std::string& entries, uint64_t length) {
  World world;
  EXPECT_EQ(play_through(world, forged(entries, {}, length)), MOTE_REPLAY_DIVERGED);
  const std::string file = forged(entries, {}, length, 1);
  for (const bool by_time : {true, false}) {
    EXPECT_OK(world, replay(file.data(), file.size()));
    EXPECT_EQ(world.replay_notice(), nullptr);
    mote_result result = MOTE_OK;
    for (int i = 0; i < 5000 && result == MOTE_OK; ++i)
      result = by_time ? world.advance(1.0 / 144) : world.step();
    EXPECT_EQ(result, MOTE_REPLAY_ENDED) << world.error();
    EXPECT_TRUE(says(world, "places beyond"));
    EXPECT_NE(world.replay_notice(), nullptr);
    EXPECT_EQ(world.get_counts()->ticks, length);
  }
  const uint64_t hash = hash_of(world);
  EXPECT_OK(world, seek(1));
  EXPECT_OK(world, seek(UINT64_MAX));
  EXPECT_EQ(hash_of(world), hash);
  return world;
}

TEST(CorrectedRule, TicksInWhichNothingPlaysAnyMoreStillTakeTheirTime) {
  World world = played_adrift(load_entry(kEffects) + first_play_entry("drip", kTooFar) + ticks(40), 40);
  EXPECT_DOUBLE_EQ(world.get_progress()->seconds, 2);
}

TEST(CorrectedRule, WhatStillPlaysRunsThroughAWaitOfAnyLength) {
  const std::string start =
      load_entry(kEffects) + first_play_entry("drip", kTooFar) + first_play_entry("spray");
  for (const uint64_t wait : {uint64_t{705'600'000} * 2, uint64_t{1} << 55}) {
    World world = played_adrift(start + ticks(3) + encoded(Entry::Wait, wait) + ticks(2), 5);
    EXPECT_EQ(world.get_counts()->particles, 0U);
    EXPECT_GT(world.get_progress()->particle_ticks, 5000U);
  }
}

TEST(CorrectedRule, CallsFindTheirInstancesThoughHandlesHaveShifted) {
  const std::string steering = encoded(Entry::Teleport, handle(2), mote::Vec2{2, 0}, mote::Vec2{}) +
                               encoded(Entry::Move, handle(0), mote::Vec2{7, 0}, mote::Vec2{}) +
                               encoded(Entry::Kill, handle(1)) + ticks(1);
  const std::string far = load_entry(kEffects) + play_entry("drip", 0, kTooFar);
  World world = played_adrift(far + play_entry("drip", 1, {1, 0}) + play_entry("drip", 2) + steering, 1);
  EXPECT_EQ(glyphs_in(world, {0, 1, 8, 1}), "..o.....");

  // Format 1 does not say which handle a play got.
  const auto moved = [](uint32_t slot, float x) {
    return first_play_entry("drip") + encoded(Entry::Teleport, handle(slot), mote::Vec2{x, 0}, mote::Vec2{});
  };
  World first = played_adrift(load_entry(kEffects) + first_play_entry("drip", kTooFar) + moved(1, 1) +
                                  moved(2, 2) + moved(3, 3) + encoded(Entry::Kill, handle(2)) + ticks(1),
                              1);
  EXPECT_EQ(glyphs_in(first, {0, 1, 8, 1}), ".o.o....");
}

TEST(CorrectedRule, AScriptGoesOnWithTooFewAnswersOrTooMany) {
  constexpr const char* kAsker = R"(
    extern fn roll() -> int
    @sum = 0
    def on_tick(dt :: float) do @sum += roll() end
    def on_draw() do draw_text("#{@sum}", 0, 0, 1, 0xffffffff) end)";
  constexpr auto kInt = mote::lang::TypeKind::Int;
  const mote::api::RecordedExtern roll{"roll", {.results = {&kInt, 1}}};
  const std::string five = encoded(Entry::ExternResult, true, mote::script::Value{kInt, 5});
  const std::string text =
      encoded(Entry::ExternResult, true, mote::script::Value{mote::lang::TypeKind::String});
  const auto tick = [](const std::string& answers) {
    return encoded(Entry::ScriptTick) + answers + encoded(Entry::Tick);
  };
  World world = played_adrift(
      load_entry(kEffects) + encoded(Entry::Load, mote::api::RecordedLoad{"b.mote", kAsker, {}, {&roll, 1}}) +
          first_play_entry("drip", kTooFar) + tick(five) + tick("") + ticks(1) +
          tick(five + first_play_entry("spray") + five) + five + tick(text) + tick(five),
      6);
  EXPECT_EQ(std::string(world.draw_call_at(0)->text, world.draw_call_at(0)->text_bytes), "15");
  EXPECT_DOUBLE_EQ(world.get_progress()->seconds, 5.0 / 60);
  EXPECT_EQ(world.get_counts()->instances, 1U);
}

TEST(CorrectedRule, ExcusesNothingUnlessItWasTouched) {
  World world;
  const std::string entries = load_entry(kEffects) + first_play_entry("drip") + ticks(1);
  EXPECT_EQ(play_through(world, forged(entries, {}, 1, 1)), MOTE_OK);
  EXPECT_EQ(play_through(world, forged(entries + encoded(Entry::Check, 1U), {}, 1, 1)), MOTE_REPLAY_DIVERGED);
}

}  // namespace
}  // namespace api_test
