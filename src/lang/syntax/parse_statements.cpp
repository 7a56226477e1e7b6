#include <array>
#include <utility>

#include "base/suggest.h"
#include "lang/syntax/nesting.h"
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
Hint hint_for_event(std::string_view word, Range heading) {
  if (word.starts_with("arriv") || word == "hit" || word == "impact")
    return Hint("write `once arrived do`").with_fix(heading, "once arrived");
  if (word == "tick" || word == "update") return Hint("write `each do`").with_fix(heading, "each");
  if (word == "birth" || word == "spawn" || word == "start")
    return "a block's plain statements run at its birth";
  return "the others are `each`, `when CONDITION` and `once CONDITION`, as in `once arrived do`";
}

// For `WORD do` in an effect.
Hint hint_for_opener(std::string_view word, Range range) {
  Hint hint = "an effect's blocks are `emitter`, `particle`, `each`, `when`, `once` and `on death`";
  const std::string_view meant = nearest_name(word, std::array{"emitter", "particle", "each"});
  return meant.empty() ? hint : std::move(hint).with_fix(range, std::string(meant));
}

}  // namespace

void Parser::push_statement(Rule rule) {
  const size_t start = next_;
  const size_t mark = pushed_.size();
  const size_t errors_before = diagnostics_.error_count();
  const Syntax* statement = parse_whole_statement(rule);
  const size_t line =
      lost_ && !gave_up_ && diagnostics_.error_count() == errors_before ? overrun_line(start) : 0;
  if (line != 0) {
    std::optional<Fault> first_fault = std::exchange(fault_, std::nullopt);
    resume_at(start);
    visible_ = line;
    stop_.begin = stop_.end = tokens_[line - 1].end;
    reads_one_line_ = true;
    statement = parse_whole_statement(rule);
    reads_one_line_ = false;
    if (!lost_) {
      // The line is whole by itself, so the fault is in the next one.
      fault_ = std::move(first_fault);
      next_ = line + 1;
      lose_way();
    }
  }
  pushed_.resize(mark);
  pushed_.push_back(statement);
  if (lost_) recover(start);
}

// Statements may share a line, as long as the next one plainly starts with a word.
const Syntax* Parser::parse_whole_statement(Rule rule) {
  const size_t start = next_;
  const Syntax* statement = (this->*rule)();
  if (!on_this_line() || at(Name::End) || at(Name::Else) || at(Name::When) || at(Name::Underscore))
    return statement;
  const bool is_name = statement->form == Form::Identifier;
  if ((at(Name::Do) || is_name) && is_foreign_else_if(text_of(tokens_[start]))) {
    skip_foreign_else_if(start);
  } else if (is_name && statement->name == Name::On && at_identifier() && in_effect_) {
    const Range heading{file_, statement->range.begin, peek().end};
    fail(heading, "the only trigger that starts with `on` is `on death`",
         hint_for_event(text_of(peek()), heading));
  } else if (is_name && at(Name::Do)) {
    fail(statement->range, join({"no block starts with `", names_[statement->name], "`"}),
         in_effect_ ? hint_for_opener(names_[statement->name], statement->range) : Hint());
  } else if (is_name) {
    expected("`=` or `(`");
  } else if ((!at(TokenKind::Word) && !at(TokenKind::ModuleName)) || at(Name::Do)) {
    expected("the end of the statement");
  }
  return statement;
}

// The arm that follows is read as more of the one before, so that the chain's `end` still closes it.
void Parser::skip_foreign_else_if(size_t word) {
  const Range range = range_of(tokens_[word]);
  diagnostics_.error(Code::Syntax, range, join({"there is no `", text_of(tokens_[word]), "`"}),
                     Hint("write `else if`").with_fix(range, "else if"));
  while (on_this_line() && !accept(Name::Do)) advance();
  if (is_word(tokens_[next_ - 1], Name::Do)) --missing_ends_;
  note_damage(word, next_);
}

bool Parser::at_block_end() const {
  return at(TokenKind::EndOfFile) || at(Name::End) || at(Name::Else) || at_declaration() ||
         (missing_ends_ > 0 && opener_ != nullptr && has_left(*opener_) &&
          !is_foreign_else_if(text_of(peek())));
}

const Token* Parser::open_block(const Token& opener) {
  if (!accept(Name::Do)) {
    expected("`do`", at(TokenKind::Assign) ? Hint("to compare, write `==`").with_fix(range_of(peek()), "==")
                     : at(TokenKind::OpenBrace) ? Hint("a block is `do ... end`")
                     : on_this_line()           ? Hint()
                                                : Hint().with_fix(after_last(), " do", "Add `do`"));
    find_body(opener);
  }
  ++blocks_open_on_line_;
  return std::exchange(opener_, &opener);
}

void Parser::close_block(const Token& opener, const Token* outer) {
  opener_ = outer;
  if (missing_ends_ > 0 && has_left(opener)) return report_unclosed(opener);
  if (at(Name::End)) {
    if (closed_out_of_line_ == nullptr && peek().indent < opener.indent) closed_out_of_line_ = &opener;
    advance();
    if (blocks_open_on_line_ > 0) --blocks_open_on_line_;
  } else if (at(Name::Else)) {
    fail(range_of(peek()), "this `else` belongs to no `if` or `when`");
  } else if (!lost_) {
    report_unclosed(opener);
  }
}

const Syntax* Parser::parse_statements() {
  const uint32_t begin = peek().begin;
  const size_t mark = pushed_.size();
  do {
    while (!at_block_end()) push_statement(&Parser::parse_statement);
  } while (skip_stray_end());
  return finish(Form::Block, begin, mark);
}

const Syntax* Parser::parse_block(const Token& opener) {
  const Token* outer = open_block(opener);
  const Syntax* block = parse_statements();
  close_block(opener, outer);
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
  const Token* outer = opener_;
  size_t else_ifs = 0;
  for (;; ++else_ifs) {
    const Token& heading = tokens_[next_ - 1];
    pushed_.push_back(parse_expression());
    open_block(heading);
    opener_ = &opener;
    pushed_.push_back(parse_statements());
    if ((missing_ends_ > 0 && has_left(opener)) || !accept(Name::Else)) break;
    if (!on_this_line() || !accept(Name::If)) {
      pushed_.push_back(parse_statements());
      break;
    }
    if (blocks_open_on_line_ > 0) --blocks_open_on_line_;
  }
  close_block(opener, outer);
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
  const Token* outer = open_block(opener);
  while (at(Name::Else) || !at_block_end()) {
    if (!accept(Name::When) && !at(Name::Underscore)) expected("`when`, or `_` for all other values");
    pushed_.push_back(parse_unary());
    expect(TokenKind::Arrow, "`->`");
    pushed_.push_back(parse_arm_body(true));
  }
  close_block(opener, outer);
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
