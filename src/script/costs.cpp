#include "script/costs.h"

#include <cmath>

#include "script/builtins.h"
#include "script/operators.h"

namespace mote::script {
namespace {

constexpr int64_t kHugeAngleWork = 120;
constexpr int64_t kTinyOperandWork = 8 * kDenormalWork;

// Powers of it, in a series, are denormal.
bool is_tiny(Slot bits) { return as_float(bits) != 0 && std::fabs(as_float(bits)) < 0x1p-120; }

}  // namespace

CallCost cost_of(PureFunction function) {
  using enum lang::Builtin;
  using Kind = CallCost::Kind;
  static constexpr std::pair<lang::Builtin, CallCost> kCosts[]{{Sin, {45, Kind::Angle}},
                                                               {Cos, {45, Kind::Angle}},
                                                               {Exp, {55, Kind::OneFloat}},
                                                               {Ln, {90, Kind::OneFloat}},
                                                               {Atan2, {45, Kind::TwoFloats}},
                                                               {Pow, {190, Kind::TwoFloats}},
                                                               {ColorLerp, {24, Kind::Blend}},
                                                               {Rgba, {16}},
                                                               {Round, {5}}};
  for (const auto& [builtin, cost] : kCosts) {
    if (function == callable(builtin).pure) return cost;
  }
  return function == kCallable<float_remainder>.pure ? CallCost{70} : CallCost{3};
}

int64_t work_of_uneven_call(CallCost cost, Slot a, Slot b, Slot result, Rules& touched) {
  using enum CallCost::Kind;
  if (cost.kind == Blend) {
    if ((a == kTransparent || b == kTransparent) && (a | b) >> 8 != 0) touched |= bit_of(Rule::Transparent);
    return cost.work;
  }
  if (cost.kind == Angle && std::fabs(as_float(a)) >= 0x1p20) return cost.work + kHugeAngleWork;
  const bool tiny = is_tiny(a) || is_tiny(result) || (cost.kind == TwoFloats && is_tiny(b));
  return cost.work + (tiny ? kTinyOperandWork : 0);
}

}  // namespace mote::script
