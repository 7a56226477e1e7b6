// The kinds of diagnostic. Programs tell them apart by these, never by their wording.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

enum class Code : uint8_t {
#define MOTE_CODE(id, ...) id,
#include "base/codes.def"
#undef MOTE_CODE
};

struct CodeRow {
  std::string_view name;  // Followed by a NUL, so that its data() can go to C.
  std::string_view meaning;
};

inline constexpr std::array kCodes{
#define MOTE_CODE(id, name, meaning) CodeRow{name, meaning},
#include "base/codes.def"
#undef MOTE_CODE
};

// Such as "unknown-name". Empty for None.
constexpr std::string_view code_name(Code code) { return kCodes[static_cast<size_t>(code)].name; }

}  // namespace mote
