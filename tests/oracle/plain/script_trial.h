#pragma once

#include "oracle/plain/trial.h"

namespace mote::oracle {

// Calls a random script's functions on a plain 64-bit evaluator, and on the VM without lane loops and with
// them on each instruction set. All must pass the same numbers to `note`, and fault at the same point.
Verdict run_script_trial(Compiled& compiled);

}  // namespace mote::oracle
