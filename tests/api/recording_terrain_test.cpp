// A large map is compared with its copy only where it is read.
#include "api/grid_copy.h"
#include "api/recording_harness.h"

namespace api_test {
namespace {

constexpr const char* kProbes = R"(
effect probes() do
  emitter do
    lifetime = forever
    count = 3
    particle do
      vel = polar(rand_range(1, 40), rand() * tau)
      far = vec2(rand() * 700, rand() * 500)
      lifetime = 9
      walls = :bounce
      each do
        pos += vel
        glyph = if wall(far) do "#" else if seen(far + vel) do "o" else "." end
      end
    end
  end
end)";

TEST(RecordingTerrain, ChangesInPlaceToALargeMapReplayAtEveryTick) {
  constexpr int32_t kWidth = 700;
  constexpr int32_t kHeight = 500;
  for (const size_t stride : {1U, 3U}) {
    std::mt19937 random(1);
    std::vector<uint8_t> walls(stride * kWidth * kHeight);
    std::vector<uint8_t> sight(walls.size(), 0x80);
    World world({.recording_bytes = 1 << 22});
    EXPECT_OK(world, load_source("probes.mote", kProbes));
    EXPECT_OK(world, set_walls({0, walls.data(), kWidth, kHeight, stride}));
    EXPECT_OK(world, set_sight({0, sight.data(), kWidth, kHeight, stride}));
    const mote_instance probes = play(world, "probes", {350, 250});
    std::vector<uint64_t> hashes;
    for (int tick = 0; tick < 70; ++tick) {
      for (int i = 0; i < 2000; ++i) {
        walls[random() % walls.size()] = static_cast<uint8_t>(random() % 2 * 2);
        sight[random() % sight.size()] ^= 0x80;
      }
      if (tick == 30) EXPECT_OK(world, prewarm(probes, 3));
      step(world, 1);
      hashes.push_back(hash_of(world));
    }
    World replay = replaying(recording_of(world));
    for (const uint64_t hash : hashes) {
      step(replay, 1);
      ASSERT_EQ(hash_of(replay), hash);
    }
    EXPECT_EQ(replay.step(), MOTE_REPLAY_ENDED);
    const auto* replayed = static_cast<const uint8_t*>(replay.get_map()->walls->first);
    for (size_t i = 0; i < walls.size() / stride; ++i)
      ASSERT_EQ(replayed[i] != 0, walls[i * stride] != 0) << i;
  }
}

struct CountedRuns final : mote::api::GridCopy::Runs {
  void add(uint32_t /*first*/, uint32_t count) override { cells += count; }
  uint32_t cells = 0;
};

// With every cell changed, those that it finds are those that it has looked at.
TEST(RecordingTerrain, OneComparisonLooksAtLittleOfALargeMapButAllOfASmallOne) {
  const auto cells_found = [](int32_t width, int32_t height, int comparisons,
                              std::optional<mote::Cell> read) {
    std::vector<uint8_t> cells(static_cast<size_t>(width) * static_cast<size_t>(height));
    mote::api::GridCopy copy(std::pmr::new_delete_resource());
    const mote::Grid grid = copy.watched({cells.data(), width, height, 1, static_cast<size_t>(width)});
    CountedRuns runs;
    copy.reshape(grid);
    copy.compare(grid, runs);
    std::ranges::fill(cells, 1);
    if (read) EXPECT_TRUE(grid.is_set(*read));
    for (int i = 0; i < comparisons; ++i) copy.compare(grid, runs);
    return runs.cells;
  };
  EXPECT_EQ(cells_found(80, 50, 1, {}), 80U * 50);
  EXPECT_EQ(cells_found(1024, 1024, 1, {}), 8192U);
  EXPECT_EQ(cells_found(1024, 1024, 1, mote::Cell{900, 900}), 8192U + 512);
  EXPECT_EQ(cells_found(1024, 1024, 128, {}), 1024U * 1024);
}

}  // namespace
}  // namespace api_test
