#pragma once

#include <memory>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "kernel/effect_info.h"
#include "lang/tree.h"

namespace mote::kernel {

struct Program;

struct CompileOptions {
  bool interpolate =
      false;  // Keep each particle's previous position, so that drawing can glide between ticks.
};

// Lowers a module's effects to lane programs. Null if `diagnostics` got an error.
// The program lives in `memory` and does not need the module afterwards.
std::shared_ptr<const Program> compile(const lang::Module& module, const CompileOptions& options,
                                       Memory* memory, Diagnostics& diagnostics);

// In the order of Module::effects.
std::span<const EffectInfo> effects_of(const Program& program);
// The atom's number in this program, or Atom::None if the program never names it.
Atom find_atom(const Program& program, std::string_view name);

}  // namespace mote::kernel
