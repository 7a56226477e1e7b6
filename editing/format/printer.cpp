#include <algorithm>
#include <utility>

#include "editing/format/layout.h"

namespace mote::editing {
namespace {

constexpr size_t kLineWidth = 120;
constexpr size_t kIndent = 2;
constexpr size_t kCommentColumn = 34;
constexpr size_t kLastAlignedColumn = 80;  // Items that lined up further right would have too little room.

size_t width_of(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<uint8_t>(byte) & 0xc0) != 0x80; };
  return static_cast<size_t>(std::ranges::count_if(text, starts_character));
}

class Printer {
 public:
  explicit Printer(Layout& layout) : layout_(layout), pieces_(layout.pieces), places_(pieces_.size()) {}

  std::optional<std::string> run(size_t most_bytes) {
    most_bytes_ = most_bytes;
    const auto end_of_file = static_cast<uint32_t>(pieces_.size() - 1);
    uint32_t first = 0;
    while (first < end_of_file && !is_full()) {
      const size_t indent = indent_of(first);
      while (shorten_line(first, indent)) continue;
      add_what_is_above(first);
      first = add_code(first, indent);
    }
    if (!is_full()) add_what_is_above(end_of_file);
    flush_commented_lines();
    if (is_full()) return std::nullopt;
    return std::move(text_);
  }

 private:
  struct Place {
    size_t column = 0;
    size_t line_indent = 0;
  };

  struct CommentedLine {
    std::string code;
    std::string_view comment;
  };

  bool is_full() const { return text_.size() + waiting_bytes_ > most_bytes_; }

  // Where the line of a scope's `end` or closing bracket starts.
  size_t outer_indent(const Scope& scope) const {
    return places_[scope.construct != kNowhere ? layout_.constructs[scope.construct].first : scope.opener]
        .line_indent;
  }

  size_t inner_indent(const Scope& scope) const {
    if (scope.kind == Scope::Kind::File) return 0;
    if (scope.kind == Scope::Kind::Header) return outer_indent(scope) + kIndent;
    if (scope.kind == Scope::Kind::Body || pieces_[scope.opener + 1].starts_line)
      return outer_indent(scope) + kIndent;
    const size_t aligned = places_[scope.opener + 1].column;
    return aligned <= kLastAlignedColumn ? aligned : outer_indent(scope) + 2 * kIndent;
  }

  size_t indent_of(uint32_t at) const {
    const Piece& piece = pieces_[at];
    if (piece.closes != kNowhere) return outer_indent(layout_.scopes[piece.closes]);
    const Scope& scope = layout_.scopes[piece.scope];
    const bool continues = !piece.starts_item && scope.kind != Scope::Kind::Grouping;
    return inner_indent(scope) + (continues ? kIndent : 0);
  }

  // The first piece of a line that reaches past the width.
  uint32_t find_overflow(uint32_t first, size_t indent) const {
    size_t column = indent + width_of(pieces_[first].text);
    for (uint32_t at = first + 1; !pieces_[at].starts_line; ++at) {
      column += width_of(pieces_[at].text) + (pieces_[at].after_space ? 1 : 0);
      if (column > kLineWidth) return at;
    }
    return kNowhere;
  }

  // Ends a line that is too long at the outermost place that there is, and of those the best, and then the
  // last.
  bool shorten_line(uint32_t first, size_t indent) {
    const uint32_t overflow = find_overflow(first, indent);
    if (overflow == kNowhere) return false;
    uint32_t best = kNowhere;
    std::pair best_rank{kNowhere, Wrap::Never};
    for (uint32_t at = first + 1; at <= overflow; ++at) {
      const Wrap wrap = pieces_[at].wrap_before;
      if (wrap == Wrap::Never) continue;
      std::pair rank{layout_.scopes[pieces_[at].scope].depth, wrap};
      if (wrap == Wrap::Block) {
        const Scope& body = layout_.scopes[pieces_[at - 1].opens];
        if (layout_.constructs[body.construct].last < overflow) continue;
        rank.first = body.depth - 1;
      }
      if (rank > best_rank) continue;
      best = at;
      best_rank = rank;
    }
    if (best != kNowhere) break_before(layout_, best);
    return best != kNowhere;
  }

  bool is_long_definition(uint32_t at) const {
    return pieces_[at].defines != kNowhere && layout_.constructs[pieces_[at].defines].is_split;
  }

  // The comments and blank lines. No blank line touches the edge of a block, or parts a statement.
  void add_what_is_above(uint32_t at) {
    const Piece& piece = pieces_[at];
    const bool closes = piece.closes != kNowhere;
    const bool is_end_of_file = at + 1 == pieces_.size();
    bool may_be_blank = at > 0 && pieces_[at - 1].opens == kNowhere && (piece.starts_item || closes);
    if (piece.starts_item && piece.scope == 0) {
      const bool stands_apart =
          std::exchange(in_long_definition_, is_long_definition(at)) || is_long_definition(at);
      const bool has_blank_line = (piece.after_blank_line && !is_end_of_file) ||
                                  std::ranges::any_of(piece.comments_above, &Comment::after_blank_line);
      if (stands_apart && may_be_blank && !has_blank_line && !is_end_of_file) add_line({});
    }
    const size_t indent = closes ? inner_indent(layout_.scopes[piece.closes]) : indent_of(at);
    for (const Comment& comment : piece.comments_above) {
      if (is_full()) return;
      if (comment.after_blank_line && may_be_blank) add_line({});
      add_line(std::string(indent, ' ').append(comment.text));
      may_be_blank = true;
    }
    if (piece.after_blank_line && may_be_blank && !closes && !is_end_of_file) add_line({});
  }

  // Gives the first piece of the next line.
  uint32_t add_code(uint32_t first, size_t indent) {
    std::string code(indent, ' ');
    size_t column = indent;
    uint32_t at = first;
    for (; at == first || !pieces_[at].starts_line; ++at) {
      if (at != first && pieces_[at].after_space) {
        code += ' ';
        ++column;
      }
      places_[at] = {column, indent};
      code += pieces_[at].text;
      column += width_of(pieces_[at].text);
    }
    if (const std::string_view comment = pieces_[at - 1].comment_after; comment.empty()) {
      add_line(code);
    } else {
      waiting_bytes_ += code.size();
      waiting_.push_back({std::move(code), comment});
    }
    return at;
  }

  void add_line(std::string_view line) {
    flush_commented_lines();
    text_.append(line) += '\n';
  }

  // The comments of neighbouring lines share a column.
  void flush_commented_lines() {
    size_t column = kCommentColumn;
    for (const CommentedLine& line : waiting_) {
      const size_t width = width_of(line.code) + 2;
      if (width <= kLastAlignedColumn) column = std::max(column, width);
    }
    for (const CommentedLine& line : waiting_) {
      const size_t width = width_of(line.code);
      text_.append(line.code).append(std::max(column, width + 2) - width, ' ').append(line.comment) += '\n';
    }
    waiting_.clear();
    waiting_bytes_ = 0;
  }

  Layout& layout_;
  std::vector<Piece>& pieces_;
  std::vector<Place> places_;  // Of the pieces that are written.
  std::vector<CommentedLine> waiting_;
  std::string text_;
  size_t waiting_bytes_ = 0;
  size_t most_bytes_ = 0;
  bool in_long_definition_ = false;
};

}  // namespace

std::optional<std::string> print_layout(Layout& layout, size_t most_bytes) {
  return Printer(layout).run(most_bytes);
}

}  // namespace mote::editing
