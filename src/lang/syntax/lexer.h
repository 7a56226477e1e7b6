#pragma once

#include <cstdint>
#include <vector>

#include "base/diagnostics.h"
#include "lang/syntax/names.h"

namespace mote::lang {

// clang-format off
enum class TokenKind : uint8_t {
  EndOfFile,
  Invalid,  // Already reported.
  Word, ModuleName, Atom, Number,
  // "text", or the pieces of "head#{a}middle#{b}tail", each with the marks around it.
  String, StringHead, StringMiddle, StringTail,
  OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace,
  Comma, Dot, DotDot, Colon, ColonColon, Arrow, FatArrow, Pipe,
  Plus, Minus, Star, Slash, Percent,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  Assign, PlusAssign, MinusAssign, StarAssign, SlashAssign,
};
// clang-format on

constexpr bool is_assignment(TokenKind kind) { return kind >= TokenKind::Assign; }

struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  bool starts_line = false;  // Or follows a `;`.
  uint16_t indent = 0;       // Of its line.
  Name name = Name::None;    // Word; ModuleName, with its `@`; Atom, without its `:`.
  uint32_t begin = 0;
  uint32_t end = 0;
};

// The tokens of some whole lines of valid UTF-8, ending in EndOfFile. Stops early once it has more than
// `most`.
std::vector<Token> lex(Range lines, size_t most, Names& names, Diagnostics& diagnostics);

}  // namespace mote::lang
