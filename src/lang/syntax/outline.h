// Cuts a file of the prelude or the library into its definitions without lexing it, so that a program need
// parse only those that it names. Each starts at the left margin, where nothing else stands but `end`,
// closing brackets and comments.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mote::lang {

struct Section {
  enum class Kind : uint8_t { Import, Effect, Named, Other };

  Kind kind = Kind::Other;
  std::string_view name;  // Of an effect, a function or a constant.
  uint32_t begin = 0;
  uint32_t end = 0;
};

std::vector<Section> outline_of(std::string_view text);

}  // namespace mote::lang
