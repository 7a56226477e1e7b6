// Clocks. All instances of one tick rate share one, so that they tick together and fill the same vectors.
#include <algorithm>

#include "base/float_mode.h"
#include "sim/step.h"

namespace mote::sim {
namespace {

// A scale such as 0.1 is not exact as a float, and ten of it must still make a tick.
constexpr double kWholeTick = 1 - 1e-6;

// Gives each instance of the rate its share of a tick, and steps those that are owed whole ones.
void tick_clock(State& state, int32_t tick_rate) {
  for (bool first = true, owes_more = true; owes_more; first = false) {
    bool any = false;
    owes_more = false;
    for (const uint32_t slot : state.playing) {
      Root& root = state.roots[slot];
      if (root.tick_rate != tick_rate) continue;
      if (first) root.ticks_owed += root.ended && root.time_scale == 0 ? 1 : root.time_scale;
      if (first && root.course.gliding) pass_clock_tick(state, root);
      // One that has just ended is drawn once before it is cleared away.
      if (root.ticks_owed < kWholeTick || (!first && root.ended)) continue;
      root.ticks_owed = std::max(root.ticks_owed - 1, 0.0);
      root.stepping = any = true;
      if (root.course.gliding) follow_glide(state, root);
      owes_more |= root.ticks_owed >= kWholeTick;
    }
    if (any) run_step(state, tick_rate);
  }
}

// The least rate above `above` whose clock ticks now, or 0.
int32_t next_due_rate(const State& state, int32_t above) {
  for (const Clock& clock : state.clocks) {
    if (clock.tick_rate > above && clock.next == state.now) return clock.tick_rate;
  }
  return 0;
}

}  // namespace

bool step_alone(State& state, uint32_t slot) {
  Root& root = state.roots[slot];
  state.budget.begin_tick(state.roots.size(), 1);
  root.stepping = true;
  run_step(state, root.tick_rate);
  return root.record != 0;
}

void join_clock(State& state, int32_t tick_rate) {
  auto clock = std::ranges::lower_bound(state.clocks, tick_rate, {}, &Clock::tick_rate);
  if (clock == state.clocks.end() || clock->tick_rate != tick_rate)
    clock = state.clocks.insert(clock, {tick_rate, 0});
  ++clock->instances;
}

void leave_clock(State& state, int32_t tick_rate) {
  const auto clock = std::ranges::lower_bound(state.clocks, tick_rate, {}, &Clock::tick_rate);
  if (--clock->instances == 0) state.clocks.erase(clock);
}

Flicks next_tick_after(Flicks now, int32_t tick_rate) {
  const Flicks into_second = now % kFlicksPerSecond;
  const Flicks ticks = into_second * tick_rate / kFlicksPerSecond + 1;
  return now - into_second + (ticks * kFlicksPerSecond + tick_rate - 1) / tick_rate;
}

Flicks World::now() const { return state_->now; }

std::optional<Flicks> World::next_tick() const {
  if (state_->clocks.empty()) return std::nullopt;
  Flicks soonest = INT64_MAX;
  for (const Clock& clock : state_->clocks) {
    if (clock.next <= state_->now) clock.next = next_tick_after(state_->now, clock.tick_rate);
    soonest = std::min(soonest, clock.next);
  }
  return soonest;
}

void World::advance_to(Flicks time) {
  const FloatMode mode;
  State& state = *state_;
  while (state.now < time) {
    state.now = std::min(time, next_tick().value_or(time));
    state.budget.begin_tick(state.roots.size(), state.playing.size());
    // A step may take clocks away.
    for (int32_t rate = next_due_rate(state, 0); rate != 0; rate = next_due_rate(state, rate))
      tick_clock(state, rate);
  }
}

void World::step() {
  if (const std::optional<Flicks> time = next_tick()) advance_to(*time);
}

SkipResult World::run_alone(Handle instance, uint32_t ticks, uint32_t* ticks_run) {
  const FloatMode mode;
  State& state = *state_;
  uint32_t ignored = 0;
  uint32_t& done = ticks_run != nullptr ? *ticks_run : ignored;
  done = 0;
  const std::optional<uint32_t> slot = find_root(state, instance);
  if (!slot) return SkipResult::Stale;
  Root& root = state.roots[*slot];
  for (; !root.ended; ++done) {
    if (done == ticks) return SkipResult::TickLimit;
    if (step_alone(state, *slot)) continue;
    ++done;
    return SkipResult::Ended;
  }
  kill_root(state, *slot);
  return SkipResult::Ended;
}

}  // namespace mote::sim
