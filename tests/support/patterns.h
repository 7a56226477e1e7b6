// Large sources, for the tests of limits.
#pragma once

#include <string>
#include <string_view>

namespace mote::testing_support {

// `pattern` n times, with each `$` as the count so far and each `&` as one more.
inline std::string times(size_t n, std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < n; ++i) {
    for (const char c : pattern) {
      if (c == '$' || c == '&') {
        text += std::to_string(c == '$' ? i : i + 1);
      } else {
        text += c;
      }
    }
  }
  return text;
}

inline std::string numbered(std::string_view before, size_t n, std::string_view after) {
  return std::string(before) + std::to_string(n) + std::string(after);
}

}  // namespace mote::testing_support
