// What the fields that hold an atom may be set to.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "lang/tables.h"

namespace mote::lang {

// Empty for any other field. Choices go by name: those added since 0.1.0 are not among kKnownAtoms.
std::span<const std::string_view> choices_of(Field field);

// In the order of StockImage, after None.
inline constexpr std::array<std::string_view, 5> kStockImageNames{"smoke", "spark", "flare", "ring", "star"};

}  // namespace mote::lang
