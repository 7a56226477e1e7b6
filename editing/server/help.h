// What the editor shows of a name: on hover, beside a completion, and while a call is typed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

struct Help {
  std::string code;   // One line of Mote.
  std::string prose;  // Plain but for `code` between backquotes. It may be a stranger's.

  // All but that code is escaped, so that a comment cannot make a link or fetch an image.
  std::string as_markdown() const;
  std::string as_plain_text() const;
};

Help help_for(const lang::Symbol& symbol);
Help help_for(const lang::FieldRow& field);

struct Hover {
  Span span;
  Help help;
};

std::optional<Hover> hover_at(Program& program, uint32_t offset);

struct Signature {
  struct Parameter {
    uint32_t begin;  // Bytes of `help.code`.
    uint32_t end;
  };

  Help help;
  std::vector<Parameter> parameters;
  uint32_t active = 0;  // Past the last if the cursor is on none.
};

struct Signatures {
  std::vector<Signature> overloads;
  uint32_t active = 0;
};

std::optional<Signatures> signatures_at(Program& program, uint32_t offset);

}  // namespace mote::editing::lsp
