// Numbers as people type them in an option. Each gives nothing unless the whole text is what is asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "options.h"

namespace mote::tool {

// Finite, and within a float's range. `1_000`, `+2` and `1e6` all serve.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_whole_number(std::string_view text, int64_t least, int64_t most);
// `X,Y`, with or without brackets, or `vec2(X, Y)`.
std::optional<Vec2> parse_point(std::string_view text);
// `WxH`, both at least 1.
std::optional<Size> parse_size(std::string_view text);

}  // namespace mote::tool
