#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editing/server/help.h"
#include "editing/server/workspace.h"

namespace mote::editing::lsp {

// The protocol's numbers.
// clang-format off
enum class CompletionKind : uint8_t {
  Function = 3, Field = 5, Variable = 6, Class = 7, Module = 9, Property = 10, Enum = 13, Keyword = 14,
  Color = 16, File = 17, EnumMember = 20, Constant = 21, Struct = 22, TypeParameter = 25,
};
// clang-format on

struct Completion {
  std::string label;
  CompletionKind kind = CompletionKind::Variable;
  Help help;
  std::string text;     // What it types, if that is not its label.
  std::string snippet;  // The same with stops, for an editor that has them.
  std::string filter;   // What the typed word is matched against, if that is not its label.
  std::optional<Edit> import;
};

struct Completions {
  Span typed;                     // From the start of the word to the cursor.
  Span whole_word;                // With what it has after the cursor.
  std::vector<Completion> items;  // The likeliest first.
};

// `by_sign` says that a sign such as `:` brought the list up, and the user did not ask for it.
Completions completions_at(Workspace& workspace, Program& program, uint32_t offset, bool by_sign);

}  // namespace mote::editing::lsp
