#include "text/style.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <vector>

#include "terminal/palette.h"

namespace mote::tool {
namespace {

constexpr uint32_t kLastAttribute = 9;

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 1, text.size()))) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

// An empty one is 0, and one that is too long matches no code.
uint32_t code_number(std::string_view digits) {
  uint32_t number = digits.empty() ? 0 : UINT32_MAX;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

// Takes `5;N` or `2;R;G;B` from the front.
std::optional<Ink> take_extended_ink(std::span<const std::string_view>& rest) {
  const uint32_t form = rest.empty() ? 0 : code_number(rest[0]);
  const size_t length = form == 5 ? 2 : form == 2 ? 4 : SIZE_MAX;
  const std::span<const std::string_view> taken = rest.first(std::min(length, rest.size()));
  rest = rest.subspan(taken.size());
  if (taken.size() < length ||
      std::ranges::any_of(taken, [](auto digits) { return code_number(digits) > 255; }))
    return std::nullopt;
  if (form == 5) return Ink{Ink::Kind::Indexed, code_number(taken[1])};
  return Ink{Ink::Kind::Exact, rgba(code_number(taken[1]), code_number(taken[2]), code_number(taken[3]))};
}

// Written with colons, an exact colour may have a colour space before it.
std::optional<Ink> ink_of_group(std::vector<std::string_view> group) {
  if (group.size() >= 6) group.erase(group.begin() + 2);
  std::span<const std::string_view> rest = std::span(group).subspan(1);
  return take_extended_ink(rest);
}

// The bits that a code from 22 to 29 turns off. Bold and faint go together, as do the two blinks.
uint32_t attributes_ended_by(uint32_t code) {
  if (code == 22) return 1U << 1 | 1U << 2;
  return code == 25 ? 1U << 5 | 1U << 6 : 1U << (code - 20);
}

void apply_code(uint32_t code, Style& style) {
  const auto within = [code](uint32_t first, uint32_t last) { return code >= first && code <= last; };
  if (code == 0) style = {};
  if (within(1, kLastAttribute)) style.attributes |= static_cast<uint16_t>(1U << code);
  if (code == 21) style.attributes |= Style::kUnderline;
  if (within(22, 29)) style.attributes &= static_cast<uint16_t>(~attributes_ended_by(code));
  if (within(30, 37)) style.fg = {Ink::Kind::Basic, code - 30};
  if (within(40, 47)) style.bg = {Ink::Kind::Basic, code - 40};
  if (within(90, 97)) style.fg = {Ink::Kind::Basic, code - 90 + 8};
  if (within(100, 107)) style.bg = {Ink::Kind::Basic, code - 100 + 8};
  if (code == 39) style.fg = {};
  if (code == 49) style.bg = {};
}

std::string ink_codes(Ink ink, uint32_t base) {
  switch (ink.kind) {
    case Ink::Kind::Default: return {};
    case Ink::Kind::Basic: return fmt::format(";{}", base + (ink.value < 8 ? ink.value : ink.value + 52));
    case Ink::Kind::Indexed: return fmt::format(";{};5;{}", base + 8, ink.value);
    case Ink::Kind::Exact: break;
  }
  return fmt::format(";{};2;{};{};{}", base + 8, red(ink.value), green(ink.value), blue(ink.value));
}

}  // namespace

Color Ink::color(Color by_default) const {
  if (kind == Kind::Default) return by_default;
  return kind == Kind::Exact ? value : palette_color(value);
}

void Style::apply(std::string_view parameters) {
  const std::vector<std::string_view> all = split_at(parameters, ';');
  for (std::span<const std::string_view> rest = all; !rest.empty();) {
    const std::vector<std::string_view> group = split_at(rest[0], ':');
    rest = rest.subspan(1);
    const uint32_t code = code_number(group[0]);
    if (code == 38 || code == 48 || code == 58) {
      const std::optional<Ink> ink = group.size() > 1 ? ink_of_group(group) : take_extended_ink(rest);
      if (ink && code != 58) (code == 38 ? fg : bg) = *ink;
    } else {
      const bool no_underline = code == 4 && group.size() > 1 && code_number(group[1]) == 0;
      apply_code(no_underline ? 24 : code, *this);
    }
  }
}

std::string Style::codes() const {
  std::string text = "\x1b[0";
  for (uint32_t code = 1; code <= kLastAttribute; ++code) {
    if ((attributes & 1U << code) != 0) text += fmt::format(";{}", code);
  }
  return text + ink_codes(fg, 30) + ink_codes(bg, 40) + 'm';
}

Color Style::shown_fg() const {
  return (attributes & kReverse) != 0 ? bg.color(kDefaultBg) : fg.color(kDefaultFg);
}

Color Style::shown_bg() const {
  return (attributes & kReverse) != 0 ? fg.color(kDefaultFg) : bg.color(kDefaultBg);
}

}  // namespace mote::tool
