// How a file was saved, so that it can be saved in the same way again.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::editing {

struct SavedForm {
  enum class Encoding : uint8_t { Utf8, Utf16Little, Utf16Big, CodePage };

  Encoding encoding = Encoding::Utf8;
  bool has_byte_order_mark = false;
  std::string_view line_end = "\n";  // The one that most lines have.
};

struct OpenedText {
  std::string text;  // UTF-8, with "\n" for line ends.
  SavedForm form;
};

OpenedText open_text(std::string_view bytes);
std::string save_text(std::string_view text, const SavedForm& form);

}  // namespace mote::editing
