// What names and values are, going by their tokens. A statement that is far from whole is not in the index.
#pragma once

#include <string>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

// Null if it is not known.
const lang::Symbol* symbol_named_by(Program& program, int token);
// Of the value that ends with this token. Empty if it is not known.
std::string type_of_value(Program& program, int last);
// Those of a struct, a vec2 or a colour.
std::vector<lang::SymbolId> members_of_type(const Program& program, const std::string& type);

}  // namespace mote::editing::lsp
