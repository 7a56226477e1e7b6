#pragma once

#include <cstdint>

#include "lang/tree.h"

namespace mote::kernel {

// Whether the effect, with its default parameters, ends only when it is stopped. This goes by how it is
// written, so an endless lifetime that is worked out in a roundabout way is missed. Starts can nest and fan
// out, so the search draws on `steps_left` and answers no when that runs out.
bool loops(const lang::Effect& effect, int64_t& steps_left);

}  // namespace mote::kernel
