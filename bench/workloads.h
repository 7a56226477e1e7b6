#pragma once

#include <array>
#include <string_view>

#include "bench.h"

namespace mote::bench {

// game_workloads.cpp: the library's effects, in whole frames.
void race_cell_scenes(Bench& bench);
void race_pixel_scenes(Bench& bench);
void race_effects(Bench& bench);
void race_threads(Bench& bench);
void compare_cell_scenes(Bench& bench);
void compare_pixel_scenes(Bench& bench);

// pool_workloads.cpp: one pool of particles, or one script.
void race_fountain(Bench& bench);
void race_quads(Bench& bench);
void race_blast(Bench& bench);
void race_crowd(Bench& bench);
void race_swarm(Bench& bench);
void race_pool(Bench& bench);
void race_rope(Bench& bench);
void race_drawing(Bench& bench);
void race_growth(Bench& bench);

// cost_workloads.cpp: what one feature costs.
void time_lights(Bench& bench);
void time_recording(Bench& bench);
void time_start(Bench& bench);
void compare_start(Bench& bench);

// server_workloads.cpp: how soon the language server answers.
void time_server(Bench& bench);

struct Workload {
  std::string_view name;
  void (*run)(Bench& bench);
  void (*compare)(Bench& bench) = nullptr;  // With another build.
};

inline constexpr auto kWorkloads = std::to_array<Workload>({
    {"cells", race_cell_scenes, compare_cell_scenes},
    {"pixels", race_pixel_scenes, compare_pixel_scenes},
    {"effects", race_effects},
    {"threads", race_threads},
    {"A", race_fountain},
    {"quads", race_quads},
    {"B", race_blast},
    {"C", race_crowd},
    {"D", race_swarm},
    {"E", race_pool},
    {"F", race_rope},
    {"drawing", race_drawing},
    {"growth", race_growth},
    {"lights", time_lights},
    {"recording", time_recording},
    {"start", time_start, compare_start},
    {"server", time_server},
});

}  // namespace mote::bench
