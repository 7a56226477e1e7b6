// A file's definitions, with the emitters and particles inside them.
#pragma once

#include <string>
#include <vector>

#include "editing/server/program.h"

namespace mote::editing::lsp {

// The protocol's numbers.
// clang-format off
enum class OutlineKind : uint8_t {
  Namespace = 3, Class = 5, Property = 7, Field = 8, Enum = 10, Function = 12, Variable = 13, Constant = 14,
  Object = 19, EnumMember = 22, Struct = 23,
};
// clang-format on

struct OutlineEntry {
  std::string name;
  std::string detail;
  OutlineKind kind = OutlineKind::Variable;
  Span whole;
  Span head;  // Its name or first word, within `whole`.
  std::vector<OutlineEntry> children;
};

std::vector<OutlineEntry> outline_of(Program& program);

}  // namespace mote::editing::lsp
