// Semantic tokens. They cover words, literals and comments too, for editors that have no grammar of Mote.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

inline constexpr auto kTokenTypes = std::to_array<std::string_view>(
    {"keyword", "comment", "string", "number", "class", "function", "struct", "enum", "enumMember", "type",
     "parameter", "variable", "property", "namespace"});
inline constexpr auto kTokenModifiers = std::to_array<std::string_view>(
    {"declaration", "readonly", "defaultLibrary", "modification", "documentation"});

// Five numbers for each token that touches the bytes from `begin` to `end`, as the protocol has them.
std::vector<uint32_t> semantic_tokens(Program& program, uint32_t begin, uint32_t end);

}  // namespace mote::editing::lsp
