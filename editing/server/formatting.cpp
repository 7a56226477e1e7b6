#include "editing/server/formatting.h"

#include <algorithm>

#include "base/utf8.h"
#include "editing/format/format.h"

namespace mote::editing::lsp {
namespace {

std::string_view first_character(std::string_view text) {
  return text.substr(0, text.empty() ? 0 : decode_utf8(text).bytes);
}

}  // namespace

// The formatter changes only what lies between tokens, so the two texts can be walked side by side.
std::optional<std::vector<Edit>> formatting_edits(const std::string& path, const Text& text) {
  constexpr std::string_view kSpacing = " \t\n\f;";
  const Formatted formatted = format_source(path, text.plain());
  if (!formatted.text) return std::nullopt;
  std::string_view was = text.plain();
  std::string_view is = *formatted.text;
  std::vector<Edit> edits;
  while (!was.empty() || !is.empty()) {
    size_t old_gap = std::min(was.find_first_not_of(kSpacing), was.size());
    size_t new_gap = std::min(is.find_first_not_of(kSpacing), is.size());
    const std::string_view next = first_character(was.substr(old_gap));
    // Out of step, as when a space beyond ASCII has gone, one edit takes all the rest.
    if (next != first_character(is.substr(new_gap))) {
      old_gap = was.size();
      new_gap = is.size();
    }
    if (was.substr(0, old_gap) != is.substr(0, new_gap)) {
      const auto begin = static_cast<uint32_t>(text.plain().size() - was.size());
      edits.push_back(text.edit(begin, begin + static_cast<uint32_t>(old_gap), is.substr(0, new_gap)));
    }
    was.remove_prefix(std::min(old_gap + next.size(), was.size()));
    is.remove_prefix(std::min(new_gap + next.size(), is.size()));
  }
  return edits;
}

}  // namespace mote::editing::lsp
