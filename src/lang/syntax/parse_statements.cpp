#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

Operator assignment_operator(TokenKind kind) {
  switch (kind) {
    case TokenKind::PlusAssign: return Operator::Add;
    case TokenKind::MinusAssign: return Operator::Subtract;
    case TokenKind::StarAssign: return Operator::Multiply;
    case TokenKind::SlashAssign: return Operator::Divide;
    default: return Operator::None;
  }
}

bool is_foreign_else_if(std::string_view word) {
  return word == "elsif" || word == "elif" || word == "elseif";
}

// For `on WORD do`.
std::string_view hint_for_event(std::string_view word) {
  if (word.starts_with("arriv") || word == "hit" || word == "impact") return "write `once arrived do`";
  if (word == "tick" || word == "update") return "write `each do`";
  if (word == "birth" || word == "spawn" || word == "start")
    return "a block's plain statements run at its birth";
  return "the others are `each`, `when CONDITION` and `once CONDITION`, as in `once arrived do`";
}

}  // namespace

// Statements may share a line, as long as the next one plainly starts with a word.
void Parser::push_statement(Rule rule) {
  const size_t start = next_;
  const size_t mark = pushed_.size();
  const Syntax* statement = (this->*rule)();
  if (on_this_line() && !at(Name::End) && !at(Name::Else) && !at(Name::When) && !at(Name::Underscore)) {
    const bool is_malformed = !lost_ && (at(Name::Do) || statement->form == Form::Identifier);
    if (is_malformed && is_foreign_else_if(text_of(tokens_[start]))) {
      skip_foreign_else_if(tokens_[start]);
    } else if (statement->form == Form::Identifier && statement->name == Name::On && at_identifier() &&
               in_effect_) {
      fail({file_, statement->range.begin, peek().end},
           "the only trigger that starts with `on` is `on death`", hint_for_event(text_of(peek())));
    } else if (at(Name::Do) && statement->form == Form::Identifier) {
      fail(statement->range, join({"no block starts with `", names_[statement->name], "`"}),
           in_effect_ ? "an effect's blocks are `emitter`, `particle`, `each`, `when`, `once` and `on death`"
                      : "");
    } else if (statement->form == Form::Identifier) {
      expected("`=` or `(`");
    } else if (!at(TokenKind::Word) && !at(TokenKind::ModuleName)) {
      expected("the end of the statement");
    }
  }
  pushed_.resize(mark);
  pushed_.push_back(statement);
  if (lost_) recover(start);
}

// The arm that follows is read as more of the one before, so that the chain's `end` still closes it.
void Parser::skip_foreign_else_if(const Token& word) {
  diagnostics_.error(Code::Syntax, range_of(word), join({"there is no `", text_of(word), "`"}),
                     "write `else if`");
  while (on_this_line() && !at(TokenKind::EndOfFile) && !accept(Name::Do)) advance();
}

bool Parser::at_block_end() const {
  return at(TokenKind::EndOfFile) || at(Name::End) || at(Name::Else) || at_declaration();
}

void Parser::open_block() {
  if (!accept(Name::Do)) {
    // With `do` left out at the end of a line, the block below is most likely sound.
    const bool block_follows = !lost_ && !on_this_line();
    expected("`do`", at(TokenKind::Assign)      ? "to compare, write `==`"
                     : at(TokenKind::OpenBrace) ? "a block is `do ... end`"
                                                : "");
    if (block_follows) lost_ = false;
  }
  ++blocks_open_on_line_;
}

void Parser::close_block(const Token& opener) {
  if (at(Name::End)) {
    if (closed_out_of_line_ == nullptr && peek().indent < opener.indent) closed_out_of_line_ = &opener;
    advance();
    if (blocks_open_on_line_ > 0) --blocks_open_on_line_;
  } else if (at(Name::Else)) {
    fail(range_of(peek()), "this `else` belongs to no `if` or `when`");
  } else if (!lost_ && reported_unclosed_at_ != next_) {
    reported_unclosed_at_ = next_;
    const Token& culprit = closed_out_of_line_ != nullptr ? *closed_out_of_line_ : opener;
    diagnostics_.error(Code::UnclosedBlock, range_of(culprit),
                       join({"this `", text_of(culprit), "` has no `end`"}),
                       at_declaration() ? "close it before the next definition" : "close it with `end`");
  }
}

const Syntax* Parser::parse_statements() {
  const uint32_t begin = peek().begin;
  const size_t mark = pushed_.size();
  while (!at_block_end()) push_statement(&Parser::parse_statement);
  return finish(Form::Block, begin, mark);
}

const Syntax* Parser::parse_block(const Token& opener) {
  open_block();
  const Syntax* block = parse_statements();
  close_block(opener);
  return block;
}

const Syntax* Parser::parse_statement() { return parse_statement_with(&Parser::parse_values); }

// `values` reads an expression, or several if commas may join them here.
const Syntax* Parser::parse_statement_with(Rule values) {
  if (!at(TokenKind::Word)) return parse_assignment_or_expression(values);
  switch (peek().name) {
    case Name::While: return parse_headed_block(Form::While);
    case Name::For: return parse_for();
    case Name::Return: return parse_return(values);
    case Name::Break: return make(Form::Break, advance().begin);
    case Name::Continue: return make(Form::Continue, advance().begin);
    case Name::If: return parse_if();
    default: break;
  }
  const Syntax* statement = parse_effect_statement();
  return statement != nullptr ? statement : parse_assignment_or_expression(values);
}

const Syntax* Parser::parse_assignment_or_expression(Rule values) {
  const uint32_t begin = peek().begin;
  const Syntax* target = (this->*values)();
  std::optional<Lifetime> lifetime;
  const Syntax* type = parse_annotation(lifetime);
  if ((type != nullptr || lifetime) && !at(TokenKind::Assign)) return expected("`=` and a first value");
  if (!on_this_line() || !is_assignment(peek().kind)) return target;
  const Operator op = assignment_operator(advance().kind);
  Syntax* node =
      make(Form::Assign, begin, {target, target->form == Form::Tuple ? parse_values() : parse_expression()});
  node->op = op;
  node->type = type;
  node->lifetime = lifetime;
  return node;
}

const Syntax* Parser::parse_values() {
  const Syntax* first = parse_expression();
  if (!at(TokenKind::Comma)) return first;
  const size_t mark = pushed_.size();
  pushed_.push_back(first);
  while (accept(TokenKind::Comma)) pushed_.push_back(parse_expression());
  return finish(Form::Tuple, first->range.begin, mark);
}

const Syntax* Parser::parse_return(Rule values) {
  const uint32_t begin = advance().begin;
  if (!on_this_line() || at_block_end() || at(Name::When) || at(TokenKind::CloseBrace) ||
      at(TokenKind::Comma))
    return make(Form::Return, begin);
  return make(Form::Return, begin, {(this->*values)()});
}

// `while` or `once`, a condition and a block.
const Syntax* Parser::parse_headed_block(Form form) {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  return make(form, opener.begin, {parse_expression(), parse_block(opener)});
}

const Syntax* Parser::parse_for() {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  const Token& name = expect_identifier("a name for the loop's variable");
  if (!accept(Name::In)) return expected("`in`", "as in `for i in 0..10 do`");
  const Syntax* first = parse_expression();
  if (!accept(TokenKind::DotDot))
    return named(make(Form::ForEach, opener.begin, {first, parse_block(opener)}), name);
  return named(make(Form::ForRange, opener.begin, {first, parse_expression(), parse_block(opener)}), name);
}

// Also reads `when`, which has the same shape.
const Syntax* Parser::parse_if() {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  const size_t mark = pushed_.size();
  size_t else_ifs = 0;
  for (;; ++else_ifs) {
    pushed_.push_back(parse_expression());
    open_block();
    pushed_.push_back(parse_statements());
    if (!accept(Name::Else)) break;
    if (!on_this_line() || !accept(Name::If)) {
      pushed_.push_back(parse_statements());
      break;
    }
    if (blocks_open_on_line_ > 0) --blocks_open_on_line_;
  }
  close_block(opener);
  take_ends_of_nested_ifs(else_ifs);
  return finish(Form::If, opener.begin, mark);
}

// Each `else if` may have an `end` of its own on the chain's last line. An `end` there is taken unless the
// file has none to spare, or a block that opened on that line may need it.
void Parser::take_ends_of_nested_ifs(size_t else_ifs) {
  const bool all_chains_are_nested = spare_ends_ >= else_ifs_left_;
  else_ifs_left_ -= static_cast<int64_t>(else_ifs);
  const size_t kept = all_chains_are_nested ? 0 : blocks_open_on_line_;
  for (; else_ifs > 0 && spare_ends_ > 0; --else_ifs, --spare_ends_) {
    for (size_t ahead = 0; ahead <= kept; ++ahead) {
      if (!at(Name::End, ahead) || !on_this_line(ahead)) return;
    }
    advance();
  }
}

const Syntax* Parser::parse_case() {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  const size_t mark = pushed_.size();
  pushed_.push_back(parse_expression());
  open_block();
  while (at(Name::Else) || !at_block_end()) {
    if (!accept(Name::When) && !at(Name::Underscore)) expected("`when`, or `_` for all other values");
    pushed_.push_back(parse_unary());
    expect(TokenKind::Arrow, "`->`");
    pushed_.push_back(parse_arm_body(true));
  }
  close_block(opener);
  return finish(Form::Case, opener.begin, mark);
}

const Syntax* Parser::parse_match() {
  const Nested nested(*this, Lines::End);
  const uint32_t begin = advance().begin;
  const size_t mark = pushed_.size();
  brace_opens_arms_ = true;
  pushed_.push_back(parse_expression());
  brace_opens_arms_ = false;
  expect(TokenKind::OpenBrace, "`{`");
  while (!at(TokenKind::CloseBrace) && !at_block_end()) {
    pushed_.push_back(parse_unary());
    expect(TokenKind::FatArrow, "`=>`");
    pushed_.push_back(parse_arm_body(false));
    accept(TokenKind::Comma);
  }
  expect(TokenKind::CloseBrace, "`}`");
  return finish(Form::Case, begin, mark);
}

// A `do` block; or, in a `case`, the statements up to the next arm; or, in a `match`, one statement.
const Syntax* Parser::parse_arm_body(bool in_case) {
  if (at(Name::Do)) return parse_block(peek());
  const uint32_t begin = peek().begin;
  if (!in_case) return make(Form::Block, begin, {parse_statement_with(&Parser::parse_expression)});
  const auto at_next_arm = [&] {
    return at(Name::When) || (at(Name::Underscore) && at(TokenKind::Arrow, 1));
  };
  if (at_block_end() || at_next_arm()) return expected("a value or a statement");
  const size_t mark = pushed_.size();
  while (!at_block_end() && !at_next_arm()) push_statement(&Parser::parse_statement);
  return finish(Form::Block, begin, mark);
}

}  // namespace mote::lang
