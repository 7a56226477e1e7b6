#include "base/utf8.h"

#include <array>
#include <cstdio>

namespace mote {
namespace {

bool is_scalar_value(char32_t c) { return c <= 0x10ffff && (c < 0xd800 || c > 0xdfff); }

}  // namespace

Decoded decode_utf8(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xc2 || lead > 0xf4) return {};
  const uint32_t bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (text.size() < bytes) return {};
  char32_t code_point = lead & (0x7fU >> bytes);
  for (uint32_t i = 1; i < bytes; ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if ((byte & 0xc0) != 0x80) return {};
    code_point = code_point << 6 | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 5> kLeastForLength{0, 0, 0x80, 0x800, 0x10000};
  if (code_point < kLeastForLength[bytes] || !is_scalar_value(code_point)) return {};
  return {code_point, bytes, true};
}

size_t encode_utf8(char32_t code_point, char* out) {
  if (!is_scalar_value(code_point)) code_point = kReplacementCharacter;
  const size_t bytes = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
  for (size_t i = bytes - 1; i > 0; --i, code_point >>= 6)
    out[i] = static_cast<char>(0x80 | (code_point & 0x3f));
  out[0] = static_cast<char>(bytes == 1 ? code_point : (0xf00U >> bytes) | code_point);
  return bytes;
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<char, 4> bytes{};
  text.append(bytes.data(), encode_utf8(code_point, bytes.data()));
}

bool is_control(char32_t c) {
  if (c < 0x61c) return c < 0x20 || (c >= 0x7f && c <= 0x9f);
  const bool direction_mark = c == 0x61c || c == 0x200e || c == 0x200f;
  return direction_mark || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    if (next.valid && !is_control(next.code_point)) {
      safe += text.substr(0, next.bytes);
    } else {
      std::array<char, 16> escape{};
      if (next.bytes == 1) {
        std::snprintf(escape.data(), escape.size(), "\\x%02x", static_cast<uint8_t>(text[0]));
      } else {
        std::snprintf(escape.data(), escape.size(), "\\u{%x}", static_cast<unsigned>(next.code_point));
      }
      safe += escape.data();
    }
    text.remove_prefix(next.bytes);
  }
  return safe;
}

}  // namespace mote
