#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "options.h"
#include "session/effect.h"

namespace mote::tool {

// A value as the language spells it, or as is handier in a shell: `red` and `#f00`, `3,4`, `stop`, bare
// glyphs.
std::optional<Value> parse_value(mote_type type, std::string_view text);
// As the language spells it.
std::string format_value(const Value& value);
// What `parse_value` takes, in words.
std::string_view expected_value(mote_type type);

// All the effect's parameters, with the settings applied. Throws Fault.
std::vector<Parameter> apply_settings(const Effect& effect, std::span<const Setting> settings);

// `effect NAME = EFFECT(a: 1, b: 2)`.
std::string variant_line(std::string_view name, std::string_view effect,
                         std::span<const Parameter> parameters);

}  // namespace mote::tool
