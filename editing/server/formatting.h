#pragma once

#include <optional>
#include <vector>

#include "editing/server/text.h"

namespace mote::editing::lsp {

// What `mote fmt` would change, in edits so small that the cursor and marks stay. Nothing if it does not
// parse.
std::optional<std::vector<Edit>> formatting_edits(const std::string& path, const Text& text);

}  // namespace mote::editing::lsp
