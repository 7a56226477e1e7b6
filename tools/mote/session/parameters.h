#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/effect_info.h"
#include "options.h"

namespace mote::tool {

// A value as the language spells it, or as is handier in a shell: `red` and `#f00`, `3,4`, `stop`, bare
// glyphs. The result may point into `text`.
std::optional<kernel::Value> parse_value(lang::TypeKind type, std::string_view text);
// As the language spells it.
std::string format_value(const kernel::Value& value);
// What `parse_value` takes, in words.
std::string_view expected_value(lang::TypeKind type);

// All the effect's parameters, with the settings applied; their text points into `settings`. Throws Fault.
std::vector<kernel::Parameter> apply_settings(const kernel::EffectInfo& effect,
                                              std::span<const Setting> settings);

// `effect NAME = EFFECT(a: 1, b: 2)`.
std::string variant_line(std::string_view name, std::string_view effect,
                         std::span<const kernel::Parameter> parameters);

}  // namespace mote::tool
