// What running code is charged in work, of which a unit is about a nanosecond. Steps are worked out as a
// script is compiled, for whole loops and functions; work is counted as it runs, and so follows its branches
// and operands.
#pragma once

#include <cstdint>

#include "base/rules.h"
#include "script/slot.h"

namespace mote::script {

// Some processors take a hundred cycles or more to multiply or divide with a denormal number.
inline constexpr int64_t kDenormalWork = 16;

constexpr bool is_denormal(Slot bits) { return 2 * bits - 1 < (Slot{1} << 53) - 1; }

// A read of an array that outgrows the nearer caches is dearer if it is far from the one before.
inline constexpr uint64_t kLargeArraySlots = 1 << 17;
inline constexpr uint64_t kNearElements = 64;
inline constexpr int64_t kFarReadWork = 12;

// Of a PureFunction.
struct CallCost {
  // Which operands matter.
  enum class Kind : uint16_t { Flat, OneFloat, TwoFloats, Angle, Blend };

  uint16_t work = 0;
  Kind kind = Kind::Flat;
};

CallCost cost_of(PureFunction function);
int64_t work_of_uneven_call(CallCost cost, Slot a, Slot b, Slot result, Rules& touched);

// Also notes in `touched` a corrected rule that the call may depend on.
inline int64_t work_of_call(CallCost cost, Slot a, Slot b, Slot result, Rules& touched) {
  return cost.kind == CallCost::Kind::Flat ? cost.work : work_of_uneven_call(cost, a, b, result, touched);
}

}  // namespace mote::script
