#include "lang/tree.h"
#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

void Step::run_emitters(const RecordType& type) {
  // Most are done, and are here only to follow their source.
  std::erase_if(state_.turn, [&](uint32_t number) {
    follow_source(type, records_[number]);
    return phase_of(records_[number]) == Phase::Done;
  });
  if (state_.turn.empty()) return;
  start_emitters(type);

  std::erase_if(state_.turn, [&](uint32_t number) { return phase_of(records_[number]) != Phase::Running; });
  state_.due.clear();
  for (const uint32_t number : state_.turn) {
    if (prepare_tick(type, records_[number])) state_.due.push_back(number);
  }
  spawn(type);
  age_emitters(type);
}

// This goes on after the emitter is done, for the sake of its particles.
[[gnu::always_inline]] inline void Step::follow_source(const RecordType& type, Record emitter) {
  if (type.follows == Follows::Origin) emitter.set(kSourceX, records_[emitter[kInstance]].point(kX));
  if (type.carries) emitter[kJumped] = truth(state_.roots[emitter[kRoot]].teleported);
  if (type.made_by_emitter) emitter[kParentAlive] = ~records_[emitter[kParent]][kDone];
  if (!type.tethered) return;
  const Record tether = records_[emitter[kTether]];
  emitter[kParentAlive] = tether[kActive];
  if (type.follows == Follows::Particle) emitter.set(kSourceX, tether.point(kX));
}

void Step::start_emitters(const RecordType& type) {
  state_.due.clear();
  for (const uint32_t number : state_.turn) {
    const Record emitter = records_[number];
    if (phase_of(emitter) == Phase::New) state_.due.push_back(number);
    if (phase_of(emitter) != Phase::Waiting) continue;
    if (told_to_stop(type, emitter)) {
      emitter[kDone] = kTrue;
      finish(number);
    } else if (--emitter[kWait] == 0) {
      emitter[kWaited] = kTrue;
      state_.due.push_back(number);
    }
  }
  for (const uint32_t number : state_.due) {
    const Record emitter = records_[number];
    if (type.follows == Follows::Origin && goes_with_root(records_, emitter[kInstance]))
      emitter.set(kVelocityX, state_.roots[emitter[kRoot]].velocity);
  }
  run_on_records(type.setup, state_.due);
  for (const uint32_t number : state_.due) {
    const Record emitter = records_[number];
    const bool waits = emitter.integer(kDelay) > 0 && emitter[kWaited] == 0;
    set_phase(emitter, waits ? Phase::Waiting : Phase::Running);
    emitter[kWait] = emitter[kDelay];
    emitter.set(kPreviousX, emitter.point(kX));
    // A `die` among the plain statements.
    if (!waits && emitter[kDone] != 0) finish(number);
  }
}

// A stop ends the effect's own plan and whatever would never end. What is already in the air plays out.
bool Step::told_to_stop(const RecordType& type, Record emitter) {
  if (records_[emitter[kInstance]][kStopping] == 0) return false;
  return emitter[kScheduled] != 0 ||
         (emitter.integer(kLifetime) == lang::kForever && !type.ends_with_particle);
}

// Returns whether it spawns in this tick.
[[gnu::always_inline]] inline bool Step::prepare_tick(const RecordType& type, Record emitter) {
  if (emitter[kPosAssigned] == 0) emitter.set(kX, emitter.point(kSourceX));
  if (state_.roots[emitter[kRoot]].teleported || !is_finite(emitter.point(kPreviousX))) {
    emitter.set(kPreviousX, emitter.point(kX));
  }
  // On its first tick it has not moved, and keeps the velocity of the origin, if it follows that.
  if (emitter[kAge] != 0) {
    emitter.set(kVelocityX, Vec2{emitter.real(kX) - emitter.real(kPreviousX),
                                 emitter.real(kY) - emitter.real(kPreviousY)});
  }
  bool spawns = emitter[kActive] != 0 && emitter.integer(kAge) < emitter.integer(kLifetime);
  if (told_to_stop(type, emitter)) {
    emitter[kEnding] = kTrue;
    spawns = false;
  } else if (type.ends_with_particle && emitter[kParentAlive] == 0) {
    // One last spawn covers the particle's last move, or its trail would stop short.
    emitter[kEnding] = kTrue;
    spawns &= emitter.point(kX) != emitter.point(kPreviousX);
  }
  if (static_cast<AmountKind>(emitter[kAmountKind]) == AmountKind::Spacing) return spawns;
  const bool is_time = emitter.integer(kCountdown) <= 0;
  emitter[kCountdown] =
      (is_time ? static_cast<uint32_t>(std::max(emitter.integer(kEvery), 1)) : emitter[kCountdown]) - 1;
  return spawns && is_time;
}

void Step::age_emitters(const RecordType& type) {
  for (const uint32_t number : state_.turn) records_[number].set(kPreviousX, records_[number].point(kX));
  run_on_records(type.tick, state_.turn);
  for (const uint32_t number : state_.turn) {
    const Record emitter = records_[number];
    if (type.tick.empty()) {
      ++emitter[kAge];
      emitter[kDone] = truth(emitter.integer(kAge) >= emitter.integer(kLifetime)) | emitter[kEnding];
    }
    if (emitter[kDone] != 0) finish(number);
  }
}

}  // namespace mote::sim
