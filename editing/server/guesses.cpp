#include "editing/server/guesses.h"

namespace mote::editing::lsp {
namespace {

using lang::SymbolKind;
using lang::TokenKind;

constexpr int kLongestChain = 32;

const lang::Symbol* type_called(const Program& program, std::string_view name) {
  const std::vector<lang::Symbol>& all = program.analysis().symbols;
  const auto found = std::find_if(all.rbegin(), all.rend(), [&](const lang::Symbol& symbol) {
    return symbol.name == name && (symbol.kind == SymbolKind::Struct || symbol.kind == SymbolKind::Enum ||
                                   symbol.kind == SymbolKind::Type);
  });
  return found != all.rend() ? &*found : nullptr;
}

std::string type_of_symbol(const lang::Symbol* symbol) {
  if (symbol == nullptr) return {};
  return symbol->kind == SymbolKind::Struct || symbol->kind == SymbolKind::Enum ? symbol->name : symbol->type;
}

std::string type_of_chain(Program& program, int last, int links_left) {
  if (links_left == 0) return {};
  const Tokens& tokens = program.tokens();
  const auto type_at = [&](int index) { return type_of_chain(program, index, links_left - 1); };
  if (closes_bracket(tokens[last].kind)) {
    const int open =
        last_outside_brackets(tokens, 0, last - 1, [&](int at) { return opens_bracket(tokens[at].kind); });
    if (tokens.is(last, TokenKind::CloseBracket)) {
      const std::string list = type_at(open - 1);
      return list.starts_with("[]") ? list.substr(2) : std::string();
    }
    if (tokens.is(open - 1, lang::Name::With)) return type_at(open - 2);
    return type_at(tokens.is_name(open - 1) && tokens[open - 1].end + 1 >= tokens[open].begin &&
                           !tokens.is(open - 1, lang::Name::Match)
                       ? open - 1
                       : last - 1);
  }
  if (const lang::Symbol* symbol = symbol_named_by(program, last)) return type_of_symbol(symbol);
  if (!tokens.is(last - 1, TokenKind::Dot)) return {};
  if (const lang::Symbol* whole = type_called(program, type_at(last - 2))) {
    for (const lang::SymbolId part : whole->parts) {
      if (program.symbol(part).name == tokens.text_of(last)) return program.symbol(part).type;
    }
  }
  return {};
}

}  // namespace

const lang::Symbol* symbol_named_by(Program& program, int token) {
  const Tokens& tokens = program.tokens();
  const lang::Analysis& analysis = program.analysis();
  if (!tokens.is_name(token) && !tokens.is(token, TokenKind::ModuleName)) return nullptr;
  const uint32_t end = tokens[token].end;
  if (const lang::Occurrence* found = analysis.occurrence_at(end)) return &program.symbol(found->symbol);
  const bool is_member = tokens.is(token - 1, TokenKind::Dot);
  for (const lang::SymbolId id : is_member ? analysis.members_at(end) : analysis.visible_at(end)) {
    const std::string_view name = program.symbol(id).name;
    if (name.substr(name.rfind('.') + 1) == tokens.text_of(token)) return &program.symbol(id);
  }
  return nullptr;
}

std::string type_of_value(Program& program, int last) { return type_of_chain(program, last, kLongestChain); }

std::vector<lang::SymbolId> members_of_type(const Program& program, const std::string& type) {
  const lang::Symbol* found = type_called(program, type);
  return found != nullptr && found->kind != SymbolKind::Enum ? found->parts : std::vector<lang::SymbolId>();
}

}  // namespace mote::editing::lsp
