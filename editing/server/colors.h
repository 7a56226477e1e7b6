// Swatches, and what the picker writes.
#pragma once

#include <string>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

// The literals that are used as colours, and the calls of `rgb` and `rgba` with plain numbers, in order.
std::vector<lang::ColorLiteral> swatches_of(Program& program);

// The ways to write a colour that are sure to be a colour where `old_text` was one. The first is most like
// it.
std::vector<std::string> spellings_of(Color color, std::string_view old_text);

// Six for an opaque colour, and otherwise eight.
std::string hex_digits(Color color);
std::string describe_color(Color color);

}  // namespace mote::editing::lsp
