#pragma once

#include <string>

#include "base/diagnostics.h"

namespace mote::script {

// Thrown when a well-typed program cannot be compiled, and caught in `compile`.
struct Refusal {
  Code code = Code::None;
  Range range;
  std::string message;
  std::string hint;
};

}  // namespace mote::script
