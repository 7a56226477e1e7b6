#pragma once

#include <span>
#include <vector>

#include "kernel/program.h"

namespace mote::kernel {

// Moves what neighbouring particles share to the front of `code`, and describes it in the kernel's prologue.
// `cohort` are the columns that are likely the same in particles born together; a wrong guess costs only
// time. Registers are renumbered, and so are the `results`, which are read after the kernel has run.
void form_prologue(Kernel& kernel, std::vector<Instruction>& code, std::span<Register* const> results,
                   std::span<const Register> cohort, Arena& arena);

}  // namespace mote::kernel
