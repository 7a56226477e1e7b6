// What is done to a message's text before it is parsed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mote::editing::lsp {

inline constexpr size_t kMostMessageDepth = 100;
inline constexpr size_t kMostMessageValues = 1'000'000;

struct MessageSurvey {
  // Parsing it would take too much memory or stack.
  bool is_past_limits = false;
  // The text of its `id`, if it seems to have one, so that even a refusal reaches whoever asked.
  std::string_view id;
};

MessageSurvey survey_message(std::string_view message);

// An editor's text may hold half of a surrogate pair or a byte that is not UTF-8, which JSON may not. Each
// gives way to one character, so that the rest keep their places.
std::string with_valid_characters(std::string_view message);

}  // namespace mote::editing::lsp
