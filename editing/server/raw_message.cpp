#include "editing/server/raw_message.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/utf8.h"
#include "editing/server/framer.h"

namespace mote::editing::lsp {
namespace {

// The place of its closing quote.
size_t end_of_json_string(std::string_view text, size_t opening) {
  size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

// Of a number or a string that follows a key.
std::string_view value_after_key(std::string_view text) {
  constexpr size_t kLongest = 200;
  text = text.substr(0, kLongest);
  const size_t colon = text.find_first_not_of(" \t\r\n");
  if (colon == std::string_view::npos || text[colon] != ':') return {};
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", colon + 1), text.size()));
  return text.substr(
      0, text.starts_with('"') ? end_of_json_string(text, 0) + 1 : text.find_first_not_of("-0123456789"));
}

// `third` has the third digits of the half that is meant.
bool starts_with_surrogate(std::string_view text, std::string_view third) {
  return text.size() >= 6 && text.starts_with("\\u") && lower_case(text[2]) == 'd' &&
         third.find(lower_case(text[3])) != std::string_view::npos;
}

}  // namespace

MessageSurvey survey_message(std::string_view message) {
  MessageSurvey survey{.is_past_limits = message.size() > kMostMessageBytes};
  constexpr size_t kHeadBytes = 4096;
  if (survey.is_past_limits) message = message.substr(0, kHeadBytes);
  size_t depth = 0;
  size_t values = 0;
  for (size_t at = 0; at < message.size(); ++at) {
    const char c = message[at];
    if (c == '"') {
      if (depth == 1 && survey.id.empty() && message.substr(at).starts_with(R"("id")"))
        survey.id = value_after_key(message.substr(at + 4));
      at = end_of_json_string(message, at);
    }
    if (c == '[' || c == '{') ++depth;
    if ((c == ']' || c == '}') && depth > 0) --depth;
    if (c == ',' || c == '[' || c == '{') ++values;
    survey.is_past_limits |= depth > kMostMessageDepth || values > kMostMessageValues;
  }
  return survey;
}

std::string with_valid_characters(std::string_view message) {
  std::string valid;
  while (!message.empty()) {
    const Decoded next = decode_utf8(message);
    size_t taken = message.starts_with(R"(\\)") ? 2 : next.bytes;
    if (starts_with_surrogate(message, "89ab") && starts_with_surrogate(message.substr(6), "cdef")) {
      valid += message.substr(0, taken = 12);
    } else if (starts_with_surrogate(message, "89abcdef")) {
      valid += "\\ufffd";
      taken = 6;
    } else {
      valid += next.valid ? message.substr(0, taken) : "?";
    }
    message.remove_prefix(taken);
  }
  return valid;
}

}  // namespace mote::editing::lsp
