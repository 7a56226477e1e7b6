// Text as the cells that an effect is handed.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "session/stage.h"
#include "text/text_reader.h"

namespace mote::tool {

struct TextBlock {
  Size size;
  std::vector<TextCell> cells;  // From 0,0, and without the blanks.
};

GridTile tile_of(const Character& character);
TextBlock block_of(const std::deque<TextRow>& rows);

// That of --text or --text-file; or else a sample, if some is needed. Throws Fault.
std::optional<TextBlock> text_to_act_on(const Options& options, bool needed);

}  // namespace mote::tool
