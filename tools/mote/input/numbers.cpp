#include "input/numbers.h"

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <string>

#include "input/text.h"

namespace mote::tool {

std::optional<double> parse_number(std::string_view text) {
  std::string digits(trimmed(text));
  std::erase(digits, '_');
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);  // The command never leaves the "C" locale.
  if (digits.empty() || end != digits.c_str() + digits.size() || !(std::abs(number) <= FLT_MAX))
    return std::nullopt;
  return number;
}

std::optional<int64_t> parse_whole_number(std::string_view text, int64_t least, int64_t most) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number != std::floor(*number)) return std::nullopt;
  if (*number < static_cast<double>(least) || *number > static_cast<double>(most)) return std::nullopt;
  return static_cast<int64_t>(*number);
}

std::optional<Vec2> parse_point(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with("vec2(")) text.remove_prefix(4);
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<double> x = parse_number(text.substr(0, comma));
  const std::optional<double> y = parse_number(text.substr(comma + 1));
  if (!x || !y) return std::nullopt;
  return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
}

std::optional<Size> parse_size(std::string_view text) {
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) return std::nullopt;
  const std::optional<int64_t> width = parse_whole_number(text.substr(0, cross), 1, INT32_MAX);
  const std::optional<int64_t> height = parse_whole_number(text.substr(cross + 1), 1, INT32_MAX);
  if (!width || !height) return std::nullopt;
  return Size{static_cast<int32_t>(*width), static_cast<int32_t>(*height)};
}

}  // namespace mote::tool
