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
      if (tick == 30) {
        EXPECT_OK(world, prewarm(probes, 3));
      }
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

constexpr const char* kLanterns = R"(
effect lanterns(colors :: []color = [:red]) do
  emitter do
    lifetime = forever
    every = 4
    particle do
      pos = if index % 2 == 0 do pos else if index % 4 == 1 do path_cell(index / 4) else text_cell(index / 4) end
      to = pos + polar(30, rand() * tau)
      speed = 1.5
      walls = :stop
      lifetime = 12
      glyph = text_glyph(index)
      bg = text_bg(index)
      light.color = gradient(colors, rand())
      light.radius = 12
    end
  end
end)";

// The hash leaves out light and poses, so this compares pictures. The replay alone draws with its camera.
TEST(RecordingTerrain, AReplayDrawsAsTheGameDidWithLightPosesGlidesAndTheHostsLists) {
  constexpr int32_t kSide = 300;
  const auto picture_of = [](World& world) {
    std::vector<mote_tile> tiles(size_t{120} * 90, {'.', {90, 90, 90, 255}, {40, 40, 40, 255}});
    EXPECT_OK(world, draw_cells({0, 120, 90, tiles.data(), {90, 100}}));
    return std::pair(hash_of(world), std::string(reinterpret_cast<const char*>(tiles.data()),
                                                 tiles.size() * sizeof tiles[0]));
  };
  // Runs the same game each time, since drawing it would show the recorder which cells matter.
  const auto run_game = [&](bool from_mid_play, auto after_tick) {
    std::mt19937 random(2);
    std::vector<uint8_t> open(size_t{kSide} * kSide, 1);
    World world({.recording_bytes = 1 << 22});
    EXPECT_OK(world, load_source("lanterns.mote", kLanterns));
    const std::array<uint32_t, 2> colors{0xff8000ff, 0x0080ffff};
    const mote_parameter list{"colors",
                              {MOTE_COLOR_LIST, 2, 0, 0, reinterpret_cast<const char*>(colors.data())}};
    const std::array<mote_cell, 2> path{{{127, 127}, {160, 120}}};
    const std::array<mote_text_cell, 2> text{{{{120, 150}, 'a', {}, {1, 2, 3, 200}}, {{180, 144}, 0x4e16}}};
    const mote_instance lanterns = play(world, "lanterns", {150, 150}, {},
                                        {.parameters = &list,
                                         .parameter_count = 1,
                                         .follows_reloads = true,
                                         .path = path.data(),
                                         .path_count = 2,
                                         .text = text.data(),
                                         .text_count = 2});
    for (int tick = -20; tick < 30; ++tick) {
      for (int i = 0; i < 1500; ++i) open[random() % open.size()] = random() % 8 != 0 ? 1 : 0;
      EXPECT_OK(world, set_walls({0, open.data(), kSide, kSide, 0, 0, true, tick % 16 < 8}));
      if (tick % 13 == -3 || tick == 9) {
        EXPECT_OK(world, set_pose(lanterns, static_cast<float>(tick), {1.5F, -1}));
      }
      if (tick % 7 == -2 || tick == 12) {
        EXPECT_OK(world, glide(lanterns, {150, static_cast<float>(140 + tick)}, {}, 0.4));
      }
      if (tick == 5) {
        EXPECT_OK(world, set_parameter(lanterns, {"colors", {MOTE_COLOR_LIST, 1, 0, 0, list.value.text}}));
      }
      if (tick == 20) {
        EXPECT_OK(world, load_source("lanterns.mote", kLanterns));
      }
      if (tick == 0 && from_mid_play) {
        EXPECT_OK(world, start_recording());
      }
      step(world, 1);
      if (tick >= 0) after_tick(world);
    }
    return recording_of(world);
  };
  std::vector<std::pair<uint64_t, std::string>> pictures;
  run_game(false, [&](World& world) { pictures.push_back(picture_of(world)); });
  for (const bool from_mid_play : {false, true}) {
    World replay = replaying(run_game(from_mid_play, [](World&) {}));
    if (!from_mid_play) step(replay, 20);
    for (size_t tick = 0; tick < pictures.size(); ++tick) {
      step(replay, 1);
      ASSERT_TRUE(picture_of(replay) == pictures[tick]) << from_mid_play << " " << tick;
    }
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
    if (read) {
      EXPECT_TRUE(grid.is_set(*read));
    }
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
