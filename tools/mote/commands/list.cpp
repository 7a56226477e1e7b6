#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.h"
#include "commands/commands.h"
#include "input/text.h"
#include "session/source.h"

namespace mote::tool {

void list_command(const std::string& file) {
  const Source source = require_source(file);
  const std::vector<const Effect*> effects = listed_effects(source);
  size_t widest = 0;
  for (const Effect* effect : effects) widest = std::max(widest, effect->name.size());
  for (const Effect* effect : effects) {
    const std::string line = fmt::format(
        "{:{}}  {:6}  {:7}  {}", effect->name, widest, effect->space == Space::Pixels ? "pixels" : "cells",
        effect->looping ? "looping" : "", trimmed(description_of(*effect) + "  " + what_it_takes(*effect)));
    fmt::print("{}\n", printable(trimmed(line)));
  }
}

}  // namespace mote::tool
