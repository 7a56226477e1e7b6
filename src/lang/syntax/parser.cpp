#include "lang/syntax/parser.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "lang/bounds.h"

namespace mote::lang {
namespace {

bool is_word(const Token& token, Name word) { return token.kind == TokenKind::Word && token.name == word; }

bool starts_else_if(std::span<const Token> tokens, size_t at) {
  return is_word(tokens[at], Name::Else) && is_word(tokens[at + 1], Name::If) && !tokens[at + 1].starts_line;
}

// How many more blocks are open after the token than before it, if `else if` continues a chain.
int blocks_opened_by(std::span<const Token> tokens, size_t at) {
  if (is_word(tokens[at], Name::Do)) return 1;
  return is_word(tokens[at], Name::End) || starts_else_if(tokens, at) ? -1 : 0;
}

int brackets_opened_by(const Token& token) {
  switch (token.kind) {
    case TokenKind::OpenParen:
    case TokenKind::OpenBracket:
    case TokenKind::OpenBrace: return 1;
    case TokenKind::CloseParen:
    case TokenKind::CloseBracket:
    case TokenKind::CloseBrace: return -1;
    default: return 0;
  }
}

bool is_keyword_in_capitals(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto is = [&](std::string_view keyword) { return lower == keyword; };
  constexpr std::array kOpeners{"def", "do",     "each", "effect",   "emitter", "for",
                                "if",  "import", "once", "particle", "when",    "while"};
  return lower != text && std::ranges::any_of(kOpeners, is);
}

}  // namespace

Parser::Nested::Nested(Parser& parser, Lines lines)
    : parser_(parser), outer_lines_(parser.lines_), outer_brace_opens_arms_(parser.brace_opens_arms_) {
  parser.lines_ = lines;
  parser.brace_opens_arms_ = false;
  if (++parser.nesting_ <= parser.limits_.nesting) return;
  parser.give_up(parser.range_of(parser.peek()),
                 join({"this is nested more than ", std::to_string(parser.limits_.nesting), " deep"}),
                 "move the inner part into a function or a variable");
}

Parser::Nested::~Nested() {
  --parser_.nesting_;
  parser_.lines_ = outer_lines_;
  parser_.brace_opens_arms_ = outer_brace_opens_arms_;
}

Parser::Parser(uint32_t file, std::span<const Token> tokens, const Limits& limits, const Names& names,
               Arena& arena, Diagnostics& diagnostics)
    : file_(file),
      text_(diagnostics.file_text(file)),
      tokens_(tokens),
      limits_(limits),
      names_(names),
      arena_(arena),
      diagnostics_(diagnostics) {
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    spare_ends_ -= blocks_opened_by(tokens, i);
    if (starts_else_if(tokens, i)) ++else_ifs_left_;
  }
}

Syntaxes Parser::parse_file() {
  while (!at(TokenKind::EndOfFile)) push_statement(&Parser::parse_top_level);
  return arena_.copy(pushed_);
}

const Token& Parser::advance() {
  const Token& token = peek();
  if (token.starts_line) blocks_open_on_line_ = 0;
  if (token.kind != TokenKind::EndOfFile) ++next_;
  return token;
}

bool Parser::accept(TokenKind kind) {
  if (!at(kind)) return false;
  advance();
  return true;
}

bool Parser::accept(Name word) { return at(word) && accept(TokenKind::Word); }

void Parser::expect(TokenKind kind, std::string_view what) {
  if (!accept(kind)) expected(what);
}

const Token& Parser::expect_identifier(std::string_view what) {
  if (!at_identifier()) expected(what, at(TokenKind::Word) && on_this_line() ? "that word is reserved" : "");
  return advance();
}

Syntax* Parser::finish(Form form, uint32_t begin, size_t mark) {
  Syntax* node = arena_.make<Syntax>();
  node->form = form;
  node->range = {file_, begin, std::max(begin, next_ == 0 ? 0 : tokens_[next_ - 1].end)};
  node->name_at = begin;
  node->children = arena_.copy(std::span(pushed_).subspan(mark));
  pushed_.resize(mark);
  uint32_t depth = 1;
  for (const Syntax* child : node->children) depth = std::max(depth, child->depth + 1U);
  node->depth = static_cast<uint16_t>(depth);
  if (depth > std::min<uint32_t>(most_tree_depth(limits_), UINT16_MAX - 1))
    give_up(node->range, "this chain of operations is too long", "keep its parts in variables");
  return node;
}

Syntax* Parser::make(Form form, uint32_t begin, std::initializer_list<const Syntax*> children) {
  const size_t mark = pushed_.size();
  for (const Syntax* child : children) pushed_.push_back(child);
  return finish(form, begin, mark);
}

Syntax* Parser::named(Syntax* node, const Token& name) {
  node->name = name.name;
  node->name_at = name.begin;
  return node;
}

const Syntax* Parser::expected(std::string_view what, std::string_view hint) {
  const Token& found = peek();
  const bool after_capitals = next_ > 0 && is_keyword_in_capitals(text_of(tokens_[next_ - 1]));
  if (after_capitals || is_keyword_in_capitals(text_of(found))) hint = "keywords are written in lower case";
  if (found.starts_line && next_ > 0) {
    const uint32_t end = tokens_[next_ - 1].end;
    return fail({file_, end, end}, join({"expected ", what, " after this"}), hint);
  }
  return fail(range_of(found), join({"expected ", what, ", but found `", text_of(found), "`"}), hint);
}

const Syntax* Parser::fail(Range range, std::string message, std::string_view hint) {
  if (!lost_ && !at(TokenKind::Invalid))
    diagnostics_.error(Code::Syntax, range, std::move(message), std::string(hint));
  lost_ = true;
  return make(Form::Missing, range.begin);
}

void Parser::give_up(Range range, std::string message, std::string_view hint) {
  if (!gave_up_) diagnostics_.error(Code::Limit, range, std::move(message), std::string(hint));
  lost_ = gave_up_ = true;
}

// Skips the rest of a faulty statement, with the blocks and brackets that it opened.
void Parser::recover(size_t statement_start) {
  if (gave_up_ || diagnostics_.full()) return;
  lost_ = false;
  const size_t fault = std::max(next_, statement_start + 1);
  int blocks = 0;
  int brackets = 0;
  for (next_ = statement_start; !at(TokenKind::EndOfFile); ++next_) {
    if (next_ >= fault) {
      const bool in_brackets =
          brackets > 0 && (peek().indent > tokens_[statement_start].indent || brackets_opened_by(peek()) < 0);
      const bool closes_outer = nesting_ > 0 && (at(Name::End) || at(Name::Else));
      if (blocks <= 0 && (closes_outer || (peek().starts_line && !in_brackets))) return;
      if (peek().starts_line && at_declaration()) return;
    }
    blocks += blocks_opened_by(tokens_, next_);
    brackets += brackets_opened_by(peek());
  }
}

// Takes an opening bracket, items between commas, and `close`.
void Parser::push_list(TokenKind close, std::string_view what, Rule item) {
  const Nested nested(*this, Lines::Continue);
  advance();
  while (!at(close) && !at(TokenKind::EndOfFile)) {
    pushed_.push_back((this->*item)());
    const bool line_separates = close == TokenKind::CloseBrace && !on_this_line() && at_identifier();
    if (!accept(TokenKind::Comma) && !line_separates) break;
  }
  expect(close, what);
}

}  // namespace mote::lang
