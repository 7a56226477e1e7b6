// `mote_hashes ISA`, run in the checkout, prints what hashes.txt should hold, and
// `mote_hashes ISA edges` or `drawn` what edges.txt or drawn.txt should. Alone, it lists the ISAs.
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "api/engine.h"
#include "drawn.h"
#include "mote/mote.hpp"

namespace mote::golden {
namespace {

constexpr int32_t kSide = 41;
constexpr int kTicks = 60;
constexpr int kStopTick = 40;
constexpr std::array<Cell, 9> kPath{
    {{16, 20}, {17, 19}, {18, 19}, {19, 19}, {20, 18}, {21, 17}, {22, 17}, {23, 17}, {24, 16}}};
constexpr std::array<Cell, 6> kArea{{{24, 16}, {25, 16}, {23, 16}, {24, 17}, {24, 18}, {22, 15}}};

void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error(what + " failed");
}

void print(std::string_view name, uint64_t hash) {
  std::printf("%s %016" PRIx64 "\n", std::string(name).c_str(), hash);
}

uint64_t hash_of_ticks(api::Engine& engine, sim::Handle instance) {
  uint64_t hash = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    if (tick == kStopTick) engine.stop(instance);
    require(engine.step() == api::Stepped::Ok, "a tick");
    hash = (hash ^ engine.hash()) * 0x100000001b3;
  }
  return hash;
}

void print_play(api::Engine& engine, const sim::Play& play, const char* with) {
  sim::Handle instance{};
  require(engine.play(play, instance) == sim::Status::Ok, std::string(play.effect));
  print(std::string(play.effect) + with, hash_of_ticks(engine, instance));
  engine.kill(instance);
}

void print_effects(const api::Options& options) {
  std::vector<sim::TextCell> text(30);
  for (int32_t i = 0; sim::TextCell & cell : text) {
    cell = {{10 + i % 10, 19 + i / 10}, static_cast<uint32_t>('A' + i), {200, 180, 40, 255}, {0, 0, 90, 128}};
    ++i;
  }
  std::vector<uint8_t> pillars(size_t{kSide} * kSide);
  for (size_t i = 0; i < pillars.size(); i += 37) pillars[i] = 1;
  api::Engine engine(options);
  const api::Loaded library = engine.load_library();
  require(library.ok(), "loading the library");
  for (const kernel::EffectInfo& effect : library.effects) {
    if (effect.name.starts_with('_')) continue;
    const float unit = effect.space == Atom::Cells ? 1 : 8;
    const int32_t side = kSide * static_cast<int32_t>(unit);
    engine.set_bounds({0, 0, side, side});
    engine.set_terrain(unit == 1 ? Terrain{.walls = {pillars.data(), kSide, kSide, 1, kSide}} : Terrain{});
    sim::Play play{
        .effect = effect.name, .origin = {15 * unit, 20 * unit}, .target = {24 * unit, 16 * unit}, .seed = 7};
    if (effect.takes_text) play.text = text;
    print_play(engine, play, "");
    play.path = kPath;
    if (effect.takes_path) print_play(engine, play, " path");
    play.path = {};
    play.area = kArea;
    if (effect.takes_area) print_play(engine, play, " area");
  }
}

void print_script(const api::Options& options, const char* path) {
  api::Engine engine(options);
  require(engine.load_file(path).ok(), path);
  print(path, hash_of_ticks(engine, sim::Handle::None));
}

// Each runs until what it wears down is well past the denormals. `steer` gets a number that halves each tick.
template <class Steer>
void print_worn(api::Engine& engine, std::string_view effect, const char* with, Steer steer) {
  constexpr int kWearingTicks = 400;
  sim::Handle instance{};
  require(engine.play({.effect = effect, .seed = 7}, instance) == sim::Status::Ok, std::string(effect));
  uint64_t hash = 0;
  for (int tick = 0; tick < kWearingTicks; ++tick) {
    steer(instance, std::ldexp(1.3F, -std::min(tick, 126)) * (tick % 3 == 0 ? 1.0F : 0.9F));
    require(engine.step() == api::Stepped::Ok, "a tick");
    hash = (hash ^ engine.hash()) * 0x100000001b3;
  }
  print(std::string(effect) + with, hash);
  engine.kill(instance);
}

void print_denormals(const api::Options& options) {
  api::Engine engine(options);
  const api::Loaded loaded = engine.load_file("tests/golden/denormals.mote");
  require(loaded.ok(), "loading denormals.mote");
  for (const kernel::EffectInfo& effect : loaded.effects)
    print_worn(engine, effect.name, "", [](auto, auto) {});
  print_worn(engine, "follower", " moved",
             [&](sim::Handle instance, float near) { engine.move(instance, {near, -near}, {}); });
  print_worn(engine, "follower", " gliding", [&](sim::Handle instance, float near) {
    engine.glide(instance, {near, -near}, {}, sim::kFlicksPerSecond / 20);
  });
  print_worn(engine, "follower", " posed", [&](sim::Handle instance, float near) {
    engine.set_pose(instance, {.rotation = 0.3F, .scale = {0.25F, 3}});
    engine.move(instance, {near, -near}, {});
  });
}

// A replay also checks the hashes that the recording holds.
void print_recording(const char* path) {
  World world;
  uint64_t hash = 0;
  require(world.replay_file(path) == MOTE_OK && world.seek(UINT64_MAX) == MOTE_OK &&
              world.get_hash(hash) == MOTE_OK,
          path);
  print(path, hash);
}

}  // namespace
}  // namespace mote::golden

int main(int count, char** arguments) try {
  using namespace mote;
  if (count == 1) {
    for (const kernel::Isa& isa : kernel::available_isas()) std::puts(std::string(isa.name).c_str());
    return 0;
  }
  const std::optional<kernel::Isa> isa = kernel::find_isa(arguments[1]);
  golden::require(isa.has_value(), "finding that instruction set");
  const api::Options options{.world = {.isa = *isa}};
  if (count > 2 && arguments[2] == std::string_view("drawn")) {
    for (const auto& [way, hash] : golden::hashes_of_drawing(std::string(isa->name).c_str()))
      golden::print(way, hash);
    return 0;
  }
  if (count > 2) {
    golden::require(arguments[2] == std::string_view("edges"), "finding that list");
    golden::print_denormals(options);
    golden::print_recording("tests/golden/midway.moterec");
    return 0;
  }
  golden::print_effects(options);
  golden::print_script(options, "tests/golden/orbits.mote");
  golden::print_recording("tests/api/format1.moterec");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "mote_hashes: %s\n", error.what());
  return 1;
}
