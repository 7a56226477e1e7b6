#pragma once

#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "lang/syntax/lexer.h"
#include "lang/syntax/syntax.h"

namespace mote::editing {

// One file, without its imports. The tokens and the tree are whole only if `diagnostics` has not failed.
struct Parsed {
  // `source` must outlive this.
  Parsed(std::string_view name, std::string_view source);

  std::string_view text;
  Arena arena;
  Diagnostics diagnostics;
  lang::Names names;
  std::vector<lang::Token> tokens;
  lang::Syntaxes items;
};

// Whether the two are one program, wherever in the text its parts stand.
bool same_program(const Parsed& one, const Parsed& other);

}  // namespace mote::editing
