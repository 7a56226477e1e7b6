#pragma once

#include "kernel/unit.h"

namespace mote::kernel {

// Gives each variable of an effect's body or an emitter its words, and fills in the type's size.
ScopeLayout lay_out_record(Unit& unit, const lang::Scope& scope, RecordType& type);

// Fills in the type's kernels. The scopes around it must have been lowered.
void lower_record(Unit& unit, const lang::Scope& scope, RecordType& type);

// The words of an effect's parameters.
std::vector<uint32_t> evaluate_defaults(Unit& unit, const lang::Effect& effect);

}  // namespace mote::kernel
