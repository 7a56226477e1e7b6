#pragma once

#include <string_view>
#include <system_error>

namespace mote {

// Reads all of `text`, such as `-1.5e3` or `.5`, as the nearest double, whatever the locale and the rounding
// mode. Gives invalid_argument for any other text, `inf` and `nan` among it, and result_out_of_range for a
// number that would become infinite or 0. It stands in for std::from_chars, which some standard libraries
// lack for doubles.
std::errc parse_double(std::string_view text, double& number);

}  // namespace mote
