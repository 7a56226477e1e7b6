#include <algorithm>

#include "editing/format/layout.h"

namespace mote::editing {
namespace {

using lang::TokenKind;

// The last token of the string that starts at `head`, or `head` itself if it is anything else.
size_t last_token_of_piece(const std::vector<lang::Token>& tokens, size_t head) {
  int open_strings = 0;
  for (size_t at = head;; ++at) {
    if (tokens[at].kind == TokenKind::StringHead) ++open_strings;
    if (tokens[at].kind == TokenKind::StringTail) --open_strings;
    if (open_strings == 0) return at;
  }
}

std::string_view comment_in(std::string_view line) {
  line.remove_prefix(std::min(line.find('#'), line.size()));
  return line.substr(0, line.find_last_not_of(" \t\f") + 1);
}

// Hands out the comments and the blank lines between two tokens.
void read_gap(std::string_view gap, Piece* before, Piece& after) {
  bool blank = false;
  for (size_t begin = 0; begin <= gap.size();) {
    const size_t end = std::min(gap.find('\n', begin), gap.size());
    const std::string_view line = gap.substr(begin, end - begin);
    const std::string_view comment = comment_in(line);
    const bool follows_code = begin == 0 && before != nullptr;
    // Without its `;`, the comment of `x = ; #ff8000` would be taken for a colour.
    const bool is_held_apart =
        follows_code && before->kind == TokenKind::Assign && line.find(';') < line.find('#');
    if (follows_code && !is_held_apart) {
      before->comment_after = comment;
    } else if (!comment.empty()) {
      after.comments_above.push_back({comment, blank});
      blank = false;
    } else if (!follows_code && end < gap.size()) {
      blank = true;
    }
    begin = end + 1;
  }
  after.after_blank_line = blank;
}

}  // namespace

std::vector<Piece> cut_into_pieces(const Parsed& parsed) {
  std::vector<Piece> pieces;
  pieces.reserve(parsed.tokens.size());
  uint32_t gap_begin = 0;
  for (size_t at = 0; at < parsed.tokens.size(); ++at) {
    const lang::Token& token = parsed.tokens[at];
    at = last_token_of_piece(parsed.tokens, at);
    const uint32_t end = parsed.tokens[at].end;
    Piece piece;
    piece.text = parsed.text.substr(token.begin, end - token.begin);
    piece.kind = token.kind;
    if (token.kind == TokenKind::Word) piece.word = token.name;
    piece.starts_line = token.starts_line;
    read_gap(parsed.text.substr(gap_begin, token.begin - gap_begin),
             pieces.empty() ? nullptr : &pieces.back(), piece);
    pieces.push_back(std::move(piece));
    gap_begin = end;
  }
  return pieces;
}

}  // namespace mote::editing
