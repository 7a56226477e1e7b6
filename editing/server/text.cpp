#include "editing/server/text.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::editing::lsp {
namespace {

uint32_t units_of(Decoded character, Encoding encoding) {
  if (encoding == Encoding::Utf8) return character.bytes;
  return encoding == Encoding::Utf16 && character.code_point > 0xffff ? 2 : 1;
}

// `text` starts at a line's start.
size_t bytes_of_units(std::string_view text, uint32_t units, Encoding encoding) {
  size_t at = 0;
  while (at < text.size() && text[at] != '\n' && text[at] != '\r') {
    const Decoded next = decode_utf8(text.substr(at));
    if (units_of(next, encoding) > units) break;
    units -= units_of(next, encoding);
    at += next.bytes;
  }
  return at;
}

size_t offset_as_edited(std::string_view text, Position position, Encoding encoding) {
  size_t at = 0;
  for (uint32_t line = 0; line < position.line && at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) ++line;
  }
  return at + bytes_of_units(text.substr(at), position.character, encoding);
}

}  // namespace

Text::Text(std::string_view as_edited, Encoding encoding) : encoding_(encoding) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  for (; as_edited.starts_with(kMark); as_edited.remove_prefix(kMark.size()))
    mark_units_ += units_of(decode_utf8(kMark), encoding);

  plain_.reserve(as_edited.size());
  uint32_t surplus = 0;
  for (size_t at = 0; at < as_edited.size();) {
    const char byte = as_edited[at];
    if (byte == '\n' || byte == '\r') {
      const bool is_pair = as_edited.substr(at).starts_with("\r\n");
      if (line_starts_.size() == 1 && byte == '\r') line_end_ = is_pair ? "\r\n" : "\r";
      at += is_pair ? 2 : 1;
      plain_ += '\n';
      line_starts_.push_back(static_cast<uint32_t>(plain_.size()));
    } else if (static_cast<uint8_t>(byte) < 0x80) {
      plain_ += as_edited[at++];
    } else {
      const Decoded next = decode_utf8(as_edited.substr(at));
      plain_ += as_edited.substr(at, next.bytes);
      at += next.bytes;
      surplus += next.bytes - units_of(next, encoding);
      if (encoding != Encoding::Utf8) wide_.push_back({static_cast<uint32_t>(plain_.size()), surplus});
    }
  }
}

uint32_t Text::offset_of(Position position) const {
  if (position.line >= line_starts_.size()) return static_cast<uint32_t>(plain_.size());
  if (position.line == 0) position.character -= std::min(position.character, mark_units_);
  const uint32_t start = line_starts_[position.line];
  const std::string_view rest = std::string_view(plain_).substr(start);
  return start + static_cast<uint32_t>(bytes_of_units(rest, position.character, encoding_));
}

uint32_t Text::units_before(uint32_t offset) const {
  const auto after = std::ranges::upper_bound(wide_, offset, {}, &Wide::end);
  return after == wide_.begin() ? offset : offset - after[-1].surplus;
}

Position Text::position_of(uint32_t offset) const {
  offset = std::min(offset, static_cast<uint32_t>(plain_.size()));
  while (offset > 0 && (static_cast<uint8_t>(plain_[offset]) & 0xc0) == 0x80) --offset;
  const auto line =
      static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1);
  return {line, units_before(offset) - units_before(line_starts_[line]) + (line == 0 ? mark_units_ : 0)};
}

Edit Text::edit(uint32_t begin, uint32_t end, std::string_view plain_replacement) const {
  Edit made{span_of(begin, end), ""};
  for (const char& byte : plain_replacement)
    made.text += byte == '\n' ? line_end_ : std::string_view(&byte, 1);
  return made;
}

void apply_edit(const Edit& edit, Encoding encoding, std::string& as_edited) {
  const size_t one = offset_as_edited(as_edited, edit.span.start, encoding);
  const size_t other = offset_as_edited(as_edited, edit.span.end, encoding);
  as_edited.replace(std::min(one, other), std::max(one, other) - std::min(one, other), edit.text);
}

}  // namespace mote::editing::lsp
