#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote::api {

// Text from outside. It goes in backquotes, shortened and without control characters.
struct Quoted {
  std::string_view text;
};

// An error message that is put together without allocating, since a call that fails must not either.
class Message {
 public:
  template <class... Parts>
  void set(const Parts&... parts) {
    size_ = 0;
    (add(parts), ...);
    text_[size_] = '\0';
  }
  const char* text() const { return text_.data(); }

 private:
  void add(std::string_view text);
  void add(Quoted quoted);
  void add(uint64_t number);

  std::array<char, 1024> text_{};
  size_t size_ = 0;
};

}  // namespace mote::api
