#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/diagnostics.h"

namespace mote::tool {

inline constexpr int kExitFault = 1;
inline constexpr int kExitUsage = 2;

// Something wrong with what the user gave. `what()` is whole lines, safe on a terminal.
class Fault : public std::runtime_error {
 public:
  // `mote: error: MESSAGE`, and the hint on a line of its own.
  explicit Fault(std::string_view message, std::string_view hint = {}, int exit_status = kExitFault);
  explicit Fault(const Diagnostic& diagnostic);
  // Lines that the library has made ready to print.
  static Fault from_report(std::string lines);

  int exit_status() const { return exit_status_; }

 private:
  struct Ready {};
  Fault(Ready, const std::string& lines) : std::runtime_error(lines) {}

  int exit_status_ = kExitFault;
};

// A fault of a whole file: `PATH: error: MESSAGE`.
Fault file_fault(std::string path, std::string message, std::string hint = {});

// `mote: note: MESSAGE` on stderr.
void print_note(std::string_view message);

}  // namespace mote::tool
