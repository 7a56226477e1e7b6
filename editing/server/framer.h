// The protocol's framing of a stream of bytes: a `Content-Length` line, a blank line, and then the message.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editing {

inline constexpr size_t kMostMessageBytes = size_t{32} << 20;

std::string framed(std::string_view message);

// Whatever goes wrong, it finds its footing again at the next `Content-Length` line, which JSON cannot hold.
class Framer {
 public:
  // The messages that these bytes complete. One past the limit is not kept, and comes out empty.
  std::vector<std::string> take(std::string_view bytes);

 private:
  // Each is false if it needs more bytes.
  bool read_header_line(std::vector<std::string>& messages);
  bool read_body(std::vector<std::string>& messages);

  std::string buffer_;
  size_t used_ = 0;      // Of the buffer.
  size_t searched_ = 0;  // Of the body, for a header that shows its length to be wrong.
  std::optional<size_t> length_;
  bool in_body_ = false;
};

}  // namespace mote::editing
