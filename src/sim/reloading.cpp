// An instance that follows a reload starts again on the new code, under the same handle, and is run quietly
// up to its age, as if that code had been playing all along.
#include <algorithm>

#include "base/float_mode.h"
#include "sim/parameters.h"

namespace mote::sim {

using namespace kernel;

namespace {

// Enough for the longest-lived smoke to have risen.
constexpr int32_t kMostSecondsRunAgain = 10;

bool same_value(const Value& a, const Value& b) {
  return a.integer == b.integer && a.real == b.real && a.color == b.color && a.vec2 == b.vec2 &&
         a.text == b.text && std::ranges::equal(a.items, b.items);
}

// Those that the host left alone take the new defaults. One that no longer fits is passed over.
void carry_parameters(State& state, const Root& old, Root& fresh) {
  const std::span<const Parameter> defaults =
      state.generations[old.generation].program->effects[old.effect].parameters;
  for (size_t i = 0; i < defaults.size(); ++i) {
    const Parameter now = *read_parameter(state, old, i);
    if (!same_value(now.value, defaults[i].value)) write_parameter(state, fresh, now);
  }
}

// Gives the ticks to run again, or nothing if it stays on the old code.
std::optional<int32_t> restart(State& state, uint32_t slot) {
  const Root old = state.roots[slot];
  const Generation& newest = state.generations.back();
  Generation& before = state.generations[old.generation];
  const Record old_record = state.records[old.record];
  if (&before == &newest || before.name != newest.name || old_record[kStopping] != 0) return std::nullopt;
  const std::span<const EffectInfo> effects = newest.program->effects;
  const auto effect = std::ranges::find(effects, before.program->effects[old.effect].name, &EffectInfo::name);
  if (effect == effects.end() || state.records.in_use() == state.records.capacity()) return std::nullopt;

  Root fresh = old;
  fresh.generation = static_cast<uint32_t>(state.generations.size() - 1);
  fresh.effect = static_cast<uint32_t>(effect - effects.begin());
  take_root_record(state, fresh);
  carry_parameters(state, old, fresh);
  const Record record = state.records[fresh.record];
  for (const Word word : {kX, kY, kTargetX, kTargetY}) record[word] = old_record[word];
  for (uint32_t word = kPlacesBegin; word <= kTextMaxY; ++word) record[word] = old_record[word];
  const uint32_t identity = old_record[kIdentity];
  const int64_t ticks = phase_of(old_record) == Phase::New ? 0 : int64_t{old_record.integer(kAge)} + 1;

  state.roots[slot].leaving = true;
  empty_leaving(state);
  --before.instances;
  leave_clock(state, old.tick_rate);
  state.roots[slot] = fresh;
  start_root(state, slot, identity);
  return static_cast<int32_t>(
      std::min<int64_t>(ticks * fresh.tick_rate / old.tick_rate, kMostSecondsRunAgain * fresh.tick_rate));
}

}  // namespace

void carry_on_after_reload(State& state) {
  const FloatMode mode;
  const uint64_t work_before = state.totals.work;
  for (uint32_t slot = 0; slot < state.roots.size(); ++slot) {
    Root& root = state.roots[slot];
    if (!root.follows_reloads || root.ended) continue;
    int32_t ticks = restart(state, slot).value_or(0);
    root.quiet = true;
    while (ticks-- > 0 && !root.ended && state.totals.work - work_before < state.config.work &&
           step_alone(state, slot)) {
    }
    root.quiet = false;
  }
}

}  // namespace mote::sim
