#pragma once

#include <string_view>

namespace mote::lang {

// Whether 0.1.0 had a built-in function of this name. Only those come before a user's function in `a.f()`.
bool is_first_function(std::string_view name);

}  // namespace mote::lang
