// Loading a part of the library, and importing it without compiling it again.
#include <tuple>

#include "api/engine.h"
#include "api/recording_harness.h"
#include "base/random.h"
#include "kernel/compile.h"
#include "kernel/program.h"

namespace api_test {
namespace {

namespace api = mote::api;
namespace kernel = mote::kernel;
namespace lang = mote::lang;
namespace sim = mote::sim;
using mote::Arena;
using mote::Diagnostics;

mote_result load_named(World& world, std::vector<const char*> names) {
  return mote_load_from_library(world.get(), names.data(), names.size());
}

// It leaves out their order, in which a part may differ from the whole.
struct ParticleSum final : sim::BatchVisitor {
  void visit(const sim::Batch& batch) override {
    for (size_t i = 0; i < batch.count; ++i) {
      if (!batch.present(i)) continue;
      const uint64_t place = std::bit_cast<uint64_t>(batch.position(i));
      const uint64_t looks = uint64_t{batch.fg[i] ^ batch.bg[i]} << 32 | batch.glyph[i];
      sum += mote::hash_next(mote::hash_next(batch.identity[i], place), looks);
    }
  }
  uint64_t sum = 0;
};

uint64_t particles_of(api::Engine& engine, std::string_view effect) {
  ParticleSum particles;
  sim::Handle instance{};
  engine.play({.effect = effect, .origin = {20, 12}, .target = {31, 9}, .seed = 1}, instance);
  for (int tick = 0; tick < 25; ++tick) {
    engine.step();
    engine.world().visit_batches(particles);
  }
  engine.kill_all();
  return particles.sum;
}

TEST(PartOfLibrary, PlaysEachEffectAsTheWholeDoes) {
  api::Engine whole;
  ASSERT_TRUE(whole.load_library().ok());
  for (const kernel::EffectInfo* effect : whole.world().effects()) {
    api::Engine part;
    ASSERT_TRUE(part.load_from_library({&effect->name, 1}).ok()) << effect->name;
    EXPECT_LE(part.world().effects().size(), 8U) << effect->name;
    EXPECT_EQ(part.world().find_effect(effect->name)->source, effect->source);
    EXPECT_EQ(particles_of(part, effect->name), particles_of(whole, effect->name)) << effect->name;
  }
}

TEST(PartOfLibrary, AddsToThoseBeforeEndsNothingAndIsRecorded) {
  World world({.recording_bytes = 1 << 18});
  ASSERT_EQ(load_named(world, {"fire"}), MOTE_OK);
  const mote_instance fire = play(world, "fire");
  for (const char* name : {"bolt", "fire", "nova", "hit", "rain", "laser", "bolt"}) {
    if (name == std::string("rain")) {
      EXPECT_EQ(play_through(world, recording_of(world)), MOTE_OK) << world.error();
    }
    if (name == std::string("rain")) {
      EXPECT_OK(world, start_recording());
    }
    ASSERT_EQ(load_named(world, {name}), MOTE_OK);
    play(world, name);
    step(world, 2);
  }
  EXPECT_TRUE(world.is_playing(fire));

  EXPECT_EQ(load_named(world, {"heal", "firebal"}), MOTE_UNKNOWN_NAME);
  EXPECT_TRUE(says(world, "`fireball`"));
  EXPECT_EQ(world.find_effect("heal"), nullptr);
  EXPECT_EQ(load_named(world, {nullptr}), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(load_named(world, {}), MOTE_OK);

  EXPECT_OK(world, unload("std"));
  EXPECT_EQ(world.effect_at(0), nullptr);
  EXPECT_EQ(world.unload("std"), MOTE_UNKNOWN_NAME);
  EXPECT_EQ(play_through(world, recording_of(world)), MOTE_OK) << world.error();
}

constexpr std::string_view kImporter = R"(
import "early"
import "std"
effect explosion = explosion()
effect small_nova = nova()
effect hit do emitter do particle do lifetime = 9; glyph = pick("*+"); blend = :screen end end end
effect volley(side = :port) do
  start bolt() then fireball(delay: 1) then _sparks(tint: heat(:red, 0.2))
  start early()
  emitter do particle do lifetime = 5; once side == :port do signal :away end end end
end)";

std::optional<std::string> read_early(const std::string& path, std::string& /*why_not*/) {
  if (path != "early.mote") return std::nullopt;
  return "import \"parts\"\neffect early do start _smoke(); emitter do particle do lifetime = 2; signal "
         ":soon end end end";
}

// All at once, so that pools are shared, room runs out, and the order of types and of drawing shows.
auto all_that_happens_in(sim::World& world) {
  std::vector<std::tuple<std::string, uint64_t, uint64_t>> happened;
  for (const kernel::EffectInfo* effect : world.effects()) {
    sim::Handle instance{};
    world.play({.effect = effect->name, .origin = {20, 12}, .target = {31, 9}}, instance);
    happened.emplace_back(std::string(effect->name).append(effect->source), effect->imported,
                          effect->takes_path);
  }
  for (int tick = 0; tick < 90; ++tick) {
    world.step();
    while (const std::optional<sim::Event> event = world.poll_event())
      happened.emplace_back(event->name, static_cast<uint64_t>(event->instance), event->tick);
    if (tick % 10 == 9) happened.emplace_back("hash", world.digest().hash, world.totals().dropped_particles);
  }
  return happened;
}

std::shared_ptr<const kernel::Program> compiled(const std::shared_ptr<const kernel::Program>& library) {
  Arena arena;
  Diagnostics diagnostics;
  lang::Source source{"game.mote", kImporter, read_early};
  if (library) source.compiled_library = [&] { return library->atoms; };
  const lang::Module* module = lang::check_source(source, {}, arena, diagnostics);
  if (module == nullptr) ADD_FAILURE() << format_diagnostic(diagnostics.all().front());
  return module == nullptr ? nullptr
                           : kernel::compile(*module, {.library = library}, arena.upstream(), diagnostics);
}

TEST(ImportedLibrary, GivesWhatCompilingItAgainWould) {
  Arena arena;
  Diagnostics diagnostics;
  const auto library =
      kernel::compile(*lang::check_library(arena, diagnostics), {}, arena.upstream(), diagnostics);
  std::array<sim::World, 2> worlds;
  const std::array programs{compiled(nullptr), compiled(library)};
  for (size_t i = 0; i < 2; ++i) {
    ASSERT_NE(programs[i], nullptr);
    worlds[i].load("game.mote", programs[i]);
  }
  EXPECT_TRUE(all_that_happens_in(worlds[0]) == all_that_happens_in(worlds[1]));
  EXPECT_GT(worlds[0].totals().dropped_particles, 0U);
}

TEST(ImportedLibrary, IsCompiledOnceWhileAnythingUsesIt) {
  api::Engine engine({.recording_bytes = 1 << 20});
  const auto nodes_for = [&](std::string_view name) {
    const api::Loaded loaded =
        engine.load_source(name, "import \"std\"\neffect mine do start fireball() end");
    EXPECT_TRUE(loaded.ok());
    return loaded.lowered_nodes;
  };
  const uint64_t first = nodes_for("a.mote");
  EXPECT_LT(nodes_for("a.mote"), first / 100);
  EXPECT_LT(nodes_for("b.mote"), first / 100);
  sim::Handle instance{};
  for (const char* effect : {"fire", "mine"}) {
    EXPECT_EQ(engine.load_library().lowered_nodes, 0U);
    engine.play({.effect = effect}, instance);
    for (int tick = 0; tick < 4; ++tick) engine.step();
  }

  ASSERT_TRUE(engine.start_recording());
  engine.step();
  const std::vector<uint8_t> file = engine.recording();
  World player;
  EXPECT_EQ(play_through(player, {file.begin(), file.end()}), MOTE_OK) << player.error();
}

TEST(ImportedLibrary, StillGivesHintsFromAllOfIt) {
  World world;
  EXPECT_EQ(world.load_source("a.mote", "import \"std\"\neffect e do x = radianse(:red, 1) end"),
            MOTE_COMPILE_ERROR);
  EXPECT_TRUE(says(world, "`radiance`"));
  EXPECT_EQ(world.diagnostic_at(1), nullptr);
}

}  // namespace
}  // namespace api_test
