#include "input/fault.h"

#include <cstdio>

#include "base/utf8.h"

namespace mote::tool {

Fault::Fault(std::string_view message, std::string_view hint, int exit_status)
    : std::runtime_error("mote: error: " + printable(message) + "\n" +
                         (hint.empty() ? "" : "      " + printable(hint) + "\n")),
      exit_status_(exit_status) {}

Fault::Fault(const Diagnostic& diagnostic) : std::runtime_error(format_diagnostic(diagnostic)) {}

Fault Fault::from_report(std::string lines) {
  if (!lines.ends_with('\n')) lines += '\n';
  return {Ready{}, lines};
}

Fault file_fault(std::string path, std::string message, std::string hint) {
  return Fault(Diagnostic{.file = std::move(path), .message = std::move(message), .hint = std::move(hint)});
}

void print_note(std::string_view message) {
  std::fflush(stdout);
  std::fprintf(stderr, "mote: note: %s\n", printable(message).c_str());
}

}  // namespace mote::tool
