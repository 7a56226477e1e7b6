#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

enum Strength : int { kNoOperator, kOr, kAnd, kNot, kComparison, kPipe, kSum, kProduct };

struct Infix {
  int strength = kNoOperator;
  Operator op = Operator::None;
};

Infix infix_of(const Token& token) {
  switch (token.kind) {
    case TokenKind::Star: return {kProduct, Operator::Multiply};
    case TokenKind::Slash: return {kProduct, Operator::Divide};
    case TokenKind::Percent: return {kProduct, Operator::Remainder};
    case TokenKind::Plus: return {kSum, Operator::Add};
    case TokenKind::Minus: return {kSum, Operator::Subtract};
    case TokenKind::Pipe: return {kPipe};
    case TokenKind::Equal: return {kComparison, Operator::Equal};
    case TokenKind::NotEqual: return {kComparison, Operator::NotEqual};
    case TokenKind::Less: return {kComparison, Operator::Less};
    case TokenKind::LessEqual: return {kComparison, Operator::LessEqual};
    case TokenKind::Greater: return {kComparison, Operator::Greater};
    case TokenKind::GreaterEqual: return {kComparison, Operator::GreaterEqual};
    case TokenKind::Word:
      if (token.name == Name::And) return {kAnd, Operator::And};
      return token.name == Name::Or ? Infix{kOr, Operator::Or} : Infix{};
    default: return {};
  }
}

}  // namespace

const Syntax* Parser::parse_expression() { return parse_binary(kOr); }

const Syntax* Parser::parse_binary(int weakest) {
  const uint32_t begin = peek().begin;
  const Syntax* left = parse_unary();
  for (Infix infix = infix_of(peek()); infix.strength >= weakest; infix = infix_of(peek())) {
    if (infix.strength == kPipe) {
      left = parse_pipe(left);
      continue;
    }
    const bool starts_next_arm =
        at(TokenKind::Minus) && at(TokenKind::Number, 1) && at(TokenKind::FatArrow, 2);
    if ((!on_this_line() && lines_ == Lines::End) || starts_next_arm) break;
    advance();
    Syntax* node = make(Form::Binary, begin, {left, parse_binary(infix.strength + 1)});
    node->op = infix.op;
    left = node;
  }
  return left;
}

const Syntax* Parser::parse_pipe(const Syntax* value) {
  advance();
  return parse_postfix(parse_call(Form::Call, value, expect_identifier("a function to pass the value to")));
}

const Syntax* Parser::parse_unary() {
  const bool is_not = at(Name::Not);
  if (!is_not && !at(TokenKind::Minus)) return parse_postfix(parse_primary());
  if (!is_not && at(TokenKind::Number, 1) && !at(TokenKind::Dot, 2)) return parse_number();
  const bool brace_opens_arms = brace_opens_arms_;
  const Nested nested(*this, lines_);
  brace_opens_arms_ = brace_opens_arms;
  const uint32_t begin = advance().begin;
  Syntax* node = make(Form::Unary, begin, {is_not ? parse_binary(kNot) : parse_unary()});
  node->op = is_not ? Operator::Not : Operator::Negate;
  return node;
}

const Syntax* Parser::parse_postfix(const Syntax* value) {
  const uint32_t begin = value->range.begin;
  while (on_this_line() || lines_ == Lines::Continue) {
    if (at(TokenKind::Dot)) {
      value = parse_member(value);
    } else if (at(TokenKind::OpenBracket) && on_this_line()) {
      const Nested nested(*this, Lines::Continue);
      advance();
      const Syntax* index = parse_expression();
      expect(TokenKind::CloseBracket, "`]`");
      value = make(Form::Index, begin, {value, index});
    } else if (at(Name::With) && at(TokenKind::OpenBrace, 1)) {
      advance();
      const size_t mark = pushed_.size();
      pushed_.push_back(value);
      push_list(TokenKind::CloseBrace, "`,` or `}`", &Parser::parse_labelled);
      value = finish(Form::With, begin, mark);
    } else {
      break;
    }
  }
  return value;
}

const Syntax* Parser::parse_member(const Syntax* value) {
  advance();
  if (!at_identifier() || (!on_this_line() && value->form == Form::Int)) {
    expected(
        "a name",
        value->form == Form::Int
            ? Hint("a float has digits after its point, as in `1.0`").with_fix(after_last(), "0", "Add a `0`")
            : Hint());
    return named(make(Form::Member, value->range.begin, {value}), stop_);
  }
  const Token& name = advance();
  if (at(TokenKind::OpenParen) && on_this_line()) return parse_call(Form::MethodCall, value, name);
  return named(make(Form::Member, value->range.begin, {value}), name);
}

const Syntax* Parser::parse_primary() {
  const Token& token = peek();
  switch (token.kind) {
    case TokenKind::Word: return parse_word();
    case TokenKind::Number: return parse_number();
    case TokenKind::String:
    case TokenKind::StringHead: return parse_string();
    case TokenKind::Atom: return named(make(Form::Atom, advance().begin), token);
    case TokenKind::ModuleName: return named(make(Form::ModuleName, advance().begin), token);
    case TokenKind::OpenParen: {
      const Nested nested(*this, Lines::Continue);
      advance();
      Syntax inner = *parse_values();
      expect(TokenKind::CloseParen, "`)`");
      inner.range = {file_, token.begin, tokens_[std::max<size_t>(next_, 1) - 1].end};
      return arena_.make(inner);
    }
    case TokenKind::OpenBracket: {
      const size_t mark = pushed_.size();
      push_list(TokenKind::CloseBracket, "`,` or `]`", &Parser::parse_expression);
      return finish(Form::List, token.begin, mark);
    }
    case TokenKind::Dot:
      return fail(range_of(token), "a value cannot start with `.`",
                  at(TokenKind::Number, 1) ? Hint("a float looks like `0.5`").with_fix(range_of(token), "0.")
                                           : Hint("a float looks like `0.5`"));
    case TokenKind::Slash:
      return fail(range_of(token), "a value cannot start with `/`", "a comment starts with `#`");
    case TokenKind::EndOfFile: return expected("a value");
    default: return fail(range_of(token), join({"expected a value, but found `", text_of(token), "`"}));
  }
}

const Syntax* Parser::parse_word() {
  const Token& word = peek();
  if (word.name == Name::If) return parse_if();
  if (word.name == Name::Case) return parse_case();
  if (word.name == Name::True || word.name == Name::False) {
    Syntax* node = make(Form::Bool, advance().begin);
    node->integer = word.name == Name::True ? 1 : 0;
    return node;
  }
  const bool opens_trigger = word.name == Name::On && at(Name::Death, 1) && at(Name::Do, 2);
  if (is_reserved(word.name) || opens_trigger) return expected("a value");
  if (word.name == Name::Match && on_this_line(1)) {
    const Token& next = peek(1);
    const bool is_value = next.kind > TokenKind::Word && next.kind <= TokenKind::StringHead;
    const bool is_spaced_bracket = next.kind == TokenKind::OpenParen && next.begin > word.end;
    if (is_value || is_spaced_bracket || at_identifier(1) || at(Name::True, 1) || at(Name::False, 1))
      return parse_match();
  }
  advance();
  if (on_this_line() && at(TokenKind::OpenParen)) return parse_call(Form::Call, nullptr, word);
  if (on_this_line() && at(TokenKind::OpenBrace) && !brace_opens_arms_) {
    const size_t mark = pushed_.size();
    push_list(TokenKind::CloseBrace, "`,` or `}`", &Parser::parse_labelled);
    return named(finish(Form::StructLiteral, word.begin, mark), word);
  }
  return named(make(Form::Identifier, word.begin), word);
}

// The name is already taken. The brackets may be left out.
const Syntax* Parser::parse_call(Form form, const Syntax* first_argument, const Token& name) {
  const size_t mark = pushed_.size();
  if (first_argument != nullptr) pushed_.push_back(first_argument);
  if (at(TokenKind::OpenParen) && on_this_line())
    push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_argument);
  return named(finish(form, first_argument != nullptr ? first_argument->range.begin : name.begin, mark),
               name);
}

const Syntax* Parser::parse_argument() {
  const bool labelled = at_identifier() && (at(TokenKind::Colon, 1) || at(TokenKind::Assign, 1));
  return labelled ? parse_labelled() : parse_expression();
}

const Syntax* Parser::parse_labelled() {
  const Token& name = expect_identifier("a name");
  if (!accept(TokenKind::Colon)) {
    Hint hint = join({"write `", names_[name.name], ": value`"});
    if (at(TokenKind::Assign)) {
      // With no space, the `:` would join that of an atom.
      const bool is_tight = peek(1).begin == peek().end;
      hint = std::move(hint).with_fix({file_, name.end, peek().end}, is_tight ? ": " : ":", "Write `:`");
    }
    expected("`:`", std::move(hint));
  }
  return named(make(Form::Labelled, name.begin, {parse_expression()}), name);
}

}  // namespace mote::lang
