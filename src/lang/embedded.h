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

}  // namespace mote::lang
