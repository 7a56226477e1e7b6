#include "lang/syntax/outline.h"

#include <algorithm>

namespace mote::lang {
namespace {

bool can_be_in_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string_view first_word(std::string_view text) {
  return text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, can_be_in_name) - text.begin()));
}

Section section_opened_by(std::string_view word, std::string_view rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  if (word == "import") return {Section::Kind::Import};
  if (word == "effect") return {Section::Kind::Effect, first_word(rest)};
  if (word == "def" || word == "defp") return {Section::Kind::Named, first_word(rest)};
  if (rest.starts_with('=') || rest.starts_with("::")) return {Section::Kind::Named, word};
  return {};
}

// The start of the next line that is neither empty, indented nor a comment. Few are, so it tests many bytes
// at once.
size_t next_at_margin(std::string_view text, size_t at) {
  const auto follows_break = [&](size_t i) { return int{text[i] == '\n'} & int{text[i + 1] > '#'}; };
  for (constexpr size_t kStride = 32; at + kStride < text.size(); at += kStride) {
    uint8_t any = 0;
    for (size_t i = 0; i < kStride; ++i) any |= static_cast<uint8_t>(follows_break(at + i));
    if (any != 0) break;
  }
  for (; (at = text.find('\n', at)) < text.size() - 1; ++at) {
    if (follows_break(at) != 0) return at + 1;
  }
  return text.size();
}

}  // namespace

std::vector<Section> outline_of(std::string_view text) {
  std::vector<Section> sections;
  for (size_t line = 0; line < text.size(); line = next_at_margin(text, line)) {
    if (!can_be_in_name(text[line])) continue;
    const std::string_view word = first_word(text.substr(line));
    if (word == "end") continue;
    if (!sections.empty()) sections.back().end = static_cast<uint32_t>(line);
    Section& section = sections.emplace_back(section_opened_by(word, text.substr(line + word.size())));
    section.begin = static_cast<uint32_t>(line);
    section.end = static_cast<uint32_t>(text.size());
  }
  return sections;
}

}  // namespace mote::lang
