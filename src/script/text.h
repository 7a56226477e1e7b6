// Values as text, for `print` and interpolation.
#pragma once

#include "script/runtime.h"

namespace mote::script {

// The value, in registers, as a new string. The parts of a Tuple that has no name are simply joined.
Slot format_value(Call& call, Slot* value, const Shape& shape);

}  // namespace mote::script
