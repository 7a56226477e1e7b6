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

}  // namespace

std::vector<Section> outline_of(std::string_view text) {
  std::vector<Section> sections;
  for (size_t line = 0; line < text.size(); line = std::min(text.find('\n', line), text.size()) + 1) {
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
