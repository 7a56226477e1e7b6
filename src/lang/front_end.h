#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "lang/embedded.h"
#include "lang/tree.h"

namespace mote::lang {

struct Limits {
  size_t source_bytes = size_t{4} << 20;  // Of one file.
  uint32_t import_depth = 64;
  uint32_t nesting = 200;
};

struct Source {
  std::string_view name;  // Its path, with `/`. Imports are looked for beside it.
  std::string_view text;
  // Gives the text at a path, or nothing. It refuses paths outside its roots by filling `why_not`.
  // With none, only `import "std"` works.
  std::function<std::optional<std::string>(const std::string& path, std::string& why_not)> read_import;
  Standard standard;
  // For a caller that compiles the library once and lends it to each program. It is asked if the source
  // imports "std", and gives the atoms of that compiled library, or none if it has none to lend. The messages
  // for a faulty source are then poorer, so check it again without this.
  std::function<std::span<const std::string_view>()> compiled_library;
};

// Parses and checks a file and its imports, going on after errors of any kind. Null if `diagnostics` got one.
// The tree, and the text of every file, lives in `arena`.
const Module* check_source(const Source& source, const Limits& limits, Arena& arena,
                           Diagnostics& diagnostics);

// The standard library as a module of its own.
const Module* check_library(Arena& arena, Diagnostics& diagnostics, const Standard& standard = {});

// Those of its effects that have these names, with all that they are made from or start. Unknown names are
// passed over.
const Module* check_part_of_library(std::span<const std::string_view> names, Arena& arena,
                                    Diagnostics& diagnostics, const Standard& standard = {});

// Checks every function of the prelude; a program checks only those that it calls. False if one is faulty.
bool check_prelude(Diagnostics& diagnostics, const Standard& standard = {});

}  // namespace mote::lang
