// What can be typed at a place, going by the tokens before it. The line is seldom whole enough to parse.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editing/server/keywords.h"
#include "editing/server/program.h"

namespace mote::editing::lsp {

enum class Wanted : uint8_t {
  Nothing,
  Import,
  Atom,
  Member,
  Type,
  Effect,
  Label,
  Pattern,
  Death,
  Statement,
  Value,
  Operator
};

// What a value is for. Any part may be unknown.
struct Expected {
  std::string type;
  std::optional<lang::Field> field;
  std::string parameter;  // Of a built-in function.
};

struct Cursor {
  Wanted wanted = Wanted::Nothing;
  uint32_t begin = 0;  // Of what has been typed of the word, with an atom's `:`.
  uint32_t offset = 0;
  uint32_t end = 0;    // Of that word, which may go on after the cursor.
  int previous = -1;   // The token before that word.
  int statement = -1;  // The first token of the statement, or of its line if it has several.
  int bracket = -1;    // The innermost that is open in it.
  Site site = kInFile;
  std::optional<lang::ScopeKind> scope;  // None outside effects.
  const lang::Block* block = nullptr;
  bool in_loop = false;
  Expected expected;
  std::vector<lang::SymbolId> labels;  // For Wanted::Label.
};

Cursor cursor_at(Program& program, uint32_t offset);

// What the value that follows this token, and holds this offset, is for.
Expected expected_after(Program& program, int token, uint32_t offset);

}  // namespace mote::editing::lsp
