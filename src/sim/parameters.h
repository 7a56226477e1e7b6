#pragma once

#include "sim/state.h"

namespace mote::sim {

// No kernel makes a denormal, and instruction sets differ on what they do with one.
Vec2 flushed(Vec2 point);

// Checks a parameter from the host, and stores it in the root's record. The root need not be playing yet.
Status write_parameter(State& state, Root& root, const kernel::Parameter& given);
// Its text is in State::parameter_text. Nothing past the last.
std::optional<kernel::Parameter> read_parameter(const State& state, const Root& root, size_t index);

}  // namespace mote::sim
