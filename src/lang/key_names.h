#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/suggest.h"

namespace mote::lang {

// raylib's number for a key's name, such as "left", "space", "a", "7" or "f1".
std::optional<int32_t> key_number(std::string_view name);
// The same for "left", "right" and "middle".
std::optional<int32_t> mouse_button_number(std::string_view name);

// Digits name their keys too.
std::vector<std::string_view> key_names();
std::vector<std::string_view> mouse_button_names();

void suggest_keys(Suggester& suggester);
void suggest_mouse_buttons(Suggester& suggester);

}  // namespace mote::lang
