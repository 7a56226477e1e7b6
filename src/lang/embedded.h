#pragma once

#include <span>
#include <string_view>

namespace mote::lang {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

// src/lang/prelude/: the built-in functions that are written in Mote.
std::span<const EmbeddedFile> prelude_files();
// effects/: the standard library.
std::span<const EmbeddedFile> library_files();

// The source that Mote itself brings to a program. A replay supplies the text that its recording was made
// with. Such text is checked and bounded as a user's is, and need last only as long as the call that takes
// it.
struct Standard {
  std::span<const EmbeddedFile> prelude = prelude_files();
  std::span<const EmbeddedFile> library = library_files();  // For `import "std"`, and imports of its files.
};

}  // namespace mote::lang
