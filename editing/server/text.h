// An editor counts lines and characters in the text that it holds. The front end counts bytes in that text
// made plain: with "\n" between its lines and no byte order mark.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editing::lsp {

// What a position's `character` counts.
enum class Encoding : uint8_t { Utf8, Utf16, Utf32 };

struct Position {
  uint32_t line = 0;
  uint32_t character = 0;
  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Span {
  Position start;
  Position end;
  friend auto operator<=>(const Span&, const Span&) = default;
};

struct Edit {
  Span span;
  std::string text;
};

class Text {
 public:
  Text(std::string_view as_edited, Encoding encoding);

  const std::string& plain() const { return plain_; }
  // A place past the end of a line or of the text is that end. One inside a character is its start.
  uint32_t offset_of(Position position) const;
  Position position_of(uint32_t offset) const;
  Span span_of(uint32_t begin, uint32_t end) const { return {position_of(begin), position_of(end)}; }
  // Its lines end as the editor's first line does.
  Edit edit(uint32_t begin, uint32_t end, std::string_view plain_replacement) const;

 private:
  // A character with more bytes than units, and that surplus summed over all the text up to its end.
  struct Wide {
    uint32_t end;
    uint32_t surplus;
  };

  uint32_t units_before(uint32_t offset) const;

  Encoding encoding_;
  std::string plain_;
  std::string_view line_end_ = "\n";
  uint32_t mark_units_ = 0;
  std::vector<uint32_t> line_starts_{0};
  std::vector<Wide> wide_;
};

// For text as the editor holds it.
void apply_edit(const Edit& edit, Encoding encoding, std::string& as_edited);

}  // namespace mote::editing::lsp
