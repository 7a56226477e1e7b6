#include <array>
#include <vector>

#include "mote/mote.hpp"
#include "targets/drawing.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

constexpr mote_options kSmallWorld{.particles = 256,
                                   .instances = 16,
                                   .emitters = 48,
                                   .events = 32,
                                   .area_cells = 32,
                                   .reached_cells = 64,
                                   .listed_cells = 64,
                                   .draw_calls = 32,
                                   .script_steps = 20'000,
                                   .call_depth = 40,
                                   .stack_bytes = 1 << 14,
                                   .frame_bytes = 1 << 15,
                                   .script_bytes = 1 << 15,
                                   .persistent_bytes = 1 << 15,
                                   .work = 2'000'000};
constexpr std::string_view kRoom{"\0\0\0\0\1\0\0\0\0\1\1\1\1\1\1", 15};

// The last are the file's own, if it imports any.
std::vector<mote_instance> play_last_effects(World& world) {
  constexpr std::array<mote_cell, 2> kCells{{{1, 0}, {2, 1}}};
  constexpr mote_vec2 kTarget{3, -2};
  constexpr mote_text_cell kText{{1, 1}, 'o', {255, 0, 0, 255}, {0, 0, 9, 255}};
  size_t count = 0;
  while (world.effect_at(count) != nullptr) ++count;
  std::vector<mote_instance> instances;
  for (; count > 0 && instances.size() < 3; --count) {
    const mote_play_options options{.area = kCells.data(),
                                    .area_count = instances.size(),
                                    .targets = &kTarget,
                                    .target_count = instances.size() % 2,
                                    .report_cells = instances.empty(),
                                    .follows_reloads = count % 2 == 0,
                                    .path = kCells.data(),
                                    .path_count = instances.size(),
                                    .text = &kText,
                                    .text_count = count % 2};
    checked(world.get(),
            world.play(world.effect_at(count - 1)->name, {}, {6, 1}, options, &instances.emplace_back()));
  }
  return instances;
}

uint64_t hash_after_steps(World& world, int steps) {
  while (steps-- > 0) checked(world.get(), world.step());
  return hash_of(world.get());
}

}  // namespace

bool try_source(std::string_view text) {
  mote_options options = kSmallWorld;
  options.interpolate = text.size() % 2 == 1;
  options.print = [](void*, const char* line, size_t bytes) { require(line[bytes] == '\0', "a line ends"); };
  World world(options);
  const mote_result loaded = checked(world.get(), world.load_source("fuzz.mote", text));
  read_all(world.get());
  if (loaded == MOTE_COMPILE_ERROR) {
    require(world.diagnostic_at(0) != nullptr, "a refused source has a diagnostic");
    return false;
  }
  require(loaded == MOTE_OK || loaded == MOTE_SCRIPT_FAULT, "a source loads or is refused", world.error());

  world.set_walls({.first = kRoom.data(), .width = 5, .height = 3});
  const std::vector<mote_instance> instances = play_last_effects(world);
  if (text.size() % 3 == 0) set_images(world.get(), 5, 3);
  hash_after_steps(world, 2);
  draw_all(world.get());
  mote_snapshot snapshot = 0;
  world.take_snapshot(snapshot);
  const uint64_t first = hash_after_steps(world, 3);
  world.restore_snapshot(snapshot);
  require(hash_after_steps(world, 3) == first, "the same ticks follow a restore");

  // A reload doubles the cost of a run, so only some inputs get one.
  if (text.size() % 4 == 0) checked(world.get(), world.load_source("fuzz.mote", text));
  for (const mote_instance instance : instances) {
    world.move(instance, {2, 0}, {-5, 3});
    world.prewarm(instance, 3);
    world.glide(instance, {4, 1}, {0, 0}, 0.06);
    world.set_pose(instance, 1, {-2, 1});
    read_instance(world.get(), instance);
    world.stop(instance);
  }
  hash_after_steps(world, 2);
  draw_all(world.get());
  read_all(world.get());
  const mote_counts& counts = *world.get_counts();
  require(counts.particles <= options.particles && counts.emitters <= options.emitters, "capacities hold");
  return true;
}

}  // namespace mote::fuzz
