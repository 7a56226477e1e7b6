#include "importers/names.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/utf8.h"

namespace mote::importers {

namespace {

constexpr size_t kMostQuotedBytes = 60;
constexpr size_t kMostIdentifierBytes = 48;
constexpr size_t kMostFileNameBytes = 255;

constexpr std::string_view kLanguageWords[] = {
#define MOTE_WORD(id, text) text,
#include "lang/syntax/words.def"
#undef MOTE_WORD
    "jitter"};

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string quoted(std::string_view text) {
  size_t kept = 0;
  while (kept < text.size() && kept < kMostQuotedBytes) kept += decode_utf8(text.substr(kept)).bytes;
  std::string part(text.substr(0, kept));
  std::ranges::replace_if(part, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return "`" + printable(part) + (kept < text.size() ? "...`" : "`");
}

std::string base_name(std::string_view path) {
  const std::string_view name = trimmed(path.substr(path.find_last_of("/\\:") + 1));
  const bool has_control =
      std::ranges::any_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x20; });
  const bool is_folder = name.find_first_not_of(". ") == std::string_view::npos;
  return has_control || is_folder || name.size() > kMostFileNameBytes ? "" : std::string(name);
}

std::string_view without_extension(std::string_view name) { return name.substr(0, name.rfind('.')); }

std::string extension_of(std::string_view name) {
  return lower_case(name.substr(without_extension(name).size()));
}

std::string identifier(std::string_view text, std::string_view fallback) {
  std::string name;
  char before = ' ';
  for (const char c : text) {
    if (name.size() >= kMostIdentifierBytes) break;
    if (is_alphanumeric(c)) {
      const bool starts_word = !is_alphanumeric(before) || (is_lower(before) && is_upper(c));
      if (starts_word && !name.empty()) name += '_';
      name += lower_case(c);
    }
    before = c;
  }
  if (name.empty()) return std::string(fallback);
  return is_digit(name[0]) ? std::string(fallback) + "_" + name : name;
}

std::string effect_identifier(std::string_view text) {
  const std::string name = identifier(text, "imported");
  return std::ranges::count(kLanguageWords, name) == 0 ? name : name + "_effect";
}

}  // namespace mote::importers
