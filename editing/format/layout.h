// A file on its way through the formatter: pieces.cpp cuts it up, structure.cpp gives each piece its part in
// the program, breaks.cpp decides where lines end, and printer.cpp writes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editing/format/parsed.h"

namespace mote::editing {

inline constexpr uint32_t kNowhere = UINT32_MAX;

// Where a line that is too long may end, from best to worst.
enum class Wrap : uint8_t { Block, Comma, Then, Or, And, Comparison, Pipe, Sum, Product, Never };

// One that has a line to itself.
struct Comment {
  std::string_view text;
  bool after_blank_line = false;
};

// A token, or a string with all that is interpolated in it. The last piece is the end of the file.
struct Piece {
  std::string_view text;
  lang::TokenKind kind = lang::TokenKind::EndOfFile;
  lang::Name word = lang::Name::None;

  std::vector<Comment> comments_above;
  std::string_view comment_after;
  bool starts_line = false;
  bool after_blank_line = false;
  bool after_space = true;

  bool starts_item = false;  // A statement, an arm, a field, or an item of a list.
  bool is_infix = false;
  Wrap wrap_before = Wrap::Never;
  uint32_t scope = 0;  // The innermost around it.
  uint32_t opens = kNowhere;
  uint32_t closes = kNowhere;
  uint32_t defines = kNowhere;  // The construct of the definition that it starts.
};

// The pieces between `opener` and `end`, which are indented alike.
struct Scope {
  enum class Kind : uint8_t {
    File,
    Header,  // From a keyword to its `do`.
    Body,
    List,
    Grouping,  // Brackets around one expression.
  };

  Kind kind = Kind::File;
  uint32_t opener = 0;
  uint32_t end = 0;
  uint32_t construct = kNowhere;
  uint32_t parent = kNowhere;
  uint32_t depth = 0;
  bool spans_lines = false;
};

// Something with blocks, such as a function or a whole chain of `if`. It is all on one line, or else a line
// starts at each of its `splits`.
struct Construct {
  uint32_t first = 0;
  uint32_t last = 0;
  std::vector<uint32_t> splits;
  bool must_split = false;
  bool is_split = false;
};

struct Layout {
  std::vector<Piece> pieces;
  std::vector<Scope> scopes;
  std::vector<Construct> constructs;
};

std::vector<Piece> cut_into_pieces(const Parsed& parsed);

void find_structure(const Parsed& parsed, Layout& layout);

// Keeps the author's line breaks where the style allows them, and adds those that it asks for.
void settle_breaks(Layout& layout);
// Starts a line at a piece, and splits every construct around it.
void break_before(Layout& layout, uint32_t piece);

// Nothing if the text would be longer than `most_bytes`.
std::optional<std::string> print_layout(Layout& layout, size_t most_bytes);

}  // namespace mote::editing
