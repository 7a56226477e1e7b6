#include "editing/server/colors.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "lang/color_names.h"

namespace mote::editing::lsp {
namespace {

std::optional<uint32_t> channel_of(std::string_view number) {
  if (number.ends_with(".0")) number.remove_suffix(2);
  const char* first = number.data();
  uint8_t channel = 0;
  const auto [end, error] = std::from_chars(first, first + number.size(), channel);
  return error == std::errc() && end == first + number.size() ? std::optional<uint32_t>(channel)
                                                              : std::nullopt;
}

std::optional<lang::ColorLiteral> color_call_at(const Tokens& tokens, const lang::Occurrence& callee,
                                                int count) {
  const int name = tokens.at(callee.range.begin);
  if (tokens.is(name - 1, lang::TokenKind::Dot) || tokens.is(name - 1, lang::TokenKind::Pipe))
    return std::nullopt;
  std::array<uint32_t, 4> channels{0, 0, 0, 255};
  int at = name + 1;
  for (int i = 0; i < count; ++i, at += 2) {
    const std::optional<uint32_t> channel = channel_of(tokens.text_of(at + 1));
    if (!channel || !tokens.is(at, i == 0 ? lang::TokenKind::OpenParen : lang::TokenKind::Comma))
      return std::nullopt;
    channels[static_cast<size_t>(i)] = *channel;
  }
  if (!tokens.is(at, lang::TokenKind::CloseParen)) return std::nullopt;
  return lang::ColorLiteral{{callee.range.file, callee.range.begin, tokens[at].end},
                            rgba(channels[0], channels[1], channels[2], channels[3])};
}

std::string as_call(Color color) {
  const std::string channels =
      std::to_string(red(color)) + ", " + std::to_string(green(color)) + ", " + std::to_string(blue(color));
  return alpha(color) == 255 ? "rgb(" + channels + ")"
                             : "rgba(" + channels + ", " + std::to_string(alpha(color)) + ")";
}

std::optional<std::string> as_name(Color color) {
  if (color == kTransparent) return ":transparent";
  for (const lang::NamedColor& named : lang::named_colors()) {
    if (named.color == color) return ":" + std::string(named.name);
  }
  return std::nullopt;
}

}  // namespace

std::vector<lang::ColorLiteral> swatches_of(Program& program) {
  std::vector<lang::ColorLiteral> swatches = program.analysis().colors;
  for (const lang::Occurrence& occurrence : program.analysis().occurrences) {
    const lang::Symbol& symbol = program.symbol(occurrence.symbol);
    if (!program.in_root(occurrence.range) || symbol.origin == lang::Origin::User) continue;
    if (symbol.name != "rgb" && symbol.name != "rgba") continue;
    if (const auto call = color_call_at(program.tokens(), occurrence, static_cast<int>(symbol.name.size())))
      swatches.push_back(*call);
  }
  std::ranges::sort(swatches, {}, [](const lang::ColorLiteral& swatch) { return swatch.range.begin; });
  return swatches;
}

// A name is a colour only where one is expected, while a number may be what gives a variable its type. In a
// script that type is int, so a number keeps its eight digits and a call stays a call.
std::vector<std::string> spellings_of(Color color, std::string_view old_text) {
  if (old_text.starts_with("rgb")) return {as_call(color)};
  std::string digits = hex_digits(color);
  const bool is_number = old_text.starts_with('0');
  if (is_number && digits.size() == 6 && std::ssize(old_text) - std::ranges::count(old_text, '_') == 10)
    digits += "ff";
  if (!old_text.starts_with(':') && old_text.find_first_of("ABCDEF") != std::string_view::npos) {
    for (char& digit : digits) digit = digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
  }
  if (is_number) return {"0x" + digits};
  std::vector<std::string> spellings{"0x" + digits, "\"#" + digits + "\""};
  if (old_text.starts_with('"')) std::swap(spellings[0], spellings[1]);
  if (const std::optional<std::string> name = as_name(color))
    spellings.insert(old_text.starts_with(':') ? spellings.begin() : spellings.end(), *name);
  return spellings;
}

std::string hex_digits(Color color) {
  std::string digits;
  for (int shift = 28; shift >= (alpha(color) == 255 ? 8 : 0); shift -= 4)
    digits += "0123456789abcdef"[color >> shift & 15];
  return digits;
}

std::string describe_color(Color color) {
  const std::optional<std::string> name = as_name(color);
  return "0x" + hex_digits(color) + "  " + as_call(color) + (name ? "  " + *name : "");
}

}  // namespace mote::editing::lsp
