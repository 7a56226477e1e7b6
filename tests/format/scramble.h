// The same program, badly laid out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracle/plain/dice.h"

namespace mote::editing::test {

// Changes indentation and the spaces between tokens, and lengthens runs of blank lines.
std::string with_other_spaces(std::string_view source, oracle::Dice& dice);

struct Scrambled {
  std::string text;
  std::vector<std::string> comments;  // All of them, in order.
};

// Also breaks and joins lines, and adds comments.
Scrambled with_other_lines(std::string_view source, oracle::Dice& dice);

}  // namespace mote::editing::test
