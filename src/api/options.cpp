#include "api/options.h"

#include <algorithm>

namespace mote::api {
namespace {

constexpr uint64_t kMostParticles = uint64_t{1} << 28;
constexpr uint64_t kMostRecords = uint64_t{1} << 24;
constexpr uint64_t kMostSourceBytes = uint64_t{1} << 30;

bool all_within(std::initializer_list<uint64_t> counts, uint64_t most) {
  return std::all_of(counts.begin(), counts.end(),
                     [&](uint64_t count) { return count >= 1 && count <= most; });
}

}  // namespace

uint64_t usual_script_work(uint64_t steps) {
  constexpr script::Limits kUsual;
  constexpr uint64_t kMostWorkInAStep = 10;
  return steps <= kUsual.steps ? kUsual.work
                               : std::min(steps, UINT64_MAX / kMostWorkInAStep) * kMostWorkInAStep;
}

const char* find_fault(const Options& options) {
  const sim::Config& world = options.world;
  const script::Limits& script = options.script;
  if (!all_within({world.particles}, kMostParticles)) return "a world holds at most 268,435,456 particles";
  if (!all_within({world.instances, world.emitters, world.events, world.area_cells, world.reached_cells,
                   options.draw_calls, options.draw_text_bytes, script.depth},
                  kMostRecords)) {
    return "the call depth and each capacity but that of particles can be at most 16,777,216";
  }
  if (world.work == 0 || script.work == 0) return "a world needs some work to spend";
  if (!all_within({options.source.source_bytes}, kMostSourceBytes)) return "a source can be at most 1 GiB";
  // These two bound recursion on the host's own stack.
  constexpr lang::Limits kDeepest;
  if (!all_within({options.source.nesting}, kDeepest.nesting) ||
      !all_within({options.source.import_depth}, kDeepest.import_depth)) {
    return "the limits on nesting and import depth can be lowered, but not raised";
  }
  if (!all_within({script.stack_bytes, script.frame_bytes, script.script_bytes, script.persistent_bytes},
                  script::Limits::kMostBytes) ||
      options.recording_bytes > script::Limits::kMostBytes) {
    return "a script's stack, each of its arenas and a recording can be at most 2 GiB";
  }
  return nullptr;
}

}  // namespace mote::api
