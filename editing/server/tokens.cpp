#include "editing/server/tokens.h"

#include <algorithm>

#include "lang/bounds.h"

namespace mote::editing::lsp {

// The lexer gives up after some errors. Given a line at a time, it gives up on no more than that line.
Tokens::Tokens(std::string_view text) : text_(text) {
  lang::Names names;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    if (end > begin) add_line(static_cast<uint32_t>(begin), static_cast<uint32_t>(end), names);
  }
}

void Tokens::add_line(uint32_t begin, uint32_t end, lang::Names& names) {
  Diagnostics unheard;
  const uint32_t file = unheard.add_file("", text_.substr(begin, end - begin));
  uint32_t lexed = begin;
  for (lang::Token token : lang::lex({file, 0, end - begin}, lang::kMostTokens, names, unheard)) {
    if (token.kind == lang::TokenKind::EndOfFile) break;
    token.begin += begin;
    lexed = token.end += begin;
    tokens_.push_back(token);
  }
  const size_t mark = text_.substr(0, end).find('#', lexed);
  if (mark != std::string_view::npos) comments_.push_back({static_cast<uint32_t>(mark), end});
}

std::string_view Tokens::text_of(int first, int last) const {
  if (first < 0 || last >= size()) return {};
  return text_.substr((*this)[first].begin, (*this)[last].end - (*this)[first].begin);
}

int Tokens::last_before(uint32_t offset) const {
  return static_cast<int>(std::ranges::lower_bound(tokens_, offset, {}, &lang::Token::begin) -
                          tokens_.begin()) -
         1;
}

int Tokens::at(uint32_t offset) const {
  const int index = last_before(offset + 1);
  return index >= 0 && offset <= (*this)[index].end ? index : -1;
}

bool Tokens::in_comment(uint32_t offset) const {
  const auto comment = std::ranges::lower_bound(comments_, offset, {}, &Comment::end);
  return comment != comments_.end() && comment->begin < offset;
}

}  // namespace mote::editing::lsp
