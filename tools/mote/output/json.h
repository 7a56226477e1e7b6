// JSON's two kinds of value that need care. Lines are put together as text, since a trace has millions of
// cells.
#pragma once

#include <string>
#include <string_view>

namespace mote::output {

// In quotes. Bad UTF-8 becomes U+FFFD, and all that a terminal would act on is escaped.
std::string json_string(std::string_view text);
// The fewest digits that read back as the same number; null for NaN and infinity.
std::string json_number(double number);
std::string json_number(float number);

}  // namespace mote::output
