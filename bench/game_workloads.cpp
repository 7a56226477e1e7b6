#include <fmt/format.h>

#include <stdexcept>

#include "game_world.h"
#include "mote_side.h"
#include "session/thread_pool.h"
#include "workloads.h"

namespace mote::bench {
namespace {

const std::string kParticleFrame = "a particle's frame";
const std::string kOtherBuild = "the other build";

std::string title_of(const Staging& staging) {
  const char* where = staging.output == Output::Cells      ? "cells"
                      : staging.output == Output::Vertices ? "pixels, to vertices"
                                                           : "pixels, to quads";
  return fmt::format("{} effects in {}", staging.instances, where);
}

// A lap is long enough for every effect to have had its turn.
int frames_for(const Bench& bench, const Staging& staging) {
  return (bench.brief ? 400 : 8000) / staging.instances;
}

// Counts are compared, and places are not: they are 0 unless the scene is surveyed.
Rules scene_rules(const Bench& bench) {
  return {.warm_up_ticks = bench.brief ? 80 : 400, .position_tolerance = 0};
}

Lane scene_lane(const Bench& bench, const std::string& name, std::shared_ptr<ParticleSystem> system,
                const Staging& staging, Clock clock = thread_seconds) {
  return {name, std::make_unique<GameScene>(std::move(system), staging, clock), frames_for(bench, staging)};
}

void race_scene(Bench& bench, const Staging& staging) {
  const auto world = std::make_shared<GameWorld>(bench.mote, staging, Repertoire{}, bench.options());
  bench.race(title_of(staging), kParticleFrame, scene_rules(bench), scene_lane(bench, kMote, world, staging));
}

// The first release has no quads, so the other build always gives vertices.
void compare_scene(Bench& bench, const Staging& ours, double least) {
  Staging theirs = ours;
  if (ours.output == Output::Quads) theirs.output = Output::Vertices;
  const auto lane = [&](const std::string& name, const GameLibrary& library, const Staging& staging) {
    const auto world =
        std::make_shared<GameWorld>(library, staging, Repertoire{.first_effects = true}, bench.options());
    return scene_lane(bench, name, world, staging);
  };
  const Race& done =
      bench.race(title_of(ours), kParticleFrame, scene_rules(bench), lane(kMote, bench.mote, ours),
                 lane(kOtherBuild, bench.other.value(), theirs));
  bench.claim_speed(done.title, done, kOtherBuild, least);
}

void race_scene_threads(Bench& bench, tool::ThreadPool& pool) {
  const Staging staging{Output::Vertices, bench.brief ? 40 : 200};
  const std::string one = "one thread";
  mote_options options = bench.options();
  const auto alone = std::make_shared<GameWorld>(bench.mote, staging, Repertoire{}, options);
  options.tasks = pool.tasks();
  const auto shared = std::make_shared<GameWorld>(bench.mote, staging, Repertoire{}, options);
  const Race& done = bench.race(title_of(staging) + ", on two threads", kParticleFrame, scene_rules(bench),
                                scene_lane(bench, kMote, shared, staging, wall_seconds),
                                scene_lane(bench, one, alone, staging, wall_seconds));
  if (shared->hash() != alone->hash()) throw std::runtime_error("two threads gave another hash than one");
  bench.claim_speed(done.title, done, one, 1.6);
}

void race_swarm_threads(Bench& bench, tool::ThreadPool& pool) {
  const int alive = bench.size_for(100'000);
  const std::string one = "one thread";
  const mote_tasks tasks = pool.tasks();
  const std::shared_ptr<Scene> shared =
      Scene::steady(bench.isa, kSwarm, alive, {tasks.threads, tasks.run, tasks.user});
  const std::shared_ptr<Scene> alone = Scene::steady(bench.isa, kSwarm, alive);
  const auto lane = [&](const std::string& name, const std::shared_ptr<Scene>& scene) {
    std::unique_ptr<Native> contender = ticking(scene);
    contender->use_wall_clock();
    return Lane{name, std::move(contender), bench.ticks_for(alive, 4)};
  };
  const Race& done =
      bench.race("D on two threads", "a particle's tick", {.warm_up_ticks = 250, .position_tolerance = 0},
                 lane(kMote, shared), lane(one, alone));
  if (shared->engine.hash() != alone->engine.hash())
    throw std::runtime_error("two threads gave another hash than one");
  bench.claim_speed(done.title, done, one, 1.6);
}

}  // namespace

void race_cell_scenes(Bench& bench) {
  race_scene(bench, {Output::Cells, 10});
  race_scene(bench, {Output::Cells, 200});
}

void race_pixel_scenes(Bench& bench) {
  race_scene(bench, {Output::Vertices, 10});
  race_scene(bench, {Output::Vertices, 200});
  race_scene(bench, {Output::Quads, 200});
}

void compare_cell_scenes(Bench& bench) {
  compare_scene(bench, {Output::Cells, 10}, 3);
  compare_scene(bench, {Output::Cells, 200}, 3);
}

void compare_pixel_scenes(Bench& bench) {
  compare_scene(bench, {Output::Vertices, 10}, 3);
  compare_scene(bench, {Output::Vertices, 200}, 3);
  compare_scene(bench, {Output::Quads, 200}, 5);
}

void race_effects(Bench& bench) {
  struct Entry {
    std::string effect;
    std::string title;
    Peers::MakeSystem by_hand;
    Output output;
    // Ten times this outlasts a one-shot effect, so that both contenders play each in the same frame.
    int frames_apart;
    int frames;
    double tolerance;
  };
  const Peers& peers = *bench.peers;
  for (const Entry& entry :
       {Entry{"fireball", "Fireballs among walls", peers.plain_fireballs, Output::Cells, 4, 2000, 0.2},
        Entry{"fireworks", "Fireworks", peers.plain_fireworks, Output::Vertices, 18, 180, 5},
        Entry{"campfire", "Campfires", peers.plain_campfires, Output::Vertices, 1, 100, 5}}) {
    const Staging staging{entry.output, 10, entry.frames_apart, true};
    const auto lane = [&](const std::string& name, std::shared_ptr<ParticleSystem> system) {
      return Lane{name, std::make_unique<GameScene>(std::move(system), staging),
                  entry.frames / (bench.brief ? 10 : 1)};
    };
    const Repertoire repertoire{.first_effects = true, .only = entry.effect};
    const Race& done =
        bench.race(entry.title, kParticleFrame,
                   {.warm_up_ticks = 180, .position_tolerance = entry.tolerance, .charted = true},
                   lane(kMote, std::make_shared<GameWorld>(bench.mote, staging, repertoire, bench.options())),
                   lane(kPlain, entry.by_hand(staging.instances)));
    bench.claim_speed(entry.title + ", whole frame", done, kPlain, 2);
  }
}

void race_threads(Bench& bench) {
  tool::ThreadPool pool(2);
  race_scene_threads(bench, pool);
  race_swarm_threads(bench, pool);
}

}  // namespace mote::bench
