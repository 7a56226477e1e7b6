// What a token does to the nesting of blocks and brackets, as far as that shows without parsing.
#pragma once

#include <span>

#include "lang/syntax/lexer.h"

namespace mote::lang {

inline bool is_word(const Token& token, Name word) {
  return token.kind == TokenKind::Word && token.name == word;
}

inline bool starts_else_if(std::span<const Token> tokens, size_t at) {
  return is_word(tokens[at], Name::Else) && is_word(tokens[at + 1], Name::If) && !tokens[at + 1].starts_line;
}

// How many more blocks are open after the token than before it, if `else if` continues a chain.
inline int blocks_opened_by(std::span<const Token> tokens, size_t at) {
  if (is_word(tokens[at], Name::Do)) return 1;
  return is_word(tokens[at], Name::End) || starts_else_if(tokens, at) ? -1 : 0;
}

inline bool opens_bracket(TokenKind kind) {
  return kind == TokenKind::OpenParen || kind == TokenKind::OpenBracket || kind == TokenKind::OpenBrace;
}

inline bool closes_bracket(TokenKind kind) {
  return kind == TokenKind::CloseParen || kind == TokenKind::CloseBracket || kind == TokenKind::CloseBrace;
}

inline int brackets_opened_by(const Token& token) {
  return opens_bracket(token.kind) ? 1 : closes_bracket(token.kind) ? -1 : 0;
}

}  // namespace mote::lang
