#include <array>
#include <filesystem>
#include <random>

#include "api/recording_harness.h"
#include "support/temp_folder.h"

namespace api_test {
namespace {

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

TEST(Recording, OneThatIsCutShortDamagedOrNewerIsRefused) {
  RandomGame game(5);
  game.run(30);
  const std::string file = recording_of(game.world);
  World world = world_with_effects();
  for (size_t at = 0; at < file.size(); at += at < 64 || at + 16 > file.size() ? 1 : 61) {
    ASSERT_EQ(world.replay(file.data(), at), MOTE_RECORDING_DAMAGED) << at;
    std::string damaged = file;
    damaged[at] ^= 0x10;
    ASSERT_EQ(play_through(world, damaged),
              at >= 8 && at < 12 ? MOTE_RECORDING_TOO_NEW : MOTE_RECORDING_DAMAGED)
        << at;
  }
  EXPECT_TRUE(says(world, "checksum"));
  std::string newer = file;
  newer[8] = mote::api::kRecordingVersion + 1;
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
  const std::string drip = load_entry(kEffects) + play_entry("drip", 0);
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
      {forged(load_entry("print(1)"), {.script = {.persistent_bytes = 1 << 30}}), MOTE_RECORDING_TOO_LARGE},
      {forged(repeated(load_entry(""), 3)), MOTE_OK},
      {forged(repeated(load_entry(""), 100)), MOTE_RECORDING_TOO_LARGE},
      {forged(load_entry("def spin() do while true do end end") + repeated(spin, 1000),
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
      {forged(drip + encoded(Entry::Kill, first, Entry::Stop, first)), MOTE_REPLAY_DIVERGED},
      {forged(drip + play_entry("drip", 5)), MOTE_REPLAY_DIVERGED},
      {forged(encoded(uint8_t{200})), MOTE_RECORDING_DAMAGED},
      {forged("", {.world = {.work = 0}}), MOTE_RECORDING_DAMAGED},
      {forged("", {}, 1, mote::kRulesRevision + 1), MOTE_RECORDING_TOO_NEW},
  };
  for (size_t i = 0; i < files.size(); ++i) {
    EXPECT_EQ(play_through(world, files[i].first), files[i].second) << i << ": " << world.error();
  }
}

TEST(Recording, CarriesTheLibraryOnlyIfItIsUsedAndNeverInTheHostsRoom) {
  const auto recording_after = [](const char* source) {
    World world({.recording_bytes = 256});
    EXPECT_EQ(source != nullptr ? world.load_source("a.mote", source) : world.load_library(), MOTE_OK);
    play(world, source != nullptr ? "mine" : "explosion");
    step(world, 5);
    const std::string file = recording_of(world);
    EXPECT_EQ(play_through(world, file), MOTE_OK) << world.error();
    EXPECT_NE(file.find("def pick("), std::string::npos);
    return file;
  };
  EXPECT_NE(recording_after(nullptr).find("effect explosion"), std::string::npos);
  EXPECT_NE(recording_after("import \"std\"\neffect mine = explosion()").find("effect explosion"),
            std::string::npos);
  EXPECT_EQ(recording_after("effect mine() do end").find("effect explosion"), std::string::npos);
}

TEST(Recording, KeepsTheWorldsWorkAndAReplayStopsAtItsOwn) {
  constexpr const char* kSlowScript =
      "@n = 0\ndef on_tick(dt :: float) do for i in 0..20000 do @n += i % 7 end end";
  const auto ticks_in_a_stall = [](World& world) {
    EXPECT_OK(world, advance(0.25));
    return world.get_counts()->ticks;
  };
  World world({.recording_bytes = 1 << 12});
  EXPECT_OK(world, load_source("slow.mote", kSlowScript));
  const uint64_t loaded = world.get_progress()->work;
  EXPECT_EQ(ticks_in_a_stall(world), 15U);
  const uint64_t tick_work = (world.get_progress()->work - loaded) / 15;
  step(world, 1);

  World frugal({.work = tick_work * 7 / 2});
  EXPECT_OK(frugal, load_source("slow.mote", kSlowScript));
  EXPECT_EQ(ticks_in_a_stall(frugal), 3U);
  EXPECT_EQ(ticks_in_a_stall(frugal), 6U);
  EXPECT_NEAR(frugal.get_progress()->seconds, 6.0 / 60, 1e-9);

  // One tick always runs, and under the recorded world's budget.
  World replay = replaying(recording_of(world), {.work = 1});
  EXPECT_OK(replay, step());
  EXPECT_EQ(ticks_in_a_stall(replay), 2U);
  EXPECT_OK(replay, seek(UINT64_MAX));
  EXPECT_EQ(hash_of(replay), hash_of(world));
}

TEST(Recording, AHostThatOnlyRaisedTheStepsGetsWorkToMatch) {
  const auto script_work = [](const mote_options& options) {
    World world(options);
    uint64_t work = 0;
    with_header(recording_of(world), [&](mote::api::Header& header) { work = header.options.script.work; });
    return work;
  };
  EXPECT_EQ(script_work({.recording_bytes = 64}), uint64_t{MOTE_USUAL_WORK});
  EXPECT_EQ(script_work({.script_steps = 3'000'000'000, .recording_bytes = 64}), 30'000'000'000U);
  EXPECT_GT(script_work({.script_steps = UINT64_MAX, .recording_bytes = 64}), UINT64_MAX / 2);
  EXPECT_EQ(script_work({.script_steps = 3'000'000'000, .recording_bytes = 64, .work = 5000}), 5000U);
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

TEST(Recording, ReadsNoImageFromOutsideTheRootsThatItsPlayerNames) {
  const mote::testing_support::TempFolder folder;
  const std::string image = folder.write("smoke.png", "pixels");
  const std::string source = folder.write("fx.mote",
                                          "effect e do space = :pixels; emitter do particle do\n"
                                          "image.file = \"smoke.png\"; lifetime = 9\nend end end");
  const auto read = [&](World& world) -> std::string {
    const void* bytes = nullptr;
    size_t count = 0;
    if (world.read_image(world.image_at(0)->path, bytes, count) != MOTE_OK) return "refused";
    return {static_cast<const char*>(bytes), count};
  };
  World world({.recording_bytes = 1 << 12});
  EXPECT_OK(world, load_file(source.c_str()));
  EXPECT_EQ(read(world), "pixels");
  play(world, "e");
  step(world, 1);

  const std::string file = recording_of(world);
  for (const bool with_root : {false, true}) {
    World player;
    if (with_root) {
      EXPECT_OK(player, add_import_root(folder.path("").c_str()));
    }
    EXPECT_OK(player, replay(file.data(), file.size()));
    step(player, 1);
    ASSERT_NE(player.image_at(0), nullptr);
    EXPECT_EQ(player.image_at(0)->path, image);
    EXPECT_EQ(read(player), with_root ? "pixels" : "refused");
  }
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
