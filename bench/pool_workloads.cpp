#include <algorithm>
#include <stdexcept>

#include "mote_side.h"
#include "outside.h"
#include "workloads.h"

namespace mote::bench {
namespace {

const std::string kHighway = "Highway by hand";
const std::string kLuaJit = "LuaJIT with FFI";
const std::string kLuaJitOff = "LuaJIT's interpreter";
const std::string kLua = "Lua 5.4";
const std::string kLove = "LÖVE";
const std::string kParticleTick = "a particle's tick";
const std::string kFountain = "examples/fountain.mote";

Entrant lua(const Bench& bench, const std::string& interpreter, const std::string& workload, int size) {
  return bench.outside_peers ? lua_peer(interpreter, workload, size) : nullptr;
}

}  // namespace

void race_fountain(Bench& bench) {
  for (const int wanted : {1000, 100'000, 1'000'000}) {
    const int alive = bench.size_for(wanted);
    const bool all_peers = wanted == 100'000;
    // LÖVE's chance is seeded anew each run, so a small fountain needs laps that outlast its drops to agree
    // every time.
    const int love_ticks = std::max(bench.ticks_for(alive, 50), wanted == 1000 ? 200 : 0);
    const std::string label = "A at " + grouped(alive);
    const Race& done = bench.race(
        "A, a fountain of " + grouped(alive), kParticleTick,
        {.warm_up_ticks = 150, .position_tolerance = 8, .charted = true},
        Lane{kMote, ticking(Scene::steady(bench.isa, kFountain, alive)), bench.ticks_for(alive, 1)},
        Lane{kHighway, bench.peers->highway_fountain(alive), bench.ticks_for(alive, 1)},
        Lane{kPlain, bench.peers->plain_fountain(alive), bench.ticks_for(alive, 2)},
        Lane{kLuaJit, lua(bench, "luajit", "fountain", alive), bench.ticks_for(alive, 4)},
        all_peers ? Lane{kLua, lua(bench, "lua5.4", "fountain", alive), bench.ticks_for(alive, 100)} : Lane{},
        wanted <= 100'000 ? Lane{kLove, bench.outside_peers ? love_fountain(alive) : nullptr, love_ticks}
                          : Lane{});
    bench.claim_time(label, done, kHighway, wanted == 1000 ? 1.5 : all_peers ? 1.15 : 1.25);
    if (wanted == 1000) bench.claim_speed(label, done, kLove, 0);
    if (!all_peers) continue;
    bench.claim_speed(label, done, kPlain, 2);
    bench.claim_speed(label, done, kLuaJit, 3);
    bench.claim_speed(label, done, kLove, 15);
    bench.claim_speed(label, done, kLua, 0);
  }
}

void race_quads(Bench& bench) {
  const int alive = bench.size_for(1'000'000);
  const int ticks = bench.ticks_for(alive, 4);
  const Race& done =
      bench.race("A, a fountain of " + grouped(alive) + ", written as quads", kParticleTick,
                 {.warm_up_ticks = 150, .position_tolerance = 8, .charted = true},
                 Lane{kMote, ticking_to_quads(Scene::steady(bench.isa, kFountain, alive)), ticks},
                 Lane{kHighway, bench.peers->highway_fountain_to_quads(alive), ticks});
  bench.claim_time("A at " + grouped(alive) + ", written as quads", done, kHighway, 1.25);
}

void race_blast(Bench& bench) {
  const Race& done = bench.race("B, an explosion drawn to cells", kParticleTick,
                                {.warm_up_ticks = 300, .position_tolerance = 0.1, .charted = true},
                                Lane{kMote, mote_blast(bench.isa, 5), bench.ticks_for(2200, 10)},
                                Lane{kPlain, bench.peers->plain_blast(5), bench.ticks_for(2200, 10)},
                                Lane{kLuaJit, lua(bench, "luajit", "blast", 5), bench.ticks_for(2200, 30)});
  bench.claim_speed("B", done, kPlain, 1);
  bench.claim_speed("B", done, kLuaJit, 3);
}

void race_crowd(Bench& bench) {
  const std::string large = "20 large instances";
  // Whole periods of every emitter, so that each lap has the same spawns.
  const int ticks = bench.brief ? 20 : 200;
  const Race& done = bench.race(
      "C, 1,000 small effects", kParticleTick, {.warm_up_ticks = 102, .position_tolerance = 1},
      Lane{kMote, mote_crowd(bench.isa, 50, 1), ticks}, Lane{large, mote_crowd(bench.isa, 1, 50), ticks});
  bench.claim_time("C", done, large, 2);
}

void race_swarm(Bench& bench) {
  const int alive = bench.size_for(100'000);
  const Race& done =
      bench.race("D, a swarm of " + grouped(alive), kParticleTick,
                 {.warm_up_ticks = 250, .position_tolerance = 15, .charted = true},
                 Lane{kMote, ticking(Scene::steady(bench.isa, kSwarm, alive)), bench.ticks_for(alive, 4)},
                 Lane{kPlain, bench.peers->plain_swarm(alive), bench.ticks_for(alive, 15)},
                 Lane{kLuaJit, lua(bench, "luajit", "swarm", alive), bench.ticks_for(alive, 40)});
  bench.claim_speed("D", done, kPlain, 2);
  bench.claim_speed("D", done, kLuaJit, 3);
}

void race_pool(Bench& bench) {
  for (const int wanted : {128, 100'000}) {
    const int slots = bench.size_for(wanted);
    const std::string label = "E at " + grouped(slots);
    const int ticks = bench.ticks_for(slots, 20);
    // All run the same number of ticks with no chance in them, so they must agree exactly.
    const Race& done = bench.race("E, a script's pool of " + grouped(slots), "a slot's tick",
                                  {.warm_up_ticks = 130, .position_tolerance = 1e-6, .charted = true},
                                  Lane{kMote, mote_script(bench.isa, "pool", slots), ticks},
                                  Lane{kLuaJit, lua(bench, "luajit", "pool", slots), ticks},
                                  Lane{kLuaJitOff, lua(bench, "luajit -joff", "pool", slots), ticks},
                                  Lane{kLua, lua(bench, "lua5.4", "pool", slots), ticks});
    bench.claim_speed(label, done, kLuaJitOff, 1.5);
    bench.claim_speed(label, done, kLua, 2);
    bench.claim_speed(label, done, kLuaJit, wanted == 128 ? 0 : 1);
  }
}

void race_rope(Bench& bench) {
  constexpr int kKnots = 1000;
  const int ticks = bench.ticks_for(kKnots, 50);
  const Race& done = bench.race("F, a script's rope of " + grouped(kKnots), "a knot's tick",
                                {.warm_up_ticks = 300, .position_tolerance = 1e-6, .charted = true},
                                Lane{kMote, mote_script(bench.isa, "rope", kKnots), ticks},
                                Lane{kLuaJitOff, lua(bench, "luajit -joff", "rope", kKnots), ticks},
                                Lane{kLua, lua(bench, "lua5.4", "rope", kKnots), ticks});
  bench.claim_speed("F", done, kLuaJitOff, 0);
  bench.claim_speed("F", done, kLua, 0);
}

void race_drawing(Bench& bench) {
  const int alive = bench.size_for(100'000);
  const std::string by_hand = "a loop by hand";
  const auto compare = [&](const std::string& where, uint64_t items, const auto& ours, const auto& theirs) {
    const int ticks = bench.ticks_for(alive, 4);
    const Race& done = bench.race("Drawing " + grouped(alive) + " to " + where, "a particle",
                                  {.warm_up_ticks = 3}, Lane{kMote, repeating(ours, items), ticks},
                                  Lane{by_hand, repeating(theirs, items), ticks});
    bench.claim_time("Drawing to " + where, done, by_hand, 1.5);
  };

  for (const bool tinted : {false, true}) {
    constexpr int kWidth = 200;
    const auto glyphs =
        Scene::steady(bench.isa, tinted ? "bench/effects/tinted.mote" : "bench/effects/glyphs.mote", alive);
    glyphs->engine.step();
    const Columns marks = glyphs->columns();
    std::vector<draw::Tile> our_tiles(size_t{kWidth} * 100);
    std::vector<draw::Tile> their_tiles = our_tiles;
    compare(
        tinted ? "cells, glyph and background" : "cells, glyph alone", marks.x.size(),
        [&] { draw::draw_cells(glyphs->engine.scene(), draw::buffer_of(our_tiles, kWidth)); },
        [&] { bench.peers->draw_cells_by_hand(marks, tinted, their_tiles, kWidth); });
    if (our_tiles != their_tiles) throw std::runtime_error("the cells differ from those drawn by hand");
  }

  const auto water = Scene::steady(bench.isa, kFountain, alive);
  for (int tick = 0; tick < 150; ++tick) water->engine.step();
  const Columns drops = water->columns();
  const size_t room = drops.x.size() * 11 / 10 + 256;
  struct Buffers {
    std::vector<draw::Vertex> vertices;
    std::vector<int32_t> indices;
    std::array<draw::Run, 4> runs{};
    draw::Mesh mesh() { return {vertices, indices, runs}; }
  } ours{std::vector<draw::Vertex>(room * 4), std::vector<int32_t>(room * 6)}, theirs = ours;
  compare(
      "vertices", drops.x.size(),
      [&] {
        draw::draw_vertices(water->engine.scene(), {kFountainCamera}, kFountainScreen, {}, ours.mesh());
      },
      [&] { bench.peers->draw_discs_by_hand(drops, kFountainCamera, kFountainScreen, theirs.mesh()); });
  const auto same = [](const draw::Vertex& a, const draw::Vertex& b) {
    return a.position == b.position && a.color == b.color && a.uv == b.uv;
  };
  // What lies past the last particle is Mote's to scribble on.
  const auto count = static_cast<ptrdiff_t>(drops.x.size());
  if (!std::equal(ours.indices.begin(), ours.indices.begin() + count * 6, theirs.indices.begin()) ||
      !std::equal(ours.vertices.begin(), ours.vertices.begin() + count * 4, theirs.vertices.begin(), same)) {
    throw std::runtime_error("the vertices differ from those drawn by hand");
  }
}

void race_growth(Bench& bench) {
  const int alive = bench.size_for(1'000'000);
  const std::string smaller = grouped(alive);
  const std::shared_ptr<Scene> larger = Scene::steady(bench.isa, kFountain, alive * 10);
  const Race& done = bench.race("A, a fountain of " + grouped(alive * 10), kParticleTick,
                                {.warm_up_ticks = 150}, Lane{kMote, ticking(larger), 4},
                                Lane{smaller, ticking(Scene::steady(bench.isa, kFountain, alive)), 40});
  bench.claim_time("A at " + grouped(alive * 10), done, smaller, 1.5);
  const double bytes =
      static_cast<double>(larger->engine.world().counts().page_bytes) / done[kMote].census.live;
  bench.report.claims.push_back(
      {"Memory of a fountain particle", Spread{bytes, bytes, bytes}, Goal::AtMost, 48, " bytes"});

  const auto idle = [&](uint32_t particles) {
    auto scene = std::make_shared<Scene>(
        bench.isa, kFountain, api::Options{.world = {.particles = particles, .emitters = particles / 10}});
    return repeating([scene] {
      scene->engine.advance(1.0 / 60);
      draw::draw_vertices(scene->engine.scene(), {}, {800, 600}, {}, {});
    });
  };
  const std::string small = "room for 1,000";
  const int frames = bench.ticks_for(1, 100);
  const Race& idling = bench.race("An idle world with room for 10,000,000", "a frame", {},
                                  Lane{kMote, idle(10'000'000), frames}, Lane{small, idle(1000), frames});
  bench.claim_time("An idle world with room for 10,000,000", idling, small, 1.2);
}

}  // namespace mote::bench
