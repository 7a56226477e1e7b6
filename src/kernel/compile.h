#pragma once

#include <memory>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/rules.h"
#include "kernel/effect_info.h"
#include "lang/tree.h"

namespace mote::kernel {

struct Program;

struct CompileOptions {
  // Keep what each particle was a tick ago, so that drawing can glide between ticks.
  bool interpolate = false;
  // For a replay: also work these corrected rules out the old way, and tell the world where that differs.
  Rules watched = 0;
  bool names_words = false;  // For a world whose state is to be stored or read back.
  // For a module that was checked with Source::compiled_library. It was compiled with the same options.
  std::shared_ptr<const Program> library;
};

// Lowers a module's effects to lane programs. Null if `diagnostics` got an error, or the library that it was
// lent does not fit it. The program lives in `memory` and does not need the module afterwards.
std::shared_ptr<const Program> compile(const lang::Module& module, const CompileOptions& options,
                                       Memory* memory, Diagnostics& diagnostics);

// In the order of Module::effects.
std::span<const EffectInfo> effects_of(const Program& program);
// The atom's number in this program, or Atom::None if the program never names it.
Atom find_atom(const Program& program, std::string_view name);
// A parameter from the words that hold it. The text of glyphs, and the items of a list, are left to the
// caller.
Value value_of_words(const Program& program, lang::TypeKind type, const uint32_t* words);

}  // namespace mote::kernel
