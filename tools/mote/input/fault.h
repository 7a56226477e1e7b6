#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/diagnostics.h"

namespace mote::script {
struct Fault;
}

namespace mote::tool {

inline constexpr int kExitFault = 1;
inline constexpr int kExitUsage = 2;

// Something wrong with what the user gave. `what()` is whole lines, safe on a terminal.
class Fault : public std::runtime_error {
 public:
  // `mote: error: MESSAGE`, and the hint on a line of its own.
  explicit Fault(std::string_view message, std::string_view hint = {}, int exit_status = kExitFault);
  explicit Fault(const Diagnostic& diagnostic);
  explicit Fault(std::span<const Diagnostic> diagnostics);
  explicit Fault(const script::Fault& fault);

  int exit_status() const { return exit_status_; }

 private:
  int exit_status_ = kExitFault;
};

// A fault of a whole file: `PATH: error: MESSAGE`.
Fault file_fault(std::string path, std::string message, std::string hint = {});

std::string format_diagnostics(std::span<const Diagnostic> diagnostics);

// `mote: note: MESSAGE` on stderr.
void print_note(std::string_view message);

}  // namespace mote::tool
