#pragma once

#include <memory>
#include <string>

#include "base/arena.h"
#include "kernel/compile.h"
#include "lang/front_end.h"

namespace mote::oracle {

// A source's checked tree and its effects' lane programs.
struct Compiled {
  // The standard library.
  Compiled();
  explicit Compiled(std::string_view source, const kernel::CompileOptions& chosen = {});

  std::string errors() const;

  Arena arena;
  Diagnostics diagnostics;
  kernel::CompileOptions options;
  const lang::Module* module;                      // Null after an error of the front end's.
  std::shared_ptr<const kernel::Program> program;  // Null after any error.
};

}  // namespace mote::oracle
