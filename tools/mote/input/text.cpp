#include "input/text.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::tool {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text = text.substr(0, text.find_last_not_of(kSpace) + 1);
  return text.empty() ? text : text.substr(text.find_first_not_of(kSpace));
}

std::u32string code_points(std::string_view text) {
  std::u32string glyphs;
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    glyphs += next.code_point;
    text.remove_prefix(next.bytes);
  }
  return glyphs;
}

std::string printable_lines(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const size_t spacing = std::min(text.find_first_of("\n\t"), text.size());
    safe.append(printable(text.substr(0, spacing))).append(text.substr(spacing, 1));
    text.remove_prefix(std::min(spacing + 1, text.size()));
  }
  return safe;
}

}  // namespace mote::tool
