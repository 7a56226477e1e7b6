#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

// Whether the word before this token is used as a variable.
bool continues_variable(const Token& token) {
  return token.starts_line || is_assignment(token.kind) || token.kind == TokenKind::Dot ||
         token.kind == TokenKind::ColonColon || token.kind == TokenKind::Comma;
}

}  // namespace

// Null unless the word at hand opens a statement of an effect. Forms that could mean nothing else are read
// outside effects too, so that the checker can say where they belong.
const Syntax* Parser::parse_effect_statement() {
  const bool name_follows = at_identifier(1) && on_this_line(1) && !at(Name::With, 1);
  const bool is_keyword = in_effect_ && !continues_variable(peek(1));
  switch (peek().name) {
    case Name::Emitter:
      if (name_follows) return parse_plain_block(Form::Emitter, 2);
      [[fallthrough]];
    case Name::Particle:
    case Name::Each: {
      if (!at(Name::Do, 1) && !(in_effect_ && !on_this_line(1) && peek(1).indent > peek().indent))
        return nullptr;
      return parse_plain_block(at(Name::Each)       ? Form::Each
                               : at(Name::Particle) ? Form::Particle
                                                    : Form::Emitter,
                               1);
    }
    case Name::On: return at(Name::Death, 1) ? parse_plain_block(Form::OnDeath, 2) : nullptr;
    case Name::When: {
      const uint32_t begin = peek().begin;
      return make(Form::Each, begin, {make(Form::Block, begin, {parse_if()})});
    }
    case Name::Once: return is_keyword || name_follows ? parse_headed_block(Form::Once) : nullptr;
    case Name::Shared: return name_follows ? parse_shared() : nullptr;
    case Name::Start: return name_follows ? parse_start() : nullptr;
    case Name::Signal:
      return is_keyword || (at(TokenKind::Atom, 1) && on_this_line(1)) ? parse_signal() : nullptr;
    case Name::Die: {
      const bool alone = !on_this_line(1) || is_keyword || at(TokenKind::Comma, 1);
      return in_effect_ && alone ? make(Form::Die, advance().begin) : nullptr;
    }
    default: return nullptr;
  }
}

// One or two words and a block. The node is named by the second.
const Syntax* Parser::parse_plain_block(Form form, size_t words) {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  if (words == 1) return make(form, opener.begin, {parse_block(opener)});
  const Token& name = advance();
  return named(make(form, opener.begin, {parse_block(opener)}), name);
}

const Syntax* Parser::parse_shared() {
  const uint32_t begin = advance().begin;
  const Token& name = advance();
  const Syntax* type = accept(TokenKind::ColonColon) ? parse_type() : nullptr;
  expect(TokenKind::Assign, "`=` and a first value");
  Syntax* node = named(make(Form::Shared, begin, {parse_expression()}), name);
  node->type = type;
  return node;
}

const Syntax* Parser::parse_start() {
  const uint32_t begin = advance().begin;
  const size_t mark = pushed_.size();
  pushed_.push_back(parse_effect_call());
  while (at(Name::Then) && (on_this_line() || at_identifier(1))) {
    advance();
    pushed_.push_back(parse_effect_call());
  }
  return finish(Form::Start, begin, mark);
}

const Syntax* Parser::parse_signal() {
  const uint32_t begin = advance().begin;
  if (!at(TokenKind::Atom)) return expected("an atom", "as in `signal :impact`");
  const Token& name = advance();
  if (!accept(TokenKind::Comma)) return named(make(Form::Signal, begin), name);
  return named(make(Form::Signal, begin, {parse_expression()}), name);
}

const Syntax* Parser::parse_effect_call() {
  return parse_call(Form::Call, nullptr, expect_identifier("the name of an effect"));
}

}  // namespace mote::lang
