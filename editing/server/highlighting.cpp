#include "editing/server/highlighting.h"

#include <algorithm>

#include "editing/server/keywords.h"

namespace mote::editing::lsp {
namespace {

consteval uint32_t token_type(std::string_view name) {
  uint32_t index = 0;
  while (kTokenTypes.at(index) != name) ++index;
  return index;
}

consteval uint32_t token_modifier(std::string_view name) {
  uint32_t index = 0;
  while (kTokenModifiers.at(index) != name) ++index;
  return 1U << index;
}

struct Highlight {
  uint32_t begin;
  uint32_t end;
  uint32_t type;
  uint32_t modifiers = 0;
};

uint32_t token_type_of(lang::SymbolKind kind) {
  using enum lang::SymbolKind;
  switch (kind) {
    case Effect: return token_type("class");
    case Function: return token_type("function");
    case Struct: return token_type("struct");
    case Enum: return token_type("enum");
    case Variant:
    case Atom: return token_type("enumMember");
    case Type: return token_type("type");
    case Parameter: return token_type("parameter");
    case Member:
    case Field:
    case Group: return token_type("property");
    case Prefix:
    case Emitter: return token_type("namespace");
    default: return token_type("variable");
  }
}

uint32_t token_modifiers_of(const lang::Symbol& symbol, lang::Role role) {
  uint32_t modifiers = 0;
  if (role == lang::Role::Definition) modifiers |= token_modifier("declaration");
  if (role == lang::Role::Write) modifiers |= token_modifier("modification");
  if (symbol.origin != lang::Origin::User) modifiers |= token_modifier("defaultLibrary");
  if (symbol.kind == lang::SymbolKind::Constant ||
      (symbol.field && row(*symbol.field).access == lang::Access::Read))
    modifiers |= token_modifier("readonly");
  return modifiers;
}

std::optional<Highlight> highlight_of(Program& program, int index) {
  using enum lang::TokenKind;
  const Tokens& tokens = program.tokens();
  const lang::Token& token = tokens[index];
  const auto as = [&](uint32_t type, uint32_t modifiers = 0) {
    return Highlight{token.begin, token.end, type, modifiers};
  };
  if (token.kind == Number) return as(token_type("number"));
  if (token.kind == Atom) return as(token_type("enumMember"));
  if (token.kind >= String && token.kind <= StringTail) return as(token_type("string"));
  if (token.kind == Invalid && tokens.text_of(index).starts_with('"')) return as(token_type("string"));
  if (token.kind != Word && token.kind != ModuleName) return std::nullopt;
  const lang::Occurrence* occurrence = program.analysis().occurrence_at(token.begin + 1);
  if (occurrence != nullptr && occurrence->range.begin == token.begin) {
    const lang::Symbol& symbol = program.symbol(occurrence->symbol);
    return as(token_type_of(symbol.kind), token_modifiers_of(symbol, occurrence->role));
  }
  if (keyword_with(tokens.text_of(index)) != nullptr && !tokens.is(index - 1, Dot))
    return as(token_type("keyword"));
  return std::nullopt;
}

}  // namespace

std::vector<uint32_t> semantic_tokens(Program& program, uint32_t begin, uint32_t end) {
  const Tokens& tokens = program.tokens();
  std::vector<Highlight> highlights;
  for (int index = std::max(tokens.last_before(begin), 0); index < tokens.size() && tokens[index].begin < end;
       ++index) {
    if (const std::optional<Highlight> highlight = highlight_of(program, index))
      highlights.push_back(*highlight);
  }
  for (const Comment& comment : tokens.comments()) {
    const bool describes = program.source().substr(comment.begin).starts_with("##");
    highlights.push_back(
        {comment.begin, comment.end, token_type("comment"), describes ? token_modifier("documentation") : 0});
  }
  std::ranges::sort(highlights, {}, &Highlight::begin);

  std::vector<uint32_t> numbers;
  Position last;
  for (const Highlight& highlight : highlights) {
    if (highlight.end <= begin || highlight.begin >= end) continue;
    const auto [from, to] = program.text().span_of(highlight.begin, highlight.end);
    numbers.insert(numbers.end(),
                   {from.line - last.line, from.character - (from.line == last.line ? last.character : 0),
                    to.character - from.character, highlight.type, highlight.modifiers});
    last = from;
  }
  return numbers;
}

}  // namespace mote::editing::lsp
