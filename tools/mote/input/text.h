#pragma once

#include <string>
#include <string_view>

namespace mote::tool {

std::string_view trimmed(std::string_view text);
std::u32string code_points(std::string_view text);
// Safe on a terminal, as with `printable`, but newlines and tabs stay.
std::string printable_lines(std::string_view text);

}  // namespace mote::tool
