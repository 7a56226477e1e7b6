// A program's diagnostics, each put at a place in its root file.
#pragma once

#include <string>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

struct Problem {
  struct Note {
    Location location;
    std::string message;
  };
  struct QuickFix {
    std::string title;
    Edit edit;
  };

  Span span;
  bool is_error = true;
  std::string_view code;
  std::string message;  // With the hint on a line of its own.
  std::vector<Note> notes;
  std::vector<QuickFix> fixes;
};

// An error in another file stands at the import that leads to it. That file's warnings are left to it.
std::vector<Problem> problems_of(Program& program);

}  // namespace mote::editing::lsp
