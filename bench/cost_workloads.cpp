#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/random.h"
#include "mote_side.h"
#include "workloads.h"

namespace mote::bench {
namespace {

// A world among scattered walls, a tenth of the cells, all of which are seen.
class Cave {
 public:
  Cave(const Bench& bench, int32_t width, int32_t height, const std::string& file, size_t recording_bytes = 0)
      : mote_(bench.mote),
        walls_(static_cast<size_t>(width) * static_cast<size_t>(height)),
        sight_(walls_.size(), 1) {
    for (size_t i = 0; i < walls_.size(); ++i)
      walls_[i] = derive(3, static_cast<uint32_t>(i)) % 10 == 0 ? 1 : 0;
    walls_[walls_.size() / 2 + static_cast<size_t>(width) / 2] = 0;
    mote_options options = bench.options();
    options.recording_bytes = recording_bytes;
    world_.reset(mote_.make_world(options));
    const mote_grid walls{sizeof walls, walls_.data(), width, height};
    const mote_grid sight{sizeof sight, sight_.data(), width, height};
    expect(mote_set_walls(world(), &walls));
    expect(mote_set_sight(world(), &sight));
    expect(mote_load_file(world(), (MOTE_SOURCE_DIR "/bench/effects/" + file).c_str()));
  }

  mote_world* world() const { return world_.get(); }
  void expect(mote_result result) const { mote_.expect(world(), result); }

 private:
  const GameLibrary& mote_;
  std::vector<uint8_t> walls_;
  std::vector<uint8_t> sight_;
  std::unique_ptr<mote_world, decltype(&mote_destroy)> world_{nullptr, mote_destroy};
};

Lane lights_lane(const Bench& bench, double radius) {
  const auto cave = std::make_shared<Cave>(bench, Hall::kWidth, Hall::kHeight, "lamps.mote");
  const mote_parameter reach{"radius", {.type = MOTE_FLOAT, .x = radius}};
  const mote_play_options options{sizeof options, &reach, 1};
  cave->expect(mote_play(cave->world(), "lamps", {}, {}, &options, nullptr));
  cave->expect(mote_step(cave->world()));
  const auto frame = [cave, tiles = hall().tiles]() mutable {
    tiles = hall().tiles;
    const mote_cell_buffer buffer{sizeof buffer, Hall::kWidth, Hall::kHeight, tiles.data()};
    cave->expect(mote_draw_cells(cave->world(), &buffer));
    const auto is_as_dark = [](const mote_tile& a, const mote_tile& b) { return a.bg.r == b.bg.r; };
    if (std::equal(tiles.begin(), tiles.end(), hall().tiles.begin(), is_as_dark))
      throw std::runtime_error("the lights lit nothing");
  };
  return {fmt::format("200 lights of radius {} on 80 by 50 cells, among walls", radius), repeating(frame),
          bench.ticks_for(1, 3e5)};
}

// A new world, to the end of its first tick and its destruction.
Entrant starting(const Bench& bench, const GameLibrary& library, bool whole_library) {
  return repeating([&bench, &library, whole_library] {
    const char* const effect = "explosion";
    const std::unique_ptr<mote_world, decltype(&mote_destroy)> owner(library.make_world(bench.options()),
                                                                     library.destroy);
    mote_world* world = owner.get();
    library.expect(world, whole_library || library.load_from_library == nullptr
                              ? library.load_library(world)
                              : library.load_from_library(world, &effect, 1));
    library.expect(world, library.play(world, effect, {20, 12}, {30, 12}, nullptr, nullptr));
    library.expect(world, library.advance(world, 1.0 / 20));
  });
}

const std::string kOneEffect = "A new world, one effect loaded from the library and played";

}  // namespace

void time_lights(Bench& bench) {
  const Race done =
      bench.measure("Lights", "a frame", {.warm_up_ticks = 3}, lights_lane(bench, 4), lights_lane(bench, 8));
  for (const Timing& timing : done.timings) bench.claim_milliseconds(timing, 0.5);
}

void time_recording(Bench& bench) {
  constexpr int32_t kSide = 1024;
  const Cave recorded(bench, kSide, kSide, "bouncers.mote", size_t{16} << 20);
  const Cave unrecorded(bench, kSide, kSide, "bouncers.mote");
  const auto lane = [&](const std::string& name, const Cave& cave) {
    const mote_vec2 middle{kSide / 2.0F, kSide / 2.0F};
    cave.expect(mote_play(cave.world(), "bouncers", middle, middle, nullptr, nullptr));
    return Lane{name, repeating([&cave] { cave.expect(mote_step(cave.world())); }), bench.ticks_for(1, 2e4)};
  };
  const std::string without = "a world that does not record";
  const Race& done = bench.race("Recording 200 sparks on an unchanged map of 1,024 by 1,024", "a tick",
                                {.warm_up_ticks = 40}, lane(kMote, recorded), lane(without, unrecorded));
  // A recording that had run out of room would have cost nothing.
  const void* bytes = nullptr;
  size_t count = 0;
  recorded.expect(mote_get_recording(recorded.world(), &bytes, &count));
  bench.claim_time(done.title, done, without, 0);
}

void time_start(Bench& bench) {
  api::Engine running(api::Options{.world = {.isa = bench.isa}});
  running.load_library();
  const std::string file = "import \"std\"\n" + read_project_file("examples/blast.mote");
  const auto reload = [&] {
    const api::Loaded loaded = running.load_source("game.mote", file);
    if (!loaded.ok()) throw std::runtime_error(format_diagnostic(loaded.diagnostics.at(0)));
  };
  const Race done = bench.measure(
      "Starting", "once", {.warm_up_ticks = 1}, Lane{kOneEffect, starting(bench, bench.mote, false), 10},
      Lane{"A new world, the whole library loaded and one effect played", starting(bench, bench.mote, true)},
      Lane{"Reloading a file that imports the library", repeating(reload)});
  bench.claim_milliseconds(done.timings[0], 1.1);
  bench.claim_milliseconds(done.timings[1], 16.7);
  bench.claim_milliseconds(done.timings[2], 16.7);
}

void compare_start(Bench& bench) {
  const std::string other = "the other build";
  const Race& done = bench.race(kOneEffect, "once", {.warm_up_ticks = 1},
                                Lane{kMote, starting(bench, bench.mote, false), 10},
                                Lane{other, starting(bench, bench.other.value(), false), 3});
  bench.claim_speed(done.title, done, other, 10);
}

}  // namespace mote::bench
