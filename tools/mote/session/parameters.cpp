#include "session/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/ascii.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "input/fault.h"
#include "input/numbers.h"
#include "input/text.h"
#include "session/source.h"

namespace mote::tool {
namespace {

std::string_view without_quotes(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string_view without_colon(std::string_view text) { return text.substr(text.starts_with(':') ? 1 : 0); }

std::optional<Color> parse_color(std::string_view text) {
  const std::string lower = lower_case(without_quotes(trimmed(text)));
  Color color = 0;
  const std::string name(without_colon(lower));
  if (is_identifier(name) && mote_parse_color(name.c_str(), &color)) return color;
  std::string digits = lower.substr(lower.starts_with("0x") ? 2 : lower.starts_with('#') ? 1 : 0);
  if (digits.size() == 3 && lower[0] == '#')
    digits = fmt::format("{0}{0}{1}{1}{2}{2}", digits[0], digits[1], digits[2]);
  return mote_parse_color(("#" + digits).c_str(), &color) ? std::optional(color) : std::nullopt;
}

std::string float_literal(float number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    if (text[0] == '"' || text[0] == '\\' || text.starts_with("#{")) literal += '\\';
    if (is_control(next.code_point)) {
      literal += fmt::format("\\u{{{:x}}}", static_cast<uint32_t>(next.code_point));
    } else {
      append_utf8(literal, next.code_point);
    }
    text.remove_prefix(next.bytes);
  }
  return literal + '"';
}

// With or without brackets, and with commas or spaces between the items.
std::optional<Value> parse_list(mote_type type, std::string_view text) {
  constexpr std::string_view kBetween = ", \t";
  text = trimmed(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  Value list{.type = type};
  for (size_t at = text.find_first_not_of(kBetween); at != std::string_view::npos;) {
    const size_t end = text.find_first_of(kBetween, at);
    const std::optional<Value> item = parse_value(item_type(type), text.substr(at, end - at));
    if (!item || list.items.size() == kMostListItems) return std::nullopt;
    list.items.push_back(item_bits(*item));
    at = text.find_first_not_of(kBetween, end);
  }
  return list.items.empty() ? std::nullopt : std::optional(list);
}

std::string format_list(const Value& list) {
  std::vector<std::string> items;
  items.reserve(list.items.size());
  for (size_t i = 0; i < list.items.size(); ++i) items.push_back(format_value(item_of(list, i)));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

[[noreturn]] void refuse_parameter(const Effect& effect, const std::string& name) {
  std::vector<std::string_view> names;
  names.reserve(effect.parameters.size());
  for (const Parameter& parameter : effect.parameters) names.push_back(parameter.name);
  const std::string_view nearest = nearest_name(name, names);
  std::string hint = names.empty() ? "it has none" : fmt::format("it has {}", fmt::join(names, ", "));
  if (!nearest.empty()) hint = fmt::format("did you mean `{}`?", nearest);
  throw Fault(fmt::format("`{}` has no parameter `{}`", effect.name, name), hint);
}

}  // namespace

std::optional<Value> parse_value(mote_type type, std::string_view text) {
  if (item_type(type) != MOTE_VOID) return parse_list(type, text);
  Value value{.type = type};
  const auto with = [&](auto& member, const auto& parsed) -> std::optional<Value> {
    if (!parsed) return std::nullopt;
    member = static_cast<std::remove_reference_t<decltype(member)>>(*parsed);
    return value;
  };
  const auto only_if = [](bool good, auto parsed) { return good ? std::optional(parsed) : std::nullopt; };
  const std::string_view word = trimmed(text);
  switch (type) {
    case MOTE_INT:
      return with(value.integer,
                  word == "forever" ? INT32_MAX : parse_whole_number(text, INT32_MIN, INT32_MAX));
    case MOTE_FLOAT: return with(value.real, parse_number(text));
    case MOTE_BOOL: return with(value.integer, only_if(word == "true" || word == "false", word == "true"));
    case MOTE_COLOR: return with(value.color, parse_color(text));
    case MOTE_VEC2: return with(value.vec2, parse_point(text));
    case MOTE_ATOM: return with(value.text, only_if(is_identifier(without_colon(word)), without_colon(word)));
    default: return with(value.text, only_if(printable(text) == text, without_quotes(text)));
  }
}

std::string format_value(const Value& value) {
  if (item_type(value.type) != MOTE_VOID) return format_list(value);
  switch (value.type) {
    case MOTE_INT: return value.integer == INT32_MAX ? "forever" : std::to_string(value.integer);
    case MOTE_FLOAT: return float_literal(value.real);
    case MOTE_BOOL: return value.integer != 0 ? "true" : "false";
    case MOTE_COLOR:
      return alpha(value.color) == 255 ? fmt::format("0x{:06x}", value.color >> 8)
                                       : fmt::format("0x{:08x}", value.color);
    case MOTE_VEC2:
      return fmt::format("vec2({}, {})", float_literal(value.vec2.x), float_literal(value.vec2.y));
    case MOTE_ATOM: return fmt::format(":{}", value.text);
    default: return string_literal(value.text);
  }
}

std::string_view expected_value(mote_type type) {
  switch (type) {
    case MOTE_INT: return "a whole number";
    case MOTE_FLOAT: return "a number";
    case MOTE_BOOL: return "true or false";
    case MOTE_COLOR: return "a colour such as 0xff6a00 or orange";
    case MOTE_VEC2: return "a point such as 3,4";
    case MOTE_ATOM: return "an atom such as :stop";
    case MOTE_INT_LIST: return "from 1 to 64 whole numbers, such as 1,2,3";
    case MOTE_FLOAT_LIST: return "from 1 to 64 numbers, such as 0,0.5,1";
    case MOTE_COLOR_LIST: return "from 1 to 64 colours, such as white,gold,0xff6a00";
    default: return "printable characters";
  }
}

std::vector<Parameter> apply_settings(const Effect& effect, std::span<const Setting> settings) {
  std::vector<Parameter> parameters(effect.parameters.begin(), effect.parameters.end());
  for (const Setting& setting : settings) {
    const auto parameter = std::ranges::find(parameters, setting.name, &Parameter::name);
    if (parameter == parameters.end()) refuse_parameter(effect, setting.name);
    const std::optional<Value> value = parse_value(parameter->value.type, setting.value);
    if (!value) {
      throw Fault(fmt::format("`{}` takes {}, not `{}`", setting.name, expected_value(parameter->value.type),
                              setting.value),
                  fmt::format("its default is {}", format_value(parameter->value)));
    }
    parameter->value = *value;
  }
  return parameters;
}

std::string variant_line(std::string_view name, std::string_view effect,
                         std::span<const Parameter> parameters) {
  std::vector<std::string> arguments;
  for (const Parameter& parameter : parameters) {
    arguments.push_back(fmt::format("{}: {}", parameter.name, format_value(parameter.value)));
  }
  return fmt::format("effect {} = {}({})", name, effect, fmt::join(arguments, ", "));
}

}  // namespace mote::tool
