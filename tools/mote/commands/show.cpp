#include <fmt/format.h>

#include "commands/commands.h"
#include "input/fault.h"
#include "input/text.h"
#include "session/source.h"

namespace mote::tool {

void show_command(const std::string& what) {
  const What named = parse_what(what);
  const Source source = require_source(named.path);
  std::string_view gap;
  for (const Effect* effect : with_templates(source, require_effect(source, named.effect))) {
    fmt::print("{}{}\n", gap, printable_lines(trimmed(effect->source)));
    gap = "\n";
  }
}

}  // namespace mote::tool
