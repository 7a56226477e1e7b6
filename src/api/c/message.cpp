#include "api/c/message.h"

#include <charconv>

#include "base/utf8.h"

namespace mote::api {

void Message::add(std::string_view text) {
  size_ += text.copy(text_.data() + size_, text_.size() - 1 - size_);
}

void Message::add(Quoted quoted) {
  constexpr size_t kMostQuotedBytes = 240;
  add("`");
  size_t at = 0;
  while (at < quoted.text.size() && at < kMostQuotedBytes) {
    const Decoded decoded = decode_utf8(quoted.text.substr(at));
    add(decoded.valid && !is_control(decoded.code_point) ? quoted.text.substr(at, decoded.bytes) : "?");
    at += decoded.bytes;
  }
  add(at < quoted.text.size() ? "...`" : "`");
}

void Message::add(uint64_t number) {
  std::array<char, 20> digits{};
  add({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

}  // namespace mote::api
