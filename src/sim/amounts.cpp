#include "sim/amounts.h"

#include <algorithm>
#include <cmath>

namespace mote::sim {

using namespace kernel;

namespace {

// Amounts are counted in parts of a particle. This many make thirds, sevenths and four decimals exact.
constexpr uint64_t kParts = 2'520'000;
constexpr double kMostInASpawn = INT32_MAX;

// The float nearest to 0.7 is a little less, and ten of it would make six particles. So an amount is read as
// the simplest fraction that it could stand for.
uint64_t parts_of(float amount) {
  if (!(amount > 0)) return 0;
  const double bounded = std::min<double>(amount, 1e12);
  // Whole numbers and halves, the usual amounts, are exact.
  const auto halves = static_cast<int64_t>(2 * bounded);
  if (static_cast<double>(halves) == 2 * bounded) return static_cast<uint64_t>(halves) * (kParts / 2);
  for (const uint64_t denominator : {10U, 100U, 1000U, 2520U, 10000U}) {
    const double scaled = bounded * static_cast<double>(denominator);
    const double nearest = std::floor(scaled + 0.5);
    if (std::abs(nearest - scaled) <= scaled * 0x1p-23)
      return static_cast<uint64_t>(nearest) * (kParts / denominator);
  }
  return static_cast<uint64_t>(std::floor(bounded * kParts + 0.5));
}

uint64_t saturating_product(uint64_t a, uint64_t b) {
  constexpr uint64_t kMost = uint64_t{1} << 62;
  return a < (uint64_t{1} << 31) || a <= kMost / b ? a * b : kMost;
}

void plan_by_time(Record emitter, uint64_t tick_rate) {
  const bool by_rate = static_cast<AmountKind>(emitter[kAmountKind]) == AmountKind::Rate;
  const auto every = static_cast<uint64_t>(std::max(emitter.integer(kEvery), 1));
  // Both are in parts times ticks a second, so that a rate needs no division and its fraction no rounding.
  const uint64_t whole = kParts * tick_rate;
  const uint64_t owed = emitter[kCarry] + saturating_product(parts_of(emitter.real(by_rate ? kRate : kCount)),
                                                             by_rate ? every : tick_rate);
  const auto count = static_cast<uint32_t>(std::min<uint64_t>(owed / whole, INT32_MAX));
  emitter[kCarry] = static_cast<uint32_t>(owed % whole);
  emitter[kSpawning] = count;
  emitter.set(kPathLast, static_cast<float>(count) - 1);
  emitter.set(kPathStep, 1 / static_cast<float>(std::max(count, 1U)));
}

void plan_by_distance(Record emitter) {
  const double dx = static_cast<double>(emitter.real(kX)) - emitter.real(kPreviousX);
  const double dy = static_cast<double>(emitter.real(kY)) - emitter.real(kPreviousY);
  const double steps = std::sqrt(dx * dx + dy * dy) / emitter.real(kSpacing);
  emitter[kSpawning] = 0;
  if (!(steps > 0 && steps < kMostInASpawn - 2)) return;
  const double owed = emitter.real(kStepCarry) + steps;
  // Ten moves of a tenth must make one step, though they add up to a hair less.
  const double count = std::floor(owed + 1e-4);
  emitter[kSpawning] = static_cast<uint32_t>(count);
  emitter.set(kStepCarry, static_cast<float>(owed - count));
  emitter.set(kPathLast, static_cast<float>(std::max(owed, count) - 1));
  emitter.set(kPathStep, static_cast<float>(std::min(1 / steps, 1e30)));
}

}  // namespace

void plan_spawn(Record emitter, int32_t tick_rate) {
  if (static_cast<AmountKind>(emitter[kAmountKind]) == AmountKind::Spacing) {
    plan_by_distance(emitter);
  } else {
    plan_by_time(emitter, static_cast<uint64_t>(tick_rate));
  }
}

void keep_to_limit(Record emitter, uint32_t blocks) {
  if (emitter.integer(kMostAlive) == INT32_MAX) return;
  const int64_t room = std::max<int64_t>(int64_t{emitter.integer(kMostAlive)} - emitter[kAlive], 0);
  emitter[kSpawning] = std::min(emitter[kSpawning], static_cast<uint32_t>(room) / blocks);
}

}  // namespace mote::sim
