#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote {

struct PlainText {
  std::string text;
  // Where the first character beyond ASCII is, if the bytes were taken to be Windows-1252.
  std::optional<size_t> first_guess;
};

// A file as an editor saved it, made UTF-8 with "\n" for line ends and no mark at its start or end. It may be
// UTF-16 or in a one-byte code page. What is mostly UTF-8 keeps its bad bytes.
PlainText plain_text(std::string_view bytes);

}  // namespace mote
