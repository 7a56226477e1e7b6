#pragma once

#include "base/color.h"

// Backgrounds stay dark enough to be blank on a terminal with no colour.
namespace mote::tool::theme {

inline constexpr Color kBar = 0x1e1e2aff;
inline constexpr Color kPanel = 0x15151dff;
inline constexpr Color kSelection = 0x303044ff;
inline constexpr Color kErrorPanel = 0x2c1216ff;
inline constexpr Color kText = 0xd0d0dcff;
inline constexpr Color kDim = 0x8a8a9eff;
inline constexpr Color kFaint = 0x5c5c72ff;
inline constexpr Color kAccent = 0xffb454ff;
inline constexpr Color kChanged = 0x7fd8c8ff;
inline constexpr Color kError = 0xff7b72ff;

}  // namespace mote::tool::theme
