#include <array>
#include <filesystem>
#include <random>

#include "api/harness.h"
#include "api/record_format.h"
#include "support/temp_folder.h"

namespace api_test {
namespace {

using mote::api::Entry;

constexpr const char* kRecordedScript = R"(
  extern fn roll(sides: int) -> int
  extern fn title() -> string
  @total :: persistent = roll(1000)
  @name = ""
  def on_tick(dt :: float) do
    if key_pressed(:space) do play(:dart, vec2(mouse_x(), roll(9)), vec2(9, 9)) end
    if rand() < 0.1 do @name = title() end
  end
  def on_draw() do
    if mouse_down(0) do draw_circle(roll(20), 3, 1, 0xff0000ff) end
  end
  def add(n :: int) do @total += 1000 / n + roll(6) end)";

// A game that makes every kind of call, at random. Its externs change the map and play effects too.
class RandomGame {
 public:
  explicit RandomGame(uint32_t seed, size_t room = 1 << 22)
      : world(world_with_effects({.seed = seed, .particles = 2048, .recording_bytes = room})), random_(seed) {
    constexpr mote_type kSides = MOTE_INT;
    const auto roll = [](void* user, const mote_value* arguments, mote_value* result) {
      auto& game = *static_cast<RandomGame*>(user);
      if (game.below(8) == 0) game.steer();
      result->integer = game.below(static_cast<uint32_t>(arguments[0].integer));
      return true;
    };
    const auto title = [](void* user, const mote_value*, mote_value* result) {
      result->text = static_cast<RandomGame*>(user)->below(2) == 0 ? "" : "héros";
      return true;
    };
    EXPECT_OK(world, define_extern({0, "roll", roll, this, MOTE_INT, &kSides, 1}));
    EXPECT_OK(world, define_extern({0, "title", title, this, MOTE_TEXT}));
    EXPECT_OK(world, load_source("game.mote", kRecordedScript));
  }

  // Returns the hash after each tick. Where several ran in one frame, all but the last are 0.
  std::vector<uint64_t> run(uint64_t ticks) {
    std::vector<uint64_t> hashes(1);
    while (hashes.size() <= ticks) {
      for (uint32_t calls = below(3); calls > 0; --calls) below(2) == 0 ? steer() : drive();
      const uint64_t before = world.get_counts()->ticks;
      changed_in_frame_ = false;
      below(2) == 0 ? world.step() : world.advance(below(50) / 1000.0);
      const uint64_t after = world.get_counts()->ticks;
      hashes.resize(after + 1);
      // The map counts in the hash, and a change to it during the last `on_draw` is recorded with the next
      // tick.
      if (after > before) hashes.back() = changed_in_frame_ ? 0 : hash_of(world);
    }
    return hashes;
  }

  World world;

 private:
  uint32_t below(uint32_t end) { return static_cast<uint32_t>(random_() % end); }
  mote_vec2 point() { return {static_cast<float>(below(160)) / 10, static_cast<float>(below(160)) / 10}; }

  void steer() {
    constexpr std::array kNames{"dart", "spray", "drip", "tour", "glide"};
    mote_instance& instance = instances_[below(8)];
    const mote_parameter tint{"tint", {MOTE_COLOR, below(UINT32_MAX)}};
    const std::array<mote_cell, 2> area{{{-3, 2}, {static_cast<int32_t>(below(9)), 4}}};
    const mote_vec2 a = point();
    const mote_vec2 b = point();
    changed_in_frame_ = true;
    switch (below(12)) {
      case 0: world.move(instance, a, b); break;
      case 1: world.teleport(instance, a, b); break;
      case 2: world.set_parameter(instance, tint); break;
      case 3: world.set_time_scale(instance, a.x / 8); break;
      case 4: world.stop(instance); break;
      case 5: map_[below(256)] ^= 1; break;
      case 6: map_[256 + below(256)] ^= 2; break;
      case 7: world.set_walls({0, below(9) == 0 ? nullptr : map_.data(), 16, 16}); break;
      case 8: world.set_sight({0, below(2) == 0 ? nullptr : map_.data() + 256, 8, 16, 2}); break;
      case 9: world.set_bounds({-1, -1, static_cast<int32_t>(below(30)), 30}); break;
      default:
        world.kill(instance);
        const char* name = kNames[below(kNames.size())];
        world.play(name, a, b, {0, &tint, below(4) / 3, area.data(), 2, &a, 1, below(3), below(2) == 0},
                   &instance);
    }
  }

  void drive() {
    const mote_instance instance = instances_[below(8)];
    const auto down = static_cast<double>(below(2));
    switch (below(8)) {
      case 0: world.prewarm(instance, below(5)); break;
      case 1: world.skip(instance, below(9), [this](const mote_event&) { map_[below(256)] = 0; }); break;
      case 2: world.send_input({0, MOTE_INPUT_KEY, mote_key_number("space"), down}); break;
      case 3: world.send_input({0, MOTE_INPUT_MOUSE, 0, point().x}); break;
      case 4: world.send_input({0, MOTE_INPUT_MOUSE_BUTTON, 0, down}); break;
      case 5: world.call("add", {{MOTE_INT, below(20)}}); break;
      case 6: events_of(world); break;
      default:
        if (below(100) == 0) world.load_source("effects.mote", kEffects);
        if (below(100) == 0) world.load_source("game.mote", kRecordedScript);
    }
  }

  std::mt19937 random_;
  std::array<uint8_t, 512> map_{};
  std::array<mote_instance, 8> instances_{};
  bool changed_in_frame_ = false;
};

World replaying(const std::string& file, const mote_options& options = {}) {
  World world(options);
  EXPECT_OK(world, replay(file.data(), file.size()));
  return world;
}

TEST(Recording, TenThousandTicksOfRandomCallsReplayAndSeekToTheSameHashes) {
  RandomGame game(1);
  std::vector<uint64_t> hashes = game.run(10000);
  World replay = replaying(recording_of(game.world));
  ASSERT_EQ(replay.get_counts()->replay_ticks, hashes.size() - 1);
  size_t compared = 0;
  for (size_t tick = 1; tick < hashes.size(); ++tick) {
    ASSERT_EQ(replay.step(), MOTE_OK) << replay.error();
    const uint64_t hash = hash_of(replay);
    ASSERT_TRUE(hashes[tick] == 0 || hashes[tick] == hash) << tick;
    compared += hashes[tick] != 0 ? 1 : 0;
    hashes[tick] = hash;
  }
  EXPECT_GT(compared, 5000U);
  EXPECT_EQ(replay.step(), MOTE_REPLAY_ENDED);
  EXPECT_EQ(hash_of(replay), hash_of(game.world));
  for (const uint64_t tick : {9000U, 8999U, 8999U, 1U, 256U, 5001U, 10000U, 4097U}) {
    EXPECT_OK(replay, seek(tick));
    EXPECT_EQ(replay.get_counts()->ticks, tick);
    EXPECT_EQ(hash_of(replay), hashes[tick]) << tick;
  }
}

TEST(Recording, PlaysAtItsOwnPaceAndHandsTheWorldBack) {
  const mote::testing_support::TempFolder folder;
  const std::string path = folder.path("dart.moterec");
  folder.write("effects.mote", kEffects);
  World world({.recording_bytes = 1 << 16});
  EXPECT_OK(world, load_file(folder.write("main.mote", "import \"effects\"\neffect mine = dart()").c_str()));
  for (int i = 0; i < 10; ++i) EXPECT_OK(world, advance(0.1));
  play(world, "mine", {}, {7, 0});
  EXPECT_OK(world, advance(0.25));
  EXPECT_EQ(world.save_recording(folder.path("missing/a.moterec").c_str()), MOTE_FILE_ERROR);
  EXPECT_OK(world, save_recording(path.c_str()));
  folder.write("effects.mote", "gone");

  EXPECT_OK(world, replay_file(path.c_str()));
  for (int i = 0; i < 144; ++i) EXPECT_OK(world, advance(1.0 / 144));
  EXPECT_EQ(row_of(world), "........");
  EXPECT_OK(world, advance(0.1));
  EXPECT_EQ(row_of(world), "..*.....");
  EXPECT_EQ(world.play("mine", {}, {}), MOTE_NOT_NOW);
  EXPECT_OK(world, end_replay());
  EXPECT_EQ(row_of(world), ".....*..");
}

TEST(Recording, IsRewoundWithASnapshot) {
  RandomGame game(2);
  game.run(70);
  std::array<mote_snapshot, 2> snapshots{};
  EXPECT_OK(game.world, take_snapshot(snapshots[0]));
  game.run(200);
  EXPECT_OK(game.world, take_snapshot(snapshots[1]));
  for (const mote_snapshot snapshot : snapshots) {
    EXPECT_OK(game.world, restore_snapshot(snapshot));
    game.run(300);
    World replay = replaying(recording_of(game.world));
    EXPECT_OK(replay, seek(UINT64_MAX));
    EXPECT_EQ(hash_of(replay), hash_of(game.world));
  }
}

TEST(Recording, KeepsTheTicksThatFitted) {
  RandomGame game(3, 6000);
  game.run(1000);
  World replay = replaying(recording_of(game.world, MOTE_FULL));
  EXPECT_OK(replay, seek(UINT64_MAX));
  const uint64_t ticks = replay.get_counts()->ticks;
  EXPECT_TRUE(ticks > 20 && ticks < 1000 && ticks == replay.get_counts()->replay_ticks) << ticks;
}

// Its own hashes, one every 64 ticks and one at the end, are checked as it plays.
TEST(Recording, TheSampleOfFormatOneStillPlays) {
  const char* path = MOTE_SOURCE_DIR "/tests/api/format1.moterec";
  World world;
  EXPECT_OK(world, replay_file(path));
  EXPECT_OK(world, seek(UINT64_MAX));
  EXPECT_GE(world.get_counts()->ticks, 640U);
}

std::string sealed(std::string body) {
  const uint64_t checksum = mote::api::hash_bytes(body);
  for (size_t i = 0; i < mote::api::kChecksumBytes; ++i) body += static_cast<char>(checksum >> (8 * i));
  return body;
}

template <class... Values>
std::string encoded(const Values&... values) {
  std::pmr::vector<uint8_t> bytes;
  bytes.reserve(1 << 12);
  mote::api::Writer writer(bytes);
  writer(values...);
  return {bytes.begin(), bytes.end()};
}

std::string forged(const std::string& records, const mote::api::Options& options = {}) {
  return sealed(std::string("MOTEREC\n\1\0\0\0", 12) + encoded(mote::api::Header{options, 1}) + records);
}

std::string load_record(std::string_view text) {
  return encoded(Entry::Load, std::string_view("a.mote"), text, 0U, 0U);
}

mote_result play_through(World& world, const std::string& file) {
  const mote_result opened = world.replay(file.data(), file.size());
  if (opened != MOTE_OK) return opened;
  const mote_result result = world.seek(UINT64_MAX);
  EXPECT_OK(world, end_replay());
  return result;
}

TEST(Recording, OneThatIsCutShortDamagedOrNewerIsRefused) {
  RandomGame game(5);
  game.run(30);
  const std::string file = recording_of(game.world);
  World world = world_with_effects();
  for (size_t at = 0; at < file.size(); at += at < 64 || at + 16 > file.size() ? 1 : 13) {
    ASSERT_EQ(world.replay(file.data(), at), MOTE_RECORDING_DAMAGED) << at;
    std::string damaged = file;
    damaged[at] ^= 0x10;
    ASSERT_EQ(play_through(world, damaged),
              at >= 8 && at < 12 ? MOTE_RECORDING_TOO_NEW : MOTE_RECORDING_DAMAGED)
        << at;
  }
  EXPECT_TRUE(says(world, "checksum"));
  std::string newer = file;
  newer[8] = 2;
  EXPECT_EQ(play_through(world, newer), MOTE_RECORDING_TOO_NEW);
  EXPECT_TRUE(says(world, "newer"));
  play(world, "dart");
}

TEST(Recording, DamageBehindARightChecksumIsCaughtOrHarmless) {
  RandomGame game(6);
  game.run(70);
  const std::string file = recording_of(game.world);
  const size_t calls_begin = file.find("roll(6) end");
  std::mt19937 random(1);
  World world({.replay_bytes = 64 << 20, .replay_work = 50'000'000});
  int refused = 0;
  for (int i = 0; i < 60; ++i) {
    std::string body = file.substr(0, file.size() - mote::api::kChecksumBytes);
    body[i % 6 == 0 ? 12 + random() % 48 : calls_begin + random() % (body.size() - calls_begin)] =
        static_cast<char>(random());
    const mote_result result = play_through(world, sealed(body));
    EXPECT_TRUE(result == MOTE_OK || (result >= MOTE_RECORDING_DAMAGED && result <= MOTE_REPLAY_DIVERGED))
        << result;
    refused += result != MOTE_OK ? 1 : 0;
  }
  EXPECT_GT(refused, 20);
}

TEST(Recording, CannotAskForTooMuch) {
  World world = world_with_effects({.replay_work = 20'000'000});
  const std::string drip = load_record(kEffects) + encoded(Entry::Play, mote::sim::Play{.effect = "drip"});
  const mote_instance first = play(world, "drip");
  const auto repeated = [](const std::string& record, int times) {
    std::string records;
    for (int i = 0; i < times; ++i) records += record;
    return records;
  };
  const std::string spin = encoded(Entry::Call, std::string_view("spin"), 0U);
  const std::vector<std::pair<std::string, mote_result>> files{
      {forged(drip + encoded(Entry::RunAlone, first, 100U, Entry::Tick)), MOTE_OK},
      {forged(drip + encoded(Entry::RunAlone, first, UINT32_MAX)), MOTE_RECORDING_TOO_LARGE},
      {forged(drip, {.world = {.particles = 1 << 28}}), MOTE_RECORDING_TOO_LARGE},
      {forged("", {.world = {.instances = 0}}), MOTE_RECORDING_DAMAGED},
      {forged("", {.source = {.nesting = 1000000}}), MOTE_RECORDING_DAMAGED},
      {forged(load_record("print(1)"), {.script = {.persistent_bytes = 1 << 30}}), MOTE_RECORDING_TOO_LARGE},
      {forged(repeated(load_record(""), 3)), MOTE_OK},
      {forged(repeated(load_record(""), 100)), MOTE_RECORDING_TOO_LARGE},
      {forged(load_record("def spin() do while true do end end") + repeated(spin, 1000),
              {.script = {.steps = UINT64_MAX}}),
       MOTE_RECORDING_TOO_LARGE},
      {forged(repeated(encoded(Entry::GridSize, 0U, true, 4096, 4096), 1000)), MOTE_RECORDING_TOO_LARGE},
      {forged(encoded(Entry::GridSize, 0U, true, 4097, 1)), MOTE_RECORDING_DAMAGED},
      {forged(encoded(Entry::GridSize, 0U, true, 2, 2, Entry::GridChanges, 0U, 3U, 2U, 0U, 0U)),
       MOTE_RECORDING_DAMAGED},
      {forged(encoded(Entry::Load, UINT64_MAX)), MOTE_RECORDING_DAMAGED},
      {forged(encoded(Entry::Wait, UINT64_MAX)), MOTE_RECORDING_DAMAGED},
      {forged(drip + encoded(Entry::Wait, uint64_t{1} << 60)), MOTE_REPLAY_DIVERGED},
      {forged(drip + encoded(Entry::Tick, Entry::Tick)), MOTE_RECORDING_DAMAGED},
      {forged(drip + encoded(Entry::Tick, Entry::Check, 1U)), MOTE_REPLAY_DIVERGED},
      {forged(encoded(Entry::ScriptTick)), MOTE_REPLAY_DIVERGED},
  };
  for (size_t i = 0; i < files.size(); ++i) {
    EXPECT_EQ(play_through(world, files[i].first), files[i].second) << i << ": " << world.error();
  }
}

TEST(Recording, MayStartWithManySmallSources) {
  World world = world_with_effects({.recording_bytes = 1 << 16});
  for (int i = 0; i < 120; ++i) EXPECT_OK(world, load_source(std::to_string(i).c_str(), "effect e() do end"));
  play(world, "dart");
  step(world, 2);
  const std::string file = recording_of(world);
  EXPECT_OK(world, replay(file.data(), file.size()));
  EXPECT_OK(world, seek(2));
}

TEST(Recording, PaysForShortSourcesThatAreLargePrograms) {
  World world({.recording_bytes = 1 << 16, .replay_work = 3'000'000});
  for (int i = 0; i < 3; ++i)
    EXPECT_OK(world, load_source("a.mote", "effect e() do x = 0; for i in 0..15000 do x += i end end"));
  const std::string file = recording_of(world);
  EXPECT_OK(world, replay(file.data(), file.size()));
  EXPECT_EQ(world.step(), MOTE_RECORDING_TOO_LARGE);
}

TEST(Recording, IsSavedWithoutHarmToOtherFiles) {
  namespace fs = std::filesystem;
  const mote::testing_support::TempFolder folder;
  const std::string bystander = folder.write(".mote-0.tmp", "mine");
  const std::string real = folder.write("real.moterec", "old");
  const std::string link = folder.path("link.moterec");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, link);
  World world({.recording_bytes = 1 << 10});
  EXPECT_OK(world, save_recording(link.c_str()));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(fs::file_size(bystander), 4U);
  EXPECT_OK(world, replay_file(real.c_str()));
}

}  // namespace
}  // namespace api_test
