#include "workloads.h"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include "mote_side.h"
#include "outside.h"
#include "session/thread_pool.h"

namespace mote::bench {
namespace {

const std::string kMote = "Mote";
const std::string kHighway = "Highway by hand";
const std::string kPlain = "plain C++";
const std::string kLuaJit = "LuaJIT with FFI";
const std::string kLuaJitOff = "LuaJIT's interpreter";
const std::string kLua = "Lua 5.4";
const std::string kLove = "LÖVE";
const std::string kParticleTick = "a particle's tick";
const std::string kFountain = "examples/fountain.mote";
const std::string kSwarm = "bench/effects/swarm.mote";

template <class... Lanes>
const Race& race(Bench& bench, std::string title, std::string item, Rules rules, Lanes... lanes) {
  std::vector<Lane> field;
  (field.push_back(std::move(lanes)), ...);
  std::erase_if(field, [](const Lane& lane) { return lane.name.empty(); });
  rules.laps = bench.laps;
  return bench.report.races.emplace_back(run_race(std::move(title), std::move(item), field, rules));
}

std::string grouped(int number) {
  return number < 1000 ? std::to_string(number)
                       : grouped(number / 1000) + fmt::format(",{:03}", number % 1000);
}

int size_for(const Bench& bench, int size) { return bench.brief ? std::min(size, 3000) : size; }

// Laps of a few hundredths of a second, for a contender that takes about `nanoseconds` an item.
int ticks_for(const Bench& bench, int items, double nanoseconds) {
  return std::max(bench.brief ? 7 : 2, static_cast<int>((bench.brief ? 1e6 : 4e7) / nanoseconds / items));
}

Entrant lua(const Bench& bench, const std::string& interpreter, const std::string& workload, int size) {
  return bench.outside_peers ? lua_peer(interpreter, workload, size) : nullptr;
}

void claim_time(Bench& bench, const std::string& label, const Race& race, const std::string& peer,
                double most) {
  bench.report.claims.push_back({fmt::format("{}: time over that of {}", label, peer),
                                 ratio(race[kMote], race[peer]), Goal::AtMost, most});
}

void claim_speed(Bench& bench, const std::string& label, const Race& race, const std::string& peer,
                 double least) {
  bench.report.claims.push_back({fmt::format("{}: speed over that of {}", label, peer),
                                 ratio(race[peer], race[kMote]), least > 0 ? Goal::AtLeast : Goal::None,
                                 least});
}

void fountain(Bench& bench) {
  for (const int wanted : {1000, 100'000, 1'000'000}) {
    const int alive = size_for(bench, wanted);
    const bool all_peers = wanted == 100'000;
    const std::string label = "A at " + grouped(alive);
    const Race& done = race(
        bench, "A, a fountain of " + grouped(alive), kParticleTick,
        {.warm_up_ticks = 150, .position_tolerance = 8},
        Lane{kMote, ticking(Scene::steady(kFountain, alive)), ticks_for(bench, alive, 1)},
        Lane{kHighway, highway_fountain(alive), ticks_for(bench, alive, 1)},
        Lane{kPlain, plain_fountain(alive), ticks_for(bench, alive, 2)},
        Lane{kLuaJit, lua(bench, "luajit", "fountain", alive), ticks_for(bench, alive, 4)},
        all_peers ? Lane{kLua, lua(bench, "lua5.4", "fountain", alive), ticks_for(bench, alive, 100)}
                  : Lane{},
        all_peers
            ? Lane{kLove, bench.outside_peers ? love_fountain(alive) : nullptr, ticks_for(bench, alive, 50)}
            : Lane{});
    claim_time(bench, label, done, kHighway, wanted == 1000 ? 1.5 : 1.25);
    if (!all_peers) continue;
    claim_speed(bench, label, done, kPlain, 2);
    claim_speed(bench, label, done, kLuaJit, 3);
    claim_speed(bench, label, done, kLove, 15);
    claim_speed(bench, label, done, kLua, 0);
  }
}

void blast(Bench& bench) {
  const Race& done = race(bench, "B, an explosion drawn to cells", kParticleTick,
                          {.warm_up_ticks = 300, .position_tolerance = 0.1},
                          Lane{kMote, mote_blast(5), ticks_for(bench, 2200, 10)},
                          Lane{kPlain, plain_blast(5), ticks_for(bench, 2200, 10)},
                          Lane{kLuaJit, lua(bench, "luajit", "blast", 5), ticks_for(bench, 2200, 30)});
  claim_speed(bench, "B", done, kPlain, 1);
  claim_speed(bench, "B", done, kLuaJit, 3);
}

void crowd(Bench& bench) {
  const std::string large = "20 large instances";
  // Whole periods of every emitter, so that each lap has the same spawns.
  const int ticks = bench.brief ? 20 : 200;
  const Race& done =
      race(bench, "C, 1,000 small effects", kParticleTick, {.warm_up_ticks = 102, .position_tolerance = 1},
           Lane{kMote, mote_crowd(50, 1), ticks}, Lane{large, mote_crowd(1, 50), ticks});
  claim_time(bench, "C", done, large, 2);
}

void swarm(Bench& bench) {
  const int alive = size_for(bench, 100'000);
  const Race& done = race(bench, "D, a swarm of " + grouped(alive), kParticleTick,
                          {.warm_up_ticks = 250, .position_tolerance = 15},
                          Lane{kMote, ticking(Scene::steady(kSwarm, alive)), ticks_for(bench, alive, 4)},
                          Lane{kPlain, plain_swarm(alive), ticks_for(bench, alive, 15)},
                          Lane{kLuaJit, lua(bench, "luajit", "swarm", alive), ticks_for(bench, alive, 40)});
  claim_speed(bench, "D", done, kPlain, 2);
  claim_speed(bench, "D", done, kLuaJit, 3);
}

void pool(Bench& bench) {
  for (const int wanted : {128, 100'000}) {
    const int slots = size_for(bench, wanted);
    const std::string label = "E at " + grouped(slots);
    const int ticks = ticks_for(bench, slots, 20);
    // All run the same number of ticks with no chance in them, so they must agree exactly.
    const Race& done =
        race(bench, "E, a script's pool of " + grouped(slots), "a slot's tick",
             {.warm_up_ticks = 130, .position_tolerance = 1e-6}, Lane{kMote, mote_pool(slots), ticks},
             Lane{kLuaJit, lua(bench, "luajit", "pool", slots), ticks},
             Lane{kLuaJitOff, lua(bench, "luajit -joff", "pool", slots), ticks},
             Lane{kLua, lua(bench, "lua5.4", "pool", slots), ticks});
    claim_speed(bench, label, done, kLuaJitOff, 1.5);
    claim_speed(bench, label, done, kLua, 2);
    claim_speed(bench, label, done, kLuaJit, wanted == 128 ? 0 : 1);
  }
}

void drawing(Bench& bench) {
  const int alive = size_for(bench, 100'000);
  const std::string by_hand = "a loop by hand";
  const auto compare = [&](const std::string& where, uint64_t items, const auto& ours, const auto& theirs) {
    const int ticks = ticks_for(bench, alive, 4);
    const Race& done =
        race(bench, "Drawing " + grouped(alive) + " to " + where, "a particle", {.warm_up_ticks = 3},
             Lane{kMote, repeating(ours, items), ticks}, Lane{by_hand, repeating(theirs, items), ticks});
    claim_time(bench, "Drawing to " + where, done, by_hand, 1.5);
  };

  for (const bool tinted : {false, true}) {
    constexpr int kWidth = 200;
    const auto glyphs =
        Scene::steady(tinted ? "bench/effects/tinted.mote" : "bench/effects/glyphs.mote", alive);
    glyphs->engine.step();
    const Columns marks = glyphs->columns();
    std::vector<draw::Tile> our_tiles(size_t{kWidth} * 100);
    std::vector<draw::Tile> their_tiles = our_tiles;
    compare(
        tinted ? "cells, glyph and background" : "cells, glyph alone", marks.x.size(),
        [&] { draw::draw_cells(glyphs->engine.scene(), draw::buffer_of(our_tiles, kWidth)); },
        [&] { draw_cells_by_hand(marks, tinted, their_tiles, kWidth); });
    if (our_tiles != their_tiles) throw std::runtime_error("the cells differ from those drawn by hand");
  }

  const auto water = Scene::steady(kFountain, alive);
  for (int tick = 0; tick < 150; ++tick) water->engine.step();
  const Columns drops = water->columns();
  struct Buffers {
    std::vector<draw::Vertex> vertices;
    std::vector<int32_t> indices;
    std::array<draw::Run, 4> runs{};
    draw::Mesh mesh() { return {vertices, indices, runs}; }
  } ours{std::vector<draw::Vertex>(drops.x.size() * 4), std::vector<int32_t>(drops.x.size() * 6)},
      theirs = ours;
  compare(
      "vertices", drops.x.size(),
      [&] { draw::draw_vertices(water->engine.scene(), {}, {800, 600}, {}, ours.mesh()); },
      [&] { draw_discs_by_hand(drops, theirs.mesh()); });
  const auto same = [](const draw::Vertex& a, const draw::Vertex& b) {
    return a.position == b.position && a.color == b.color && a.uv == b.uv;
  };
  if (ours.indices != theirs.indices ||
      !std::equal(ours.vertices.begin(), ours.vertices.end(), theirs.vertices.begin(), same)) {
    throw std::runtime_error("the vertices differ from those drawn by hand");
  }
}

void growth(Bench& bench) {
  const int alive = size_for(bench, 1'000'000);
  const std::string smaller = grouped(alive);
  const std::shared_ptr<Scene> larger = Scene::steady(kFountain, alive * 10);
  const Race& done =
      race(bench, "A, a fountain of " + grouped(alive * 10), kParticleTick, {.warm_up_ticks = 150},
           Lane{kMote, ticking(larger), 4}, Lane{smaller, ticking(Scene::steady(kFountain, alive)), 40});
  claim_time(bench, "A at " + grouped(alive * 10), done, smaller, 1.5);
  const double bytes =
      static_cast<double>(larger->engine.world().counts().page_bytes) / done[kMote].census.live;
  bench.report.claims.push_back(
      {"Memory of a fountain particle", Spread{bytes, bytes, bytes}, Goal::AtMost, 48, " bytes"});

  const auto idle = [](uint32_t particles) {
    auto scene = std::make_shared<Scene>(
        kFountain, api::Options{.world = {.particles = particles, .emitters = particles / 10}});
    return repeating([scene] {
      scene->engine.advance(1.0 / 60);
      draw::draw_vertices(scene->engine.scene(), {}, {800, 600}, {}, {});
    });
  };
  const std::string small = "room for 1,000";
  const int frames = ticks_for(bench, 1, 100);
  const Race& idling = race(bench, "An idle world with room for 10,000,000", "a frame", {},
                            Lane{kMote, idle(10'000'000), frames}, Lane{small, idle(1000), frames});
  claim_time(bench, "An idle world with room for 10,000,000", idling, small, 1.2);
}

void start(Bench& bench) {
  api::Engine running;
  running.load_library();
  const std::string file = "import \"std\"\n" + read_project_file("examples/blast.mote");
  const auto expect_ok = [](const api::Loaded& loaded) {
    if (!loaded.ok()) throw std::runtime_error(format_diagnostic(loaded.diagnostics.at(0)));
  };
  const Race& done = race(
      bench, "Starting", "once", {.warm_up_ticks = 1},
      Lane{"A new world and the whole library", repeating([&] { expect_ok(api::Engine().load_library()); })},
      Lane{"Reloading a file that imports the library",
           repeating([&] { expect_ok(running.load_source("game.mote", file)); })});
  for (const Timing& timing : done.timings) {
    const Spread time = spread_of(timing.nanoseconds);
    bench.report.claims.push_back(
        {timing.name, Spread{time.low / 1e6, time.median / 1e6, time.high / 1e6}, Goal::AtMost, 16.7, " ms"});
  }
  bench.report.races.pop_back();
}

void threads(Bench& bench) {
  tool::ThreadPool pool(2);
  const int alive = size_for(bench, 100'000);
  const std::string one = "one thread";
  const std::shared_ptr<Scene> shared = Scene::steady(kSwarm, alive, pool.tasks());
  const std::shared_ptr<Scene> alone = Scene::steady(kSwarm, alive);
  const auto lane = [&](const std::string& name, const std::shared_ptr<Scene>& scene) {
    std::unique_ptr<Native> contender = ticking(scene);
    contender->use_wall_clock();
    return Lane{name, std::move(contender), ticks_for(bench, alive, 4)};
  };
  const Race& done =
      race(bench, "D on two threads", kParticleTick, {.warm_up_ticks = 250, .position_tolerance = 0},
           lane(kMote, shared), lane(one, alone));
  if (shared->engine.hash() != alone->engine.hash())
    throw std::runtime_error("two threads gave another hash than one");
  claim_speed(bench, "D on two threads", done, one, 1.6);
}

}  // namespace

const std::array<Workload, 9> kWorkloads{{{"A", fountain},
                                          {"B", blast},
                                          {"C", crowd},
                                          {"D", swarm},
                                          {"E", pool},
                                          {"drawing", drawing},
                                          {"growth", growth},
                                          {"start", start},
                                          {"threads", threads}}};

}  // namespace mote::bench
