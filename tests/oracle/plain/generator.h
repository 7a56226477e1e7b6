// Random programs that always compile.
#pragma once

#include <string>

#include "oracle/plain/dice.h"
#include "oracle/plain/trial.h"

namespace mote::oracle {

// Its last effect is `subject`.
std::string random_effects(Dice& dice);

// Pure arithmetic. `work` changes the module's variables and `report` passes them to the extern `note`.
std::string random_script(Dice& dice);

// Each writes a program and holds the product against the plain evaluator. A difference comes with the
// source.
Verdict try_random_effects(Dice& dice);
Verdict try_random_script(Dice& dice);

}  // namespace mote::oracle
