#pragma once

#include <cstddef>

#include "draw/draw_list.h"
#include "lang/front_end.h"
#include "script/machine.h"
#include "sim/world.h"

namespace mote::api {

// In cells: of walls, sight and buffers.
inline constexpr int32_t kMostGridSide = 4096;
inline bool is_grid_side(int32_t cells) { return cells >= 0 && cells <= kMostGridSide; }

inline bool is_well_formed(Rect rect) {
  return rect.width >= 0 && rect.height >= 0 && rect.x <= INT32_MAX - rect.width &&
         rect.y <= INT32_MAX - rect.height;
}

struct Options {
  sim::Config world;  // Its seed and instruction set are the script's too.
  lang::Limits source;
  script::Limits script;
  size_t draw_calls = draw::DrawList::kUsualCalls;
  size_t draw_text_bytes = draw::DrawList::kUsualTextBytes;
  bool interpolate = false;
  // The most time that one `advance` runs. The rest of a stall is forgotten.
  sim::Flicks catch_up = sim::kFlicksPerSecond / 4;
  // Room for a recording of all that the engine is told, taken at once. With 0 nothing is recorded.
  size_t recording_bytes = 0;
  bool record_later = false;     // Not until Engine::start_recording.
  bool without_scripts = false;  // A source's script is compiled for its errors, but never bound or started.
  // A replay sets the rest.
  lang::Standard standard;
  Rules watched_rules = 0;   // See kernel::CompileOptions.
  bool takes_state = false;  // It is to start from a stored state.
};

// For a host that says nothing of work. One that has raised the steps wants its scripts to run that long.
uint64_t usual_script_work(uint64_t steps);

// Why no engine can be made with these, or null.
const char* find_fault(const Options& options);

}  // namespace mote::api
