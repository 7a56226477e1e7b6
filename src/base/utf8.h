#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace mote {

inline constexpr char32_t kReplacementCharacter = 0xfffd;

struct Decoded {
  char32_t code_point = kReplacementCharacter;
  uint32_t bytes = 1;
  bool valid = false;
};

// The first character of `text`, which is not empty. A bad sequence is one byte of U+FFFD.
Decoded decode_utf8(std::string_view text);

// Writes up to four bytes and returns how many. A surrogate or a value past U+10FFFF becomes U+FFFD.
size_t encode_utf8(char32_t code_point, char* out);
void append_utf8(std::string& text, char32_t code_point);

// Whether a terminal would act on the character, or reorder text for it, instead of showing it.
bool is_control(char32_t code_point);

// `text` as valid UTF-8 that is safe on a terminal: controls and bad bytes become \xNN or \u{NNNN}.
std::string printable(std::string_view text);

}  // namespace mote
