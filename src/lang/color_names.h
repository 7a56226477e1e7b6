#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/color.h"

namespace mote::lang {

struct NamedColor {
  std::string_view name;
  Color color;
};

// The colours of CSS, and `none`, in name order.
std::span<const NamedColor> named_colors();
std::optional<Color> color_from_name(std::string_view name);
// "#rrggbb" or "#rrggbbaa".
std::optional<Color> color_from_hex(std::string_view text);

}  // namespace mote::lang
