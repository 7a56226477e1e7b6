#include <algorithm>
#include <utility>

#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

std::string_view trim_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

// Removes the last line from `text`, which ends in a line break, and gives it.
std::string_view pop_line(std::string_view& text) {
  text.remove_suffix(text.ends_with("\r\n") ? 2 : 1);
  const size_t start = text.find_last_of("\r\n") + 1;
  const std::string_view line = text.substr(start);
  text = text.substr(0, start);
  return line;
}

std::optional<Lifetime> lifetime_called(Name name) {
  switch (name) {
    case Name::Frame: return Lifetime::Frame;
    case Name::Script: return Lifetime::Script;
    case Name::Persistent: return Lifetime::Persistent;
    default: return std::nullopt;
  }
}

}  // namespace

bool Parser::at_declaration() const {
  if (!at(TokenKind::Word)) return false;
  switch (peek().name) {
    case Name::Def:
    case Name::Defp:
    case Name::Defstruct:
    case Name::Enum:
    case Name::Extern:
    case Name::Import: return true;
    case Name::Effect: return at_identifier(1) && on_this_line(1) && !at(Name::With, 1);
    default: return false;
  }
}

const Syntax* Parser::parse_top_level() {
  closed_out_of_line_ = nullptr;
  if (next_ >= counted_to_) count_missing_ends();
  if (at(Name::End)) {
    // What stands between was most likely meant to be inside that definition.
    note_damage(std::exchange(after_definition_, next_), next_);
    return refuse_stray_end();
  }
  if (!at_declaration()) return parse_statement();
  const Syntax* declaration = parse_declaration();
  after_definition_ = next_;
  return declaration;
}

const Syntax* Parser::parse_declaration() {
  switch (peek().name) {
    case Name::Import: return parse_import();
    case Name::Extern: return parse_extern();
    case Name::Defstruct: return parse_struct();
    case Name::Enum: return parse_enum();
    case Name::Effect: return parse_effect();
    default: return parse_function();
  }
}

const Syntax* Parser::parse_import() {
  const uint32_t begin = advance().begin;
  if (!at(TokenKind::String)) return expected("a file's name in quotes", "as in `import \"std\"`");
  const std::string_view name = parse_string()->text;
  Syntax* node = make(Form::Import, begin);
  node->text = name;
  return node;
}

const Syntax* Parser::parse_function() {
  const Token& opener = advance();
  const Token& name = expect_identifier("the function's name");
  const size_t mark = pushed_.size();
  if (at(TokenKind::OpenParen)) push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_parameter);
  std::optional<Lifetime> ignored;
  const Syntax* result = accept(TokenKind::Arrow) ? parse_type() : parse_annotation(ignored);
  const Nested nested(*this, Lines::End);
  pushed_.push_back(parse_block(opener));
  Syntax* node = named(finish(Form::Function, opener.begin, mark), name);
  node->type = result;
  node->is_private = opener.name == Name::Defp;
  attach_description(*node);
  return node;
}

const Syntax* Parser::parse_extern() {
  const uint32_t begin = advance().begin;
  if (!accept(Name::Fn)) return expected("`fn`");
  const Token& name = expect_identifier("the function's name");
  if (!at(TokenKind::OpenParen)) return expected("`(`");
  const size_t mark = pushed_.size();
  push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_parameter);
  const Syntax* result = accept(TokenKind::Arrow) || accept(TokenKind::ColonColon) ? parse_type() : nullptr;
  std::string_view host_name = names_[name.name];
  if (accept(TokenKind::Assign))
    host_name =
        (at(TokenKind::String) ? parse_string() : expected("the host's name for it, in quotes"))->text;
  Syntax* node = named(finish(Form::Extern, begin, mark), name);
  node->type = result;
  node->text = host_name;
  return node;
}

const Syntax* Parser::parse_struct() {
  const Nested nested(*this, Lines::End);
  const Token& opener = advance();
  const Token& name = expect_identifier("the struct's name");
  const size_t mark = pushed_.size();
  const Token* outer = open_block(opener);
  while (at_identifier() && !at_block_end()) {
    pushed_.push_back(parse_parameter());
    accept(TokenKind::Comma);
  }
  if (!at_block_end()) expected("a field such as `x :: float`");
  close_block(opener, outer);
  return named(finish(Form::Struct, opener.begin, mark), name);
}

const Syntax* Parser::parse_enum() {
  const uint32_t begin = advance().begin;
  const Token& name = expect_identifier("the enum's name");
  if (!at(TokenKind::OpenBrace)) return expected("`{`", "as in `enum State { Idle, Dead }`");
  const size_t mark = pushed_.size();
  push_list(TokenKind::CloseBrace, "`,` or `}`", &Parser::parse_alternative);
  return named(finish(Form::Enum, begin, mark), name);
}

const Syntax* Parser::parse_alternative() {
  const Token& name = expect_identifier("the name of a variant");
  const size_t mark = pushed_.size();
  if (at(TokenKind::OpenParen)) push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_type);
  return named(finish(Form::Alternative, name.begin, mark), name);
}

const Syntax* Parser::parse_effect() {
  const Token& opener = advance();
  const Token& name = advance();
  const size_t mark = pushed_.size();
  const bool is_variant = accept(TokenKind::Assign);
  if (is_variant) {
    pushed_.push_back(parse_effect_call());
  } else {
    if (at(TokenKind::OpenParen)) push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_parameter);
    if (at(TokenKind::Assign))
      expected("`do`", "a variant has no parameters of its own; use `start` in a body to pass them on");
    const Nested nested(*this, Lines::End);
    in_effect_ = true;
    pushed_.push_back(parse_block(opener));
    in_effect_ = false;
  }
  Syntax* node = named(finish(is_variant ? Form::Variant : Form::Effect, opener.begin, mark), name);
  attach_description(*node);
  return node;
}

const Syntax* Parser::parse_parameter() {
  const Token& name = expect_identifier("a name");
  std::optional<Lifetime> lifetime;
  const Syntax* type = accept(TokenKind::Colon) ? parse_type() : parse_annotation(lifetime);
  const size_t mark = pushed_.size();
  if (accept(TokenKind::Assign)) pushed_.push_back(parse_expression());
  Syntax* node = named(finish(Form::Parameter, name.begin, mark), name);
  node->type = type;
  node->lifetime = lifetime;
  return node;
}

const Syntax* Parser::parse_type() {
  const uint32_t begin = peek().begin;
  if (at(TokenKind::OpenBracket)) {
    const Nested nested(*this, lines_);
    advance();
    expect(TokenKind::CloseBracket, "`]`, as in `[]float`");
    return make(Form::ArrayType, begin, {parse_type()});
  }
  if (at(TokenKind::OpenParen)) {
    const size_t mark = pushed_.size();
    push_list(TokenKind::CloseParen, "`,` or `)`", &Parser::parse_type);
    return finish(Form::TupleType, begin, mark);
  }
  const Token& name = expect_identifier("a type");
  return named(make(Form::NamedType, begin), name);
}

// `:: type`, `:: lifetime`, `:: lifetime type` or nothing. Gives the type, if there is one.
const Syntax* Parser::parse_annotation(std::optional<Lifetime>& lifetime) {
  if (!accept(TokenKind::ColonColon)) return nullptr;
  if (at(TokenKind::Word)) lifetime = lifetime_called(peek().name);
  if (!lifetime) return parse_type();
  advance();
  accept(TokenKind::ColonColon);
  return on_this_line() && (at_identifier() || at(TokenKind::OpenBracket)) ? parse_type() : nullptr;
}

// Joins the `##` lines right above the declaration into one line, and widens its range to cover them.
void Parser::attach_description(Syntax& declaration) {
  std::string_view above = text_.substr(0, declaration.range.begin);
  above = above.substr(0, above.find_last_not_of(" \t") + 1);
  std::vector<std::string_view> lines;
  while (above.ends_with('\n') || above.ends_with('\r')) {
    const std::string_view line = trim_blanks(pop_line(above));
    if (!line.starts_with("##")) break;
    lines.push_back(trim_blanks(line.substr(2)));
    declaration.range.begin = static_cast<uint32_t>(line.data() - text_.data());
  }
  std::string description;
  for (auto line = lines.rbegin(); line != lines.rend(); ++line)
    description.append(description.empty() || line->empty() ? "" : " ").append(*line);
  declaration.text = arena_.text(description);
}

}  // namespace mote::lang
