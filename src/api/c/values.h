// mote_value to and from the values of effects and scripts.
#pragma once

#include <optional>
#include <string_view>

#include "kernel/effect_info.h"
#include "mote/mote.h"
#include "script/host.h"

namespace mote::api {

// As a script has it: MOTE_TEXT is a String.
std::optional<lang::TypeKind> from_c_type(mote_type type);
std::string_view c_type_name(const kernel::Value& value);

// Nothing if the type is unknown, the text is null or the number or list does not fit.
std::optional<script::Value> to_script_value(const mote_value& value);
std::optional<kernel::Value> to_effect_value(const mote_value& value);

mote_value to_c_value(const script::Value& value);
mote_value to_c_value(const kernel::Value& value);

// For text that is followed by a NUL, unless it is empty.
inline const char* c_text(std::string_view text) { return text.empty() ? "" : text.data(); }

}  // namespace mote::api
