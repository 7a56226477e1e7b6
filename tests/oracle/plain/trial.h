// Plays the same random game on the plain evaluator and on an engine for each instruction set.
#pragma once

#include <string>
#include <vector>

#include "oracle/plain/compiled.h"
#include "oracle/plain/dice.h"
#include "sim/world.h"

namespace mote::oracle {

struct Trial {
  std::vector<std::string_view> effects;  // The first plays at once. Any may join it.
  uint32_t steps = 30;
  uint32_t instances = 3;
  // Whether the host also moves, glides, stops, kills, slows, prewarms, changes parameters and goes back in
  // time.
  bool meddles = true;
  uint32_t capacity = 4096;      // Of particles. The trial ends early if the engine drops anything.
  uint64_t enough = UINT64_MAX;  // It also ends once this many particles have been compared.
  sim::Tasks tasks;
};

struct Verdict {
  std::string difference;  // The first, in words. Empty if all agree.
  uint64_t particles = 0;  // How many drawn particles were compared,
  uint64_t events = 0;     // and how many events.
  uint64_t notes = 0;      // Of scripts.
  uint64_t lane_passes = 0;
  bool overflowed = false;
};

Verdict run_trial(const Compiled& compiled, const Trial& trial, Dice& dice);

}  // namespace mote::oracle
