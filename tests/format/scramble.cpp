#include "format/scramble.h"

#include <algorithm>

#include "lang/syntax/lexer.h"

namespace mote::editing::test {
namespace {

using lang::Name;
using lang::Token;
using lang::TokenKind;

bool is_keyword(const Token& token, Name word) { return token.kind == TokenKind::Word && token.name == word; }

bool is_operator(const Token& token) { return token.kind >= TokenKind::Plus; }

bool is_opener(const Token& token) {
  return token.kind == TokenKind::OpenParen || token.kind == TokenKind::OpenBracket;
}

bool is_closer(const Token& token) {
  return token.kind == TokenKind::CloseParen || token.kind == TokenKind::CloseBracket;
}

bool may_touch(const Token& left, const Token& right) {
  if (left.kind == TokenKind::Comma || right.kind == TokenKind::Comma || is_opener(left) || is_closer(right))
    return true;
  return is_operator(left) != is_operator(right) && left.kind != TokenKind::Colon;
}

bool may_break(const Token& left, const Token& right) {
  return left.kind == TokenKind::Comma || is_opener(left) || is_closer(right) || is_operator(left) ||
         is_keyword(left, Name::Do) || is_keyword(left, Name::And) || is_keyword(right, Name::Do) ||
         is_keyword(right, Name::Else) || (is_keyword(right, Name::End) && !is_keyword(left, Name::End));
}

class Scrambler {
 public:
  Scrambler(std::string_view source, oracle::Dice& dice, bool moves_lines)
      : source_(source), dice_(dice), moves_lines_(moves_lines) {}

  Scrambled run() {
    Diagnostics diagnostics;
    lang::Names names;
    const Range all{diagnostics.add_file("", source_), 0, static_cast<uint32_t>(source_.size())};
    Token left;
    int open_strings = 0;
    for (const Token& right : lang::lex(all, SIZE_MAX, names, diagnostics)) {
      const std::string_view gap = source_.substr(left.end, right.begin - left.end);
      if (open_strings > 0) {
        out_.text += gap;
      } else {
        add_gap(left, gap, right);
      }
      out_.text += source_.substr(right.begin, right.end - right.begin);
      if (right.kind == TokenKind::StringHead) ++open_strings;
      if (right.kind == TokenKind::StringTail) --open_strings;
      left = right;
    }
    return std::move(out_);
  }

 private:
  void add_blanks() { out_.text += dice_.pick({" ", " ", "  ", "\t", "       "}); }

  void add_comment(std::string_view comment) {
    add_blanks();
    out_.text += out_.comments.emplace_back(comment);
  }

  void add_gap(const Token& left, std::string_view gap, const Token& right) {
    const bool is_plain_break = right.starts_line && gap.find('#') == std::string_view::npos;
    if (moves_lines_ && is_plain_break && dice_.one_in(3)) {
      const bool is_optional = may_break(left, right) && !is_keyword(left, Name::End);
      out_.text += is_optional ? " " : dice_.pick({";", " ; "});
    } else if (right.starts_line) {
      copy_lines(gap);
    } else if (moves_lines_ && may_break(left, right) && dice_.one_in(12)) {
      add_break();
    } else if (!may_touch(left, right) || dice_.one_in(2)) {
      if (!gap.empty() || may_touch(left, right)) add_blanks();
    }
  }

  void copy_lines(std::string_view gap) {
    for (size_t at = 0; at < gap.size(); ++at) {
      if (gap[at] == '#') {
        const size_t end = std::min(gap.find('\n', at), gap.size());
        add_comment(gap.substr(at, end - at));
        at = end - 1;
      } else if (gap[at] == '\n' || gap[at] == ';') {
        out_.text += gap[at];
        if (gap.substr(at).starts_with("\n\n") && dice_.one_in(2)) out_.text += " \n";
        if (dice_.one_in(2)) add_blanks();
      }
    }
  }

  void add_break() {
    do {
      if (dice_.one_in(3)) add_comment("# end;  \"remark\" #{" + std::to_string(out_.comments.size()) + "}.");
      out_.text += '\n';
    } while (dice_.one_in(4));
  }

  std::string_view source_;
  oracle::Dice& dice_;
  bool moves_lines_;
  Scrambled out_;
};

}  // namespace

std::string with_other_spaces(std::string_view source, oracle::Dice& dice) {
  return Scrambler(source, dice, false).run().text;
}

Scrambled with_other_lines(std::string_view source, oracle::Dice& dice) {
  return Scrambler(source, dice, true).run();
}

}  // namespace mote::editing::test
