// A recording holds no times, only "the next tick" and the waits between. That is enough while the replay is
// in step. Adrift, its instances end at other ticks, so each entry does what comes nearest.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "api/replay.h"

namespace mote::api {
namespace {

// Adrift, something may play on through a wait in which nothing did, and its ticks must be run.
constexpr uint64_t kLongestWaitAdrift = 10 * sim::kFlicksPerSecond;

template <size_t kSize>
void append_text(std::array<char, kSize>& text, std::string_view more) {
  const size_t used = std::strlen(text.data());
  text[used + more.copy(text.data() + used, kSize - used - 1)] = '\0';
}

}  // namespace

// The replay does not match the recording. It fails unless a corrected rule can be the reason.
bool Replay::may_drift() {
  if (place_.adrift) return true;
  const Rules touched = engine_->world().touched_rules() | engine_->machine().touched_rules();
  const Rules corrected = touched & corrected_since(header_.revision);
  const auto ticks = static_cast<unsigned long long>(engine_->ticks());
  if (work_is_capped_ && (touched & bit_of(Rule::Work)) != 0) {
    fail(Replayed::TooLarge, "the recording asks for too much work in one tick");
  } else if (corrected == 0) {
    decltype(problem_) text{};
    std::snprintf(text.data(), text.size(),
                  "after %llu ticks the replay no longer matches what was recorded; %s", ticks,
                  other_library_ ? "it was made with another version of the effects library"
                                 : "it may come from another version of Mote");
    fail(Replayed::Diverged, text.data());
  } else {
    place_.adrift = true;
    std::snprintf(
        notice_.data(), notice_.size(),
        "by tick %llu the replay differs from what was recorded, because a rule was corrected since", ticks);
    std::string_view separator = ": ";
    for (const CorrectedRule& rule : kCorrectedRules) {
      if ((corrected & bit_of(rule.rule)) == 0) continue;
      append_text(notice_, std::exchange(separator, "; "));
      append_text(notice_, rule.text);
    }
  }
  return place_.adrift;
}

std::optional<sim::Flicks> Replay::time_of_next_entry() const {
  if (reader_.at_end()) return std::nullopt;
  ByteReader ahead = reader_;
  switch (ahead.next<Entry>()) {
    case Entry::Wait: return end_of_wait(std::min(ahead.next<uint64_t>(), kLatestTime));
    case Entry::ScriptTick: return engine_->next_script_tick().value_or(place_.time);
    case Entry::Tick:
      if (engine_->script_ticks_next() && !place_.script_ticked) return place_.time;
      return engine_->next_tick().value_or(place_.adrift ? time_of_idle_tick() : place_.time);
    default: return place_.time;
  }
}

// The script's ticks are all in the recording, so they keep a replay that is adrift in time.
sim::Flicks Replay::end_of_wait(uint64_t span) const {
  if (!place_.adrift) return place_.time + static_cast<sim::Flicks>(span);
  const sim::Flicks end = place_.time + static_cast<sim::Flicks>(std::min(span, kLongestWaitAdrift));
  return std::min(end, engine_->next_script_tick().value_or(end + 1) - 1);
}

sim::Flicks Replay::time_of_idle_tick() const { return sim::next_tick_after(place_.time, place_.tick_rate); }

// The recording has no tick up to and including `time`.
void Replay::pass_time_to(sim::Flicks time) {
  sim::World& world = engine_->world_;
  if (engine_->next_tick().value_or(time + 1) <= time) {
    if (!may_drift()) return;
    time = std::min(time, engine_->next_script_tick().value_or(time + 1) - 1);
    for (; world.next_tick().value_or(time + 1) <= time; world.step()) {
      if (work_since_tick() < header_.options.world.work / 2) continue;
      // That is all that the wait may cost, so it ends here.
      place_.time = std::min(place_.time, world.now() - static_cast<sim::Flicks>(kLongestWaitAdrift));
      return;
    }
  }
  world.advance_to(time);
}

void Replay::apply_wait() {
  uint64_t span = 0;
  if (!read(span)) return;
  if (span >= kLatestTime - std::min(kLatestTime, static_cast<uint64_t>(engine_->world().now())))
    return fail_as_damaged();
  const sim::Flicks end = end_of_wait(span);
  if (engine_->next_tick().value_or(end + 1) <= end && !may_drift()) return;
  pass_time_to(end_of_wait(span));
}

void Replay::apply_script_tick() {
  if (!engine_->script_ticks_next()) {
    if (!may_drift() || !engine_->next_script_tick()) return;
    pass_time_to(*engine_->next_script_tick() - 1);
    if (!engine_->script_ticks_next()) return;
  }
  engine_->tick_script();
  place_.script_ticked = true;
}

void Replay::apply_tick() {
  const bool is_due = engine_->next_tick() && engine_->script_ticks_next() == place_.script_ticked;
  if (!is_due && !may_drift()) return;
  if (engine_->ticks() == header_.ticks) return fail_as_damaged();
  place_.script_ticked = false;
  if (is_due) {
    engine_->finish_tick();
  } else {
    if (!engine_->next_tick()) engine_->world_.advance_to(time_of_idle_tick());
    ++engine_->progress_.ticks;
  }
  steps_ = 0;
  work_at_tick_ = engine_->work();
}

}  // namespace mote::api
