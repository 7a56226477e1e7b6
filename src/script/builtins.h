#pragma once

#include "lang/tables.h"
#include "script/native.h"

namespace mote::script {

// Has neither function for a built-in that only effects have.
const Callable& callable(lang::Builtin builtin);

}  // namespace mote::script
