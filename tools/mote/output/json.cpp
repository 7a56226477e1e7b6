#include "output/json.h"

#include <fmt/format.h>

#include <cmath>

#include "base/utf8.h"

namespace mote::output {

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    if (text[0] == '"' || text[0] == '\\') quoted += '\\';
    if (is_control(next.code_point) && next.code_point <= 0xffff) {
      quoted += fmt::format("\\u{:04x}", static_cast<uint32_t>(next.code_point));
    } else {
      append_utf8(quoted, next.code_point);
    }
    text.remove_prefix(next.bytes);
  }
  return quoted + '"';
}

std::string json_number(double number) { return std::isfinite(number) ? fmt::format("{}", number) : "null"; }
std::string json_number(float number) { return std::isfinite(number) ? fmt::format("{}", number) : "null"; }

}  // namespace mote::output
