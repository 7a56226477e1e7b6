#pragma once

#include <bit>
#include <cstdint>

#include "base/geometry.h"
#include "base/real.h"

namespace mote::kernel {

// Instances and emitters are records: rows of words that stay in one place, so that their descendants can
// refer to them by number. Record 0 is never used and stands for none.
//
// These are the words that every record starts with; its variables follow. The simulation and the kernels
// both use them. A truth value is 0 or all ones.
enum Word : uint32_t {
  kNext,        // In its type's list, or in a free list.
  kPhase,       // A sim::Phase.
  kRoot,        // The slot of the instance that the host played.
  kReferences,  // Itself while it runs, its living particles and its child records.
  kParent,      // The emitter or instance around it.
  kInstance,    // The nearest instance: itself, if it is one.
  kRootRecord,
  kIdentity,
  kBorn,  // The root's tick when it was made.
  kWait,  // Ticks until it starts.
  kAge,   // An instance's `tick`.
  kX,     // An instance's origin.
  kY,
  kSharedWritten,
  kScheduled,  // It belongs to an effect's own plan, not to something that a trigger did.
  kKindWords,

  // Instances
  kTargetX = kKindWords,
  kTargetY,
  kStopping,
  kFollowsOrigin,
  kFollowsTarget,
  kThen,         // The instance that waits for this one to end.
  kPlacesBegin,  // Roots: in Context::places, the area, the area sorted, and the next three lists.
  kAreaSize,
  kTargetCount,
  kPathSize,
  kTextSize,
  kTextMinX,
  kTextMinY,
  kTextMaxX,
  kTextMaxY,

  // Emitters
  kLifetime = kKindWords,
  kActive,
  kEvery,
  kCountdown,  // Ticks to the next spawn.
  kAmountKind,
  kCount,
  kRate,
  kSpacing,
  kAmountFixed,  // A trigger assigned the amount, which ends its being worked out at each spawn.
  kCarry,        // The fraction of a particle left over from `count` or `rate`,
  kStepCarry,    // and from `spacing`.
  kDelay,
  kWaited,
  kPosAssigned,
  kSourceX,  // Where it is until it assigns `pos`.
  kSourceY,
  kPreviousX,
  kPreviousY,
  kIndex,
  kSpawning,  // Particles in this tick's spawn.
  kPathLast,  // Particle `nth` is born (kPathLast - nth) * kPathStep of the way back to the previous place.
  kPathStep,
  kTether,  // A record with the place of the particle that made it, and in kActive whether that lives.
  kParentAlive,
  kEnding,  // This is its last tick, whatever its lifetime.
  kDone,
  kMostAlive,
  kAlive,  // Its living particles.
  kVelocityX,
  kVelocityY,
  kJumped,  // Its instance was teleported for this tick. Only if it has attached particles.

  kFirstVariable,
};

enum class AmountKind : uint32_t { Count, Rate, Spacing };

inline constexpr uint32_t kTrue = ~0U;
constexpr uint32_t truth(bool value) { return value ? kTrue : 0; }

class Record {
 public:
  explicit Record(uint32_t* words) : words_(words) {}

  uint32_t& operator[](uint32_t word) const { return words_[word]; }
  int32_t integer(uint32_t word) const { return static_cast<int32_t>(words_[word]); }
  float real(uint32_t word) const { return std::bit_cast<float>(words_[word]); }
  Vec2 point(uint32_t word) const { return {real(word), real(word + 1)}; }
  void set(uint32_t word, float value) const { words_[word] = std::bit_cast<uint32_t>(settled(value)); }
  void set(uint32_t word, Vec2 value) const {
    set(word, value.x);
    set(word + 1, value.y);
  }

 private:
  uint32_t* words_;
};

}  // namespace mote::kernel
