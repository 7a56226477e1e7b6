// The words and signs of a text, however broken it is.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "lang/syntax/lexer.h"
#include "lang/syntax/nesting.h"

namespace mote::editing::lsp {

struct Comment {
  uint32_t begin = 0;
  uint32_t end = 0;
};

class Tokens {
 public:
  explicit Tokens(std::string_view text);

  int size() const { return static_cast<int>(tokens_.size()); }
  // Before the first and after the last there is an EndOfFile, so that looking around needs no checks.
  const lang::Token& operator[](int index) const {
    return index >= 0 && index < size() ? tokens_[static_cast<size_t>(index)] : beyond_;
  }
  bool is(int index, lang::TokenKind kind) const { return (*this)[index].kind == kind; }
  bool is(int index, lang::Name word) const {
    return is(index, lang::TokenKind::Word) && (*this)[index].name == word;
  }
  // A word that is not reserved.
  bool is_name(int index) const {
    return is(index, lang::TokenKind::Word) && !lang::is_reserved((*this)[index].name);
  }
  std::string_view text_of(int index) const { return text_of(index, index); }
  std::string_view text_of(int first, int last) const;

  // The last that begins before the offset, or -1.
  int last_before(uint32_t offset) const;
  // The one that holds the offset or else ends at it, or -1.
  int at(uint32_t offset) const;

  const std::vector<Comment>& comments() const { return comments_; }
  bool in_comment(uint32_t offset) const;

 private:
  void add_line(uint32_t begin, uint32_t end, lang::Names& names);

  std::string_view text_;
  std::vector<lang::Token> tokens_;
  std::vector<Comment> comments_;
  lang::Token beyond_{.starts_line = true};
};

// The last token from `first` to `last` that is wanted, passing over whole pairs of brackets. Else -1.
template <class Test>
int last_outside_brackets(const Tokens& tokens, int first, int last, Test is_wanted) {
  for (int depth = 0; last >= std::max(first, 0); --last) {
    if (depth == 0 && is_wanted(last)) return last;
    if (closes_bracket(tokens[last].kind)) ++depth;
    if (opens_bracket(tokens[last].kind) && depth > 0) --depth;
  }
  return -1;
}

}  // namespace mote::editing::lsp
