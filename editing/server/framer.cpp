#include "editing/server/framer.h"

#include <algorithm>

#include "base/ascii.h"

namespace mote::editing {
namespace {

constexpr size_t kLongestHeader = 100;

struct LengthHeader {
  size_t begin;
  size_t length;
};

// What is left of a broken message may come before it, on the same line.
std::optional<LengthHeader> length_header_ending(std::string_view text) {
  constexpr std::string_view kName = "content-length:";
  const size_t skipped = text.size() - std::min(text.size(), kLongestHeader);
  const std::string tail = lower_case(text.substr(skipped));
  const size_t name = tail.rfind(kName);
  if (name == std::string::npos) return std::nullopt;
  const size_t first = tail.find_first_not_of(" \t", name + kName.size());
  const size_t end = std::min(tail.find_first_not_of("0123456789", first), tail.size());
  if (first >= end || tail.find_first_not_of(" \t\r", end) != std::string::npos) return std::nullopt;
  size_t length = 0;
  for (size_t at = first; at < end && length <= kMostMessageBytes; ++at)
    length = length * 10 + static_cast<size_t>(tail[at] - '0');
  return LengthHeader{skipped + name, length};
}

}  // namespace

std::string framed(std::string_view message) {
  return ("Content-Length: " + std::to_string(message.size()) + "\r\n\r\n").append(message);
}

std::vector<std::string> Framer::take(std::string_view bytes) {
  buffer_ += bytes;
  std::vector<std::string> messages;
  while (in_body_ ? read_body(messages) : read_header_line(messages)) {
  }
  if (!in_body_ && buffer_.size() - used_ > kLongestHeader) used_ = buffer_.size() - kLongestHeader;
  buffer_.erase(0, used_);
  used_ = 0;
  return messages;
}

bool Framer::read_header_line(std::vector<std::string>& messages) {
  const size_t end = buffer_.find('\n', used_);
  if (end == std::string::npos) return false;
  const std::string_view line = std::string_view(buffer_).substr(used_, end - used_);
  used_ = end + 1;
  if (const std::optional<LengthHeader> header = length_header_ending(line)) length_ = header->length;
  if (!length_ || !(line.empty() || line == "\r")) return true;
  in_body_ = *length_ <= kMostMessageBytes;
  searched_ = 0;
  if (!in_body_) {
    messages.emplace_back();
    length_.reset();
  }
  return true;
}

bool Framer::read_body(std::vector<std::string>& messages) {
  std::string_view body = std::string_view(buffer_).substr(used_, *length_);
  bool is_whole = body.size() == *length_;
  for (size_t end = 0; (end = body.find('\n', searched_)) != std::string_view::npos; searched_ = end + 1) {
    const bool may_end_header = end > 0 && body[end - 1] != '\n';
    if (const auto next = may_end_header ? length_header_ending(body.substr(0, end)) : std::nullopt) {
      body = body.substr(0, next->begin);
      is_whole = true;
    }
  }
  searched_ = body.size();
  if (!is_whole) return false;
  messages.emplace_back(body);
  used_ += body.size();
  in_body_ = false;
  length_.reset();
  return true;
}

}  // namespace mote::editing
