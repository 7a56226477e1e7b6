#include "input/fault.h"

#include <cstdio>

#include "base/utf8.h"
#include "script/machine.h"

namespace mote::tool {

Fault::Fault(std::string_view message, std::string_view hint, int exit_status)
    : std::runtime_error("mote: error: " + printable(message) + "\n" +
                         (hint.empty() ? "" : "      " + printable(hint) + "\n")),
      exit_status_(exit_status) {}

Fault::Fault(const Diagnostic& diagnostic) : std::runtime_error(format_diagnostic(diagnostic)) {}

Fault::Fault(std::span<const Diagnostic> diagnostics) : std::runtime_error(format_diagnostics(diagnostics)) {}

Fault::Fault(const script::Fault& fault) : std::runtime_error(script::format_fault(fault)) {}

Fault file_fault(std::string path, std::string message, std::string hint) {
  return Fault(Diagnostic{.file = std::move(path), .message = std::move(message), .hint = std::move(hint)});
}

std::string format_diagnostics(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += format_diagnostic(diagnostic);
  return text;
}

void print_note(std::string_view message) {
  std::fflush(stdout);
  std::fprintf(stderr, "mote: note: %s\n", printable(message).c_str());
}

}  // namespace mote::tool
