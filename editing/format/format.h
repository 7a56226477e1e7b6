// Lays Mote source out in the one style. docs/commands.md describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace mote::editing {

struct Formatted {
  std::optional<std::string> text;      // In the source's own encoding and line ends.
  std::vector<Diagnostic> diagnostics;  // Why there is no text.
};

// Changes only white space and `;`. The source must parse, but need not pass the checker, and its imports are
// not read. `name` is for the diagnostics.
Formatted format_source(std::string_view name, std::string_view source);

}  // namespace mote::editing
