#pragma once

#include <stdexcept>

namespace mote::output {

// A file, font or window that cannot be had. The message is for the user.
struct OutputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace mote::output
