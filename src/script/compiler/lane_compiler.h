// Recognises a loop whose passes each touch only their own element, and turns it into lane operations.
#pragma once

#include <optional>

#include "script/compiler/compilation.h"

namespace mote::script {

// A loop that counts up by one.
struct LoopOutline {
  Nodes body;                               // Without the counting.
  const lang::Variable* counter = nullptr;  // Null for `for x in array`,
  const lang::Variable* element = nullptr;  // which has this instead.
  const Node* bound = nullptr;              // Of a `while`.
  bool inclusive = false;
  Place end;  // Of a `for`: the number that it stays below, or the array.
  bool is_for = false;
  bool exposes_variable = false;  // The `for`'s variable is assigned, or read after the loop.
  std::span<const Place> locals;
};

// Nothing if its passes may depend on each other, or do anything but arithmetic.
std::optional<LaneLoop> compile_lane_loop(Compilation& compilation, const LoopOutline& outline);

}  // namespace mote::script
