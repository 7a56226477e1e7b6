// What the standard library defines, for hints to programs that have not loaded it. Nothing here allocates.
#pragma once

#include <string_view>

#include "base/suggest.h"

namespace mote::lang {

bool library_has_effect(std::string_view name);
bool library_has_function(std::string_view name);
void suggest_library_effects(Suggester& suggester);

}  // namespace mote::lang
