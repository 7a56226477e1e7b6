#include "lang/syntax/parser.h"

#include <algorithm>

#include "lang/bounds.h"
#include "lang/syntax/nesting.h"

namespace mote::lang {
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
               Arena& arena, Diagnostics& diagnostics, Damage* damage)
    : file_(file),
      text_(diagnostics.file_text(file)),
      tokens_(tokens),
      limits_(limits),
      names_(names),
      arena_(arena),
      diagnostics_(diagnostics),
      damage_(damage),
      visible_(tokens.size()) {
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
  if (accept(kind)) return;
  const std::string_view closer = kind == TokenKind::CloseParen     ? ")"
                                  : kind == TokenKind::CloseBracket ? "]"
                                                                    : "";
  const bool line_ends = !closer.empty() && !on_this_line();
  expected(what, line_ends ? Hint().with_fix(after_last(), std::string(closer), join({"Add `", closer, "`"}))
                           : Hint());
}

const Token& Parser::expect_identifier(std::string_view what) {
  if (!at_identifier()) expected(what, at(TokenKind::Word) && on_this_line() ? "that word is reserved" : "");
  return advance();
}

Syntax* Parser::finish(Form form, uint32_t begin, size_t mark) {
  Syntax* node = arena_.make<Syntax>();
  node->form = form;
  node->range = {file_, begin, std::max(begin, after_last().end)};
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
