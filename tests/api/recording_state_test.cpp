// Recordings that start in mid-play, and those that keep only their last seconds.
#include <cmath>
#include <tuple>

#include "api/recording_harness.h"

namespace api_test {
namespace {

// Every kind of record and link: chains, tethers, delays, shared variables, lists, and `once`.
constexpr const char* kTangle = R"(
effect ember(marks = "abc") do
  emitter do
    delay = 2
    count = 1.5
    lifetime = 4
    particle do
      own = if rand() < 0.5 do marks else "xy" end
      lifetime = rand_int(2, 9)
      each do glyph = pick(own); pos.y += 0.3 end
      once age == 3 do signal :warm, index end
    end
  end
end

effect tangle(label = "t") do
  shared ended = 0
  start ember(marks: label) then ember() then ember(marks: "q")
  emitter do
    lifetime = 25
    every = 3
    once age == 7 do count = 2 end
    particle do
      to = pos + polar(9, rand() * tau)
      speed = 0.7
      territorial = true
      each do glyph = cycle(label, ended) end
      on death do ended += 1 end
      emitter do
        spacing = 0.9
        particle do
          lifetime = 4
          glyph = "."
        end
      end
    end
  end
end)";

// Every kind of value, shared and not, in every arena.
constexpr const char* kHoarder = R"(
  defstruct Hero do
    name :: string = "Ash"
    at :: vec2
    mood :: atom = :calm
  end
  enum Loot { Gold(int), Scroll(string, bool), Potion }
  @heroes :: persistent = [Hero{ mood: :OLD }]
  @bag = [Loot.Potion]
  @rows = [[1.5], [2.5]]
  @alias = @rows[0]
  @names = ["x"]
  @log = str_builder_new()
  @scratch :: frame = [1, 2]
  @presses = 0
  def on_tick(dt :: float) do
    @heroes.push(Hero{ name: "h#{@heroes.len}", at: vec2(rand(), mouse_x()) })
    @bag.push(if rand() < 0.5 do Loot.Gold(@bag.cap) else Loot.Scroll("#{@heroes[0].mood}", true) end)
    @alias.push(rand())
    @names.push("x")
    @scratch.push(@rows[0].len)
    str_builder_append(@log, "#{@scratch.len}")
    if key_pressed(:space) do @presses += 1 end
    if key_down(:left) do @presses += 100 end
  end
  def on_draw() do draw_text("#{@presses}", 1, 2, 3, 0xffffffff) end)";

std::string hoarder_with(const char* atom) {
  std::string text = kHoarder;
  return text.replace(text.find("OLD"), 3, atom);
}

using Heard = std::vector<std::tuple<mote_event_kind, mote_instance, uint64_t, int32_t, std::string, float>>;

Heard heard_by(World& world) {
  Heard heard;
  while (const mote_event* event = world.poll_event())
    heard.emplace_back(event->kind, event->instance, event->tag, event->tick, event->name, event->position.x);
  return heard;
}

// Starts to record, runs on, and compares the replay with that, tick by tick.
void expect_replay_from_here(World& world, int ticks) {
  heard_by(world);
  EXPECT_OK(world, start_recording());
  std::vector<std::pair<uint64_t, Heard>> live{{hash_of(world), {}}};
  for (int i = 0; i < ticks && world.get_progress()->next_tick >= 0; ++i) {
    step(world, 1);
    live.emplace_back(hash_of(world), heard_by(world));
  }
  World replay = replaying(recording_of(world));
  ASSERT_EQ(replay.get_counts()->replay_ticks, live.size() - 1);
  for (size_t tick = 0; tick < live.size(); ++tick) {
    if (tick > 0) step(replay, 1);
    ASSERT_EQ(std::pair(hash_of(replay), heard_by(replay)), live[tick]) << "tick " << tick;
  }
  EXPECT_EQ(replay.get_counts()->emitters, world.get_counts()->emitters);
  EXPECT_EQ(replay.step(), MOTE_REPLAY_ENDED);
}

World tangled_world(mote_options options = {.recording_bytes = 1 << 16}) {
  World world(options);
  EXPECT_OK(world, load_source("tangle.mote", kTangle));
  const mote_parameter label{"label", {.type = MOTE_TEXT, .text = "héros"}};
  const mote_instance first =
      play(world, "tangle", {9, 9}, {},
           {.parameters = &label, .parameter_count = 1, .report_cells = true, .tag = 7});
  EXPECT_OK(world, set_time_scale(play(world, "tangle", {3, 3}), 0.7F));
  EXPECT_OK(world, set_time_scale(play(world, "ember"), 5.5F));
  step(world, 1);
  EXPECT_OK(world, set_parameter(first, {"label", {.type = MOTE_TEXT, .text = "new"}}));
  return world;
}

TEST(RecordingFromMidPlay, GoesOnAsTheWorldDidFromAnyTick) {
  for (int start = 0; start < 60; start += 3) {
    SCOPED_TRACE(start);
    World world = tangled_world();
    step(world, start);
    expect_replay_from_here(world, 70);
  }
}

TEST(RecordingFromMidPlay, HoldsEveryLibraryEffect) {
  World world({.particles = 1 << 16, .emitters = 1 << 14, .recording_bytes = 1 << 23, .record_later = true});
  EXPECT_OK(world, load_library());
  std::array<uint8_t, size_t{40} * 20> walls{};
  for (size_t i = 0; i < walls.size(); i += 17) walls[i] = 1;
  EXPECT_OK(world, set_walls({0, walls.data(), 40, 20}));
  EXPECT_OK(world, set_bounds({0, 0, 40, 20}));
  for (size_t i = 0; const mote_effect* effect = world.effect_at(i); ++i)
    play(world, effect->name, {5, 9}, {25, 12});
  for (const int ticks : {10, 30}) {
    step(world, ticks);
    expect_replay_from_here(world, ticks);
  }
}

TEST(RecordingFromMidPlay, HoldsCodeThatWasReplacedAndStillPlays) {
  World world = tangled_world();
  for (int i = 0; i < 3; ++i) {
    EXPECT_OK(world, load_source("tangle.mote", i == 1 ? kTangle : kEffects));
    play(world, i == 1 ? "tangle" : "drip");
    step(world, 2);
  }
  expect_replay_from_here(world, 30);
}

TEST(RecordingFromMidPlay, HoldsAScriptWithAllItHasAndWhatItDrew) {
  World world({.recording_bytes = 1 << 16});
  for (const char* atom : {"forgotten", "other"}) {
    EXPECT_OK(world, load_source("hoarder.mote", hoarder_with(atom).c_str()));
    step(world, 11);
  }
  EXPECT_OK(world, send_input({0, MOTE_INPUT_KEY, mote_key_number("left"), 1}));
  step(world, 1);
  for (const double down : {1, 0})
    EXPECT_OK(world, send_input({0, MOTE_INPUT_KEY, mote_key_number("space"), down}));
  EXPECT_OK(world, send_input({0, MOTE_INPUT_MOUSE, 0, 4, 5}));
  expect_replay_from_here(world, 20);

  World replay = replaying(recording_of(world));
  ASSERT_NE(replay.draw_call_at(0), nullptr);
  EXPECT_EQ(std::string(replay.draw_call_at(0)->text, replay.draw_call_at(0)->text_bytes), "100");
}

TEST(RecordingFromMidPlay, FollowsRandomCalls) {
  for (uint32_t seed = 10; seed < 16; ++seed) {
    RandomGame game(seed);
    game.run(uint64_t{seed} * 17);
    EXPECT_OK(game.world, start_recording());
    const uint64_t start = game.world.get_counts()->ticks;
    const std::vector<uint64_t> hashes = game.run(start + 150);
    World replay = replaying(recording_of(game.world));
    for (uint64_t tick = start + 1; tick < hashes.size(); ++tick) {
      ASSERT_EQ(replay.step(), MOTE_OK) << replay.error();
      ASSERT_TRUE(hashes[tick] == 0 || hashes[tick] == hash_of(replay)) << seed << " " << tick;
    }
    EXPECT_EQ(replay.step(), MOTE_REPLAY_ENDED);
  }
}

// A world that interpolates stores more columns, and so has other pages.
TEST(RecordingFromMidPlay, DoesNotDependOnColumnsOrPages) {
  for (const bool interpolate : {false, true}) {
    World world = tangled_world({.interpolate = interpolate, .recording_bytes = 1 << 20});
    EXPECT_OK(world, load_source("effects.mote", kEffects));
    const mote_parameter amount{"amount", {MOTE_INT, 150}};
    play(world, "spray", {9, 9}, {}, {.parameters = &amount, .parameter_count = 1});
    step(world, 14);
    EXPECT_GT(world.get_counts()->particles, 1024U);
    EXPECT_OK(world, start_recording());
    step(world, 10);
    World replay = replaying(with_header(
        recording_of(world), [&](mote::api::Header& header) { header.options.interpolate = !interpolate; }));
    EXPECT_OK(replay, seek(UINT64_MAX));
    EXPECT_EQ(hash_of(replay), hash_of(world));
  }
}

TEST(RecordingFromMidPlay, IsRefusedWithNoHarmIfTheStateDoesNotFit) {
  World world = world_with_effects({.recording_bytes = 4000});
  play(world, "spray");
  step(world, 20);
  const std::string before = recording_of(world);
  EXPECT_EQ(world.start_recording(), MOTE_FULL);
  EXPECT_TRUE(says(world, "recording_bytes"));
  EXPECT_EQ(recording_of(world), before);
  for (const double seconds : {-1.0, 1e9, std::nan("")})
    EXPECT_EQ(world.start_recording(seconds), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(World().start_recording(), MOTE_NOT_NOW);

  World later({.recording_bytes = 4000, .record_later = true});
  EXPECT_EQ(later.save_recording("never.moterec"), MOTE_NOT_NOW);
  EXPECT_TRUE(says(later, "mote_start_recording"));
}

TEST(RecordingFromMidPlay, DamageToTheStateIsCaughtOrHarmless) {
  World world = tangled_world({.particles = 256,
                               .instances = 4,
                               .emitters = 64,
                               .stack_bytes = 1 << 14,
                               .frame_bytes = 1 << 14,
                               .script_bytes = 1 << 14,
                               .persistent_bytes = 1 << 14,
                               .recording_bytes = 1 << 16});
  EXPECT_OK(world, load_source("hoarder.mote", hoarder_with("old").c_str()));
  step(world, 24);
  EXPECT_OK(world, start_recording());
  step(world, 30);
  const std::string file = recording_of(world);
  const size_t state_begin = file.find("0xffffffff) end");
  std::mt19937 random(1);
  std::array<int, 2> outcomes{};
  for (int i = 0; i < 150; ++i) {
    std::string body = file.substr(0, file.size() - mote::api::kChecksumBytes);
    char& byte = body[state_begin + random() % (body.size() - state_begin)];
    byte = static_cast<char>(i % 2 == 0 ? byte ^ 1 << random() % 3 : static_cast<char>(random()));
    const mote_result result = play_through(world, sealed(body));
    EXPECT_TRUE(result == MOTE_OK || (result >= MOTE_RECORDING_DAMAGED && result <= MOTE_REPLAY_DIVERGED))
        << result;
    ++outcomes[result == MOTE_RECORDING_DAMAGED ? 1 : 0];
  }
  EXPECT_GT(outcomes[0], 10);
  EXPECT_GT(outcomes[1], 10);
}

// Plays a spray every ten frames, at 60 a second.
std::vector<uint64_t> play_frames(World& world, int frames) {
  std::vector<uint64_t> hashes;
  for (int frame = 0; frame < frames; ++frame) {
    const mote_parameter amount{"amount", {MOTE_INT, 2}};
    if (frame % 10 == 0) play(world, "spray", {9, 9}, {}, {.parameters = &amount, .parameter_count = 1});
    EXPECT_OK(world, advance(1.0 / 60));
    hashes.push_back(hash_of(world));
  }
  return hashes;
}

TEST(KillCam, KeepsJustTheLastSeconds) {
  World world = world_with_effects({.recording_bytes = 1 << 16});
  EXPECT_OK(world, start_recording(2));
  play_frames(world, 50);
  EXPECT_EQ(replaying(recording_of(world)).get_counts()->replay_ticks, 50U);
  for (const int frames : {1000, 137, 161}) {
    const std::vector<uint64_t> hashes = play_frames(world, frames);
    World replay = replaying(recording_of(world));
    ASSERT_EQ(replay.get_counts()->replay_ticks, 120U);
    EXPECT_EQ(replay.poll_event(), nullptr);
    for (size_t tick = 0; tick <= 120; ++tick) {
      ASSERT_EQ(hash_of(replay), hashes[hashes.size() - 121 + tick]) << tick;
      EXPECT_EQ(replay.advance(1.0 / 60), tick < 119 ? MOTE_OK : MOTE_REPLAY_ENDED);
    }
    EXPECT_OK(replay, seek(0));
    EXPECT_EQ(hash_of(replay), hashes[hashes.size() - 121]);
  }
}

TEST(KillCam, AllocatesNothing) {
  size_t allocations = 0;
  const mote_allocator counting{[](void* user, size_t bytes, size_t alignment) {
                                  ++*static_cast<size_t*>(user);
                                  return ::operator new(bytes, std::align_val_t{alignment});
                                },
                                [](void*, void* block, size_t, size_t alignment) {
                                  ::operator delete(block, std::align_val_t{alignment});
                                },
                                &allocations};
  World world = world_with_effects({.recording_bytes = 1 << 16, .allocator = counting});
  EXPECT_OK(world, load_source("hoarder.mote", hoarder_with("old").c_str()));
  const size_t before = allocations;
  EXPECT_OK(world, start_recording(0.2));
  play_frames(world, 100);
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(replaying(recording_of(world)).get_counts()->replay_ticks, 12U);
}

TEST(KillCam, KeepsWhatItCanInASmallRoomAndAlwaysEndsNow) {
  for (const size_t room : {8000U, 16000U}) {
    World world = world_with_effects({.recording_bytes = room});
    EXPECT_OK(world, start_recording(600));
    play_frames(world, 4000);
    for (int i = 0; i < 5; ++i) {
      play_frames(world, 43);
      World replay = replaying(recording_of(world, MOTE_FULL));
      EXPECT_OK(replay, seek(UINT64_MAX));
      EXPECT_EQ(hash_of(replay), hash_of(world));
    }
  }
}

TEST(KillCam, OutlastsReloadsAndSnapshotsOfRandomCalls) {
  for (const size_t room : {size_t{1} << 20, size_t{40'000}}) {
    RandomGame game(20, room);
    EXPECT_OK(game.world, start_recording(0.5));
    mote_snapshot snapshot = 0;
    for (uint64_t round = 1; round <= 12; ++round) {
      if (round % 4 == 1) {
        EXPECT_OK(game.world, take_snapshot(snapshot));
      }
      if (round % 4 == 3) {
        EXPECT_OK(game.world, restore_snapshot(snapshot));
      }
      game.run(game.world.get_counts()->ticks + 150);
      const void* bytes = nullptr;
      size_t count = 0;
      const mote_result saved = game.world.get_recording(bytes, count);
      World replay = replaying({static_cast<const char*>(bytes), count});
      EXPECT_OK(replay, seek(UINT64_MAX));
      EXPECT_TRUE(saved == MOTE_FULL ? room < 1 << 20 : hash_of(replay) == hash_of(game.world)) << round;
    }
  }
}

}  // namespace
}  // namespace api_test
