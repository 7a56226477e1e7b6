#include "editing/server/cursor.h"

#include <algorithm>

#include "editing/server/guesses.h"

namespace mote::editing::lsp {
namespace {

using lang::Name;
using lang::TokenKind;

// Whether a line that ends with this token goes on.
bool leaves_line_open(const Tokens& tokens, int index) {
  return opens_bracket(tokens[index].kind) || tokens[index].kind >= TokenKind::Comma ||
         tokens.is(index, Name::And) || tokens.is(index, Name::Or);
}

bool ends_value(const Tokens& tokens, int index) {
  switch (tokens[index].kind) {
    case TokenKind::Word:
      return tokens.is_name(index) || tokens.is(index, Name::True) || tokens.is(index, Name::False) ||
             tokens.is(index, Name::End);
    case TokenKind::ModuleName:
    case TokenKind::Atom:
    case TokenKind::Number:
    case TokenKind::String:
    case TokenKind::StringTail: return true;
    default: return closes_bracket(tokens[index].kind);
  }
}

bool opens_arm(const Tokens& tokens, int index) {
  return tokens.is(index, Name::Do) || tokens.is(index, Name::Else);
}

int start_of_statement(const Tokens& tokens, int index) {
  while (index > 0 && (!tokens[index].starts_line || leaves_line_open(tokens, index - 1) ||
                       closes_bracket(tokens[index].kind) || tokens.is(index, TokenKind::Pipe)))
    --index;
  return index;
}

// `last` ends what is assigned or compared, or the type that it is declared with.
Expected expected_by_target(Program& program, int last) {
  const Tokens& tokens = program.tokens();
  if (tokens.is(last - 1, TokenKind::ColonColon) || tokens.is(last - 1, TokenKind::CloseBracket))
    return {std::string(tokens.text_of(last))};
  const lang::Symbol* target = symbol_named_by(program, last);
  return target != nullptr ? Expected{target->type, target->field} : Expected{type_of_value(program, last)};
}

int start_of_line(const Tokens& tokens, int index) {
  while (index > 0 && !tokens[index].starts_line) --index;
  return index;
}

// Whether the tokens from `first` to `last` open more blocks than they end.
bool leaves_block_open(const Tokens& tokens, int first, int last) {
  int blocks = 0;
  for (int at = first; at <= last; ++at) {
    const bool goes_on = tokens.is(at, Name::If) && tokens.is(at - 1, Name::Else) && !tokens[at].starts_line;
    if (tokens.is(at, Name::Do)) ++blocks;
    if (tokens.is(at, Name::End) || goes_on) --blocks;
  }
  return blocks > 0;
}

// The last token of what a `when` is matched against: the `case` is on its line, or above the arms before it.
std::optional<int> subject_of_case(const Tokens& tokens, int when) {
  const auto case_on_line = [&](int at) {
    while (!tokens[at].starts_line && !tokens.is(at, Name::Case)) --at;
    return at;
  };
  int at = case_on_line(when);
  // The arms may stand level with their `case`, as may a trigger that follows its `end`.
  while (tokens[when].starts_line) {
    if (at <= 0) return std::nullopt;
    const int last = at - 1;
    at = start_of_line(tokens, last);
    if (tokens[at].indent > tokens[when].indent) continue;
    const bool is_level = tokens[at].indent == tokens[when].indent;
    if (is_level && !tokens.is(case_on_line(last), Name::Case)) continue;
    at = case_on_line(last);
    if (is_level && !leaves_block_open(tokens, at, when - 1)) return std::nullopt;
    break;
  }
  if (!tokens.is(at, Name::Case)) return std::nullopt;
  while (at < when && !tokens.is(at + 1, Name::Do)) ++at;
  return at;
}

// The same for what follows this token, if that is where an arm of a `match` in these braces begins.
std::optional<int> subject_of_match(const Tokens& tokens, int brace, int previous) {
  const int word = last_outside_brackets(tokens, start_of_statement(tokens, brace), brace - 1, [&](int at) {
    return tokens.is(at, Name::Match) || tokens.is(at, TokenKind::CloseBrace) ||
           opens_bracket(tokens[at].kind);
  });
  if (!tokens.is(word, Name::Match) || leaves_block_open(tokens, brace, previous)) return std::nullopt;
  return brace - 1;
}

// For the value after `with { NAME:`, where `last` is its last token so far.
Expected expected_by_with(Program& program, int brace, int last) {
  const Tokens& tokens = program.tokens();
  const int label = last_outside_brackets(tokens, brace + 1, last, [&](int at) {
    return tokens.is_name(at) && tokens.is(at + 1, TokenKind::Colon) &&
           tokens[at].end == tokens[at + 1].begin;
  });
  for (const lang::SymbolId member : members_of_type(program, type_of_value(program, brace - 2))) {
    if (program.symbol(member).name == tokens.text_of(label)) return {program.symbol(member).type};
  }
  return {};
}

Expected expected_by_call(const Program& program, uint32_t offset) {
  const std::optional<lang::CallPlace> call = program.analysis().call_at(offset);
  if (!call) return {};
  for (const lang::SymbolId label : call->labels) {
    if (program.symbol(label).name == call->label) return {program.symbol(label).type};
  }
  const lang::Symbol& callee = program.symbol(call->callees[call->chosen]);
  if (!call->labels.empty() || call->argument >= callee.arguments.size()) return {};
  const std::string& spelled = callee.arguments[call->argument];
  Expected expected{spelled.substr(spelled.find_last_of(": ") + 1)};
  if (callee.origin == lang::Origin::BuiltIn)
    expected.parameter = spelled.substr(0, spelled.find_first_of(": "));
  return expected;
}

void find_site(const Program& program, Cursor& cursor) {
  using lang::BlockKind;
  cursor.block = program.analysis().block_at(cursor.begin);
  // A block's own first word is typed in the block around it.
  if (cursor.block != nullptr && cursor.block->range.begin == cursor.begin)
    cursor.block = program.parent_of(*cursor.block);
  for (const lang::Block* block = cursor.block; block != nullptr && !cursor.scope;
       block = program.parent_of(*block)) {
    const auto settle = [&](Site site, std::optional<lang::ScopeKind> scope = {}) {
      if (cursor.site == kInFile) cursor.site = site;
      cursor.scope = scope;
    };
    switch (block->kind) {
      case BlockKind::Function: settle(kInFunction); break;
      case BlockKind::Struct:
      case BlockKind::Enum: settle(kInStruct); break;
      case BlockKind::Effect: settle(kInEffect, lang::ScopeKind::Effect); break;
      case BlockKind::Emitter: settle(kInEmitter, lang::ScopeKind::Emitter); break;
      case BlockKind::Particle: settle(kInParticle, lang::ScopeKind::Particle); break;
      case BlockKind::Trigger: settle(kInTrigger); break;
      case BlockKind::Loop: cursor.in_loop = true; break;
      case BlockKind::Branch: break;
    }
  }
}

class CursorReader {
 public:
  CursorReader(Program& program, uint32_t offset) : program_(program), tokens_(program.tokens()) {
    cursor_.begin = cursor_.end = cursor_.offset = offset;
  }

  Cursor read() {
    if (tokens_.in_comment(cursor_.offset)) return cursor_;
    const std::optional<Wanted> by_word = read_word();
    if (by_word == Wanted::Nothing || by_word == Wanted::Import) {
      cursor_.wanted = *by_word;
      return cursor_;
    }
    find_site(program_, cursor_);
    const int previous = cursor_.previous;
    const std::string_view gap = program_.source().substr(0, cursor_.begin).substr(tokens_[previous].end);
    starts_statement_ = previous < 0 || (gap.find_first_of("\n;") != std::string_view::npos &&
                                         !leaves_line_open(tokens_, previous));
    if (!starts_statement_) {
      cursor_.statement = start_of_statement(tokens_, previous);
      cursor_.bracket = last_in_statement([&](int at) { return opens_bracket(tokens_[at].kind); });
    }
    const int brace = brace_around_item();
    if (const std::optional<int> subject = tokens_.is(previous, Name::When) && !starts_statement_
                                               ? subject_of_case(tokens_, previous)
                                           : brace >= 0 ? subject_of_match(tokens_, brace, previous)
                                                        : std::nullopt) {
      cursor_.wanted = by_word.value_or(Wanted::Pattern);
      cursor_.expected = expected_by_target(program_, *subject);
      return cursor_;
    }
    if (!by_word && tokens_.is(brace - 1, Name::With)) {
      cursor_.wanted = Wanted::Label;
      cursor_.bracket = brace;
      cursor_.labels = members_of_type(program_, type_of_value(program_, brace - 2));
      return cursor_;
    }
    cursor_.wanted = by_word ? *by_word : wanted_after(previous);
    if (!starts_statement_ &&
        (cursor_.wanted == Wanted::Atom || (cursor_.wanted == Wanted::Value && starts_whole_value())))
      cursor_.expected = expected_after(program_, previous, cursor_.offset);
    return cursor_;
  }

 private:
  template <class Test>
  int last_in_statement(Test is_wanted) const {
    return last_outside_brackets(tokens_, cursor_.statement, cursor_.previous, is_wanted);
  }

  // The `{` in which an item begins at the cursor, or -1. A new line begins one, as a comma does.
  int brace_around_item() const {
    const int previous = cursor_.previous;
    if (!starts_statement_ && (cursor_.bracket >= 0 || !tokens_.is(previous, TokenKind::Comma)))
      return starts_item(previous) && tokens_.is(cursor_.bracket, TokenKind::OpenBrace) ? cursor_.bracket
                                                                                        : -1;
    const int open =
        last_outside_brackets(tokens_, 0, previous, [&](int at) { return opens_bracket(tokens_[at].kind); });
    // One that was never closed holds only what is indented under it.
    const size_t column = cursor_.begin - (program_.source().substr(0, cursor_.begin).rfind('\n') + 1);
    return tokens_.is(open, TokenKind::OpenBrace) && column > tokens_[open].indent ? open : -1;
  }

  // Steps back over what has been typed of a word. That may already settle what is wanted.
  std::optional<Wanted> read_word() {
    const int index = cursor_.previous = tokens_.last_before(cursor_.offset);
    const lang::Token& token = tokens_[index];
    if (index < 0 || token.end < cursor_.offset) return std::nullopt;
    const std::string_view text = tokens_.text_of(index);
    const auto take = [&](std::optional<Wanted> wanted) {
      cursor_.begin = token.begin;
      cursor_.end = token.end;
      --cursor_.previous;
      return wanted;
    };
    switch (token.kind) {
      case TokenKind::Word:
      case TokenKind::ModuleName: return take(std::nullopt);
      case TokenKind::Atom: return take(Wanted::Atom);
      case TokenKind::Colon:
        return tokens_.is_name(index - 1) && tokens_[index - 1].end == token.begin ? std::nullopt
                                                                                   : take(Wanted::Atom);
      case TokenKind::Number: return Wanted::Nothing;
      case TokenKind::Dot:
        return tokens_.is(index - 1, TokenKind::Number) ? std::optional(Wanted::Nothing) : std::nullopt;
      case TokenKind::StringHead:
      case TokenKind::StringMiddle: return token.end == cursor_.offset ? Wanted::Value : Wanted::Nothing;
      case TokenKind::Invalid:
        if (text == "@") return take(std::nullopt);
        [[fallthrough]];
      case TokenKind::String:
      case TokenKind::StringTail:
        if (!tokens_.is(index - 1, Name::Import) || !text.starts_with('"')) return Wanted::Nothing;
        if (token.kind == TokenKind::String && token.end == cursor_.offset) return Wanted::Nothing;
        cursor_.begin = token.begin + 1;
        if (token.kind == TokenKind::String) cursor_.end = token.end - 1;
        return Wanted::Import;
      default: return std::nullopt;
    }
  }

  Wanted wanted_after(int previous) {
    if (starts_statement_) return Wanted::Statement;
    if (tokens_.is(previous, TokenKind::Dot)) return Wanted::Member;
    if (is_in_type(previous)) return Wanted::Type;
    if (is_new_name(previous)) return Wanted::Nothing;
    if (opens_statement(previous, Name::On)) return Wanted::Death;
    if (opens_statement(previous, Name::Start) ||
        (tokens_.is(previous, Name::Then) && tokens_.is(previous - 1, TokenKind::CloseParen)))
      return Wanted::Effect;
    if (tokens_.is(previous, TokenKind::Assign) && opens_statement(previous - 2, Name::Effect))
      return Wanted::Effect;
    if (opens_statement(previous, Name::Signal)) return Wanted::Atom;
    if (opens_statement(previous, Name::Once) || opens_statement(previous, Name::Match)) return Wanted::Value;
    if (starts_item(previous) && find_labels()) return Wanted::Label;
    if (opens_arm(tokens_, previous)) return is_in_value() ? Wanted::Value : Wanted::Statement;
    return ends_value(tokens_, previous) ? Wanted::Operator : Wanted::Value;
  }

  bool opens_statement(int index, Name word) const {
    return tokens_.is(index, word) && (tokens_[index].starts_line || opens_arm(tokens_, index - 1));
  }

  bool starts_item(int previous) const {
    return cursor_.bracket >= 0 && (previous == cursor_.bracket || tokens_.is(previous, TokenKind::Comma));
  }

  bool is_in_type(int previous) const {
    while (tokens_.is(previous, TokenKind::CloseBracket) && tokens_.is(previous - 1, TokenKind::OpenBracket))
      previous -= 2;
    if (tokens_.is(previous, TokenKind::ColonColon)) return true;
    if (starts_item(previous)) {
      return tokens_.is(cursor_.bracket - 1, TokenKind::ColonColon) ||
             (tokens_.is(cursor_.statement, Name::Enum) && tokens_.is(cursor_.bracket, TokenKind::OpenParen));
    }
    return tokens_.is(cursor_.statement, Name::Extern) &&
           (tokens_.is(previous, TokenKind::Colon) || tokens_.is(previous, TokenKind::Arrow));
  }

  // Nothing that exists is of use there: it names a definition, a parameter or a variant.
  bool is_new_name(int previous) const {
    const auto introduces = [&](int index) {
      return tokens_.is(index, Name::Def) || tokens_.is(index, Name::Defp) || tokens_.is(index, Name::Enum) ||
             opens_statement(index, Name::Effect) ||
             (tokens_.is(index, Name::Fn) && tokens_.is(index - 1, Name::Extern));
    };
    return introduces(previous) || (starts_item(previous) && introduces(cursor_.bracket - 2)) ||
           tokens_.is(previous, Name::Defstruct) || tokens_.is(previous, Name::For) ||
           tokens_.is(previous, Name::Import) || tokens_.is(previous, Name::Extern) ||
           opens_statement(previous, Name::Shared);
  }

  // False if the brackets take none.
  bool find_labels() {
    if (tokens_.is(cursor_.bracket, TokenKind::OpenBracket) || !tokens_.is_name(cursor_.bracket - 1))
      return false;
    const std::optional<lang::CallPlace> call = program_.analysis().call_at(cursor_.offset);
    if (!call) return false;
    cursor_.labels = call->labels;
    return !call->labels.empty() || program_.symbol(call->callees[0]).kind == lang::SymbolKind::Effect;
  }

  // For the arm of an `if`: whether that stands where a value does.
  bool is_in_value() const {
    int ended = 0;
    const int opener = last_in_statement([&](int at) {
      if (tokens_.is(at, Name::End)) ++ended;
      return tokens_.is(at, Name::If) && !tokens_.is(at - 1, Name::Else) && ended-- == 0;
    });
    return opener > cursor_.statement && !opens_arm(tokens_, opener - 1);
  }

  // As against an operand or a condition, which may well have another type.
  bool starts_whole_value() const {
    const int previous = cursor_.previous;
    const TokenKind kind = tokens_[previous].kind;
    if (tokens_.is(cursor_.bracket, TokenKind::OpenBracket) && ends_value(tokens_, cursor_.bracket - 1))
      return false;
    return starts_item(previous) || opens_arm(tokens_, previous) || lang::is_assignment(kind) ||
           kind == TokenKind::Colon || kind == TokenKind::Equal || kind == TokenKind::NotEqual;
  }

  Program& program_;
  const Tokens& tokens_;
  Cursor cursor_;
  bool starts_statement_ = false;
};

}  // namespace

Cursor cursor_at(Program& program, uint32_t offset) { return CursorReader(program, offset).read(); }

Expected expected_after(Program& program, int token, uint32_t offset) {
  const Tokens& tokens = program.tokens();
  if (tokens.is(token, TokenKind::Equal) || tokens.is(token, TokenKind::NotEqual))
    return expected_by_target(program, token - 1);
  if (const std::optional<int> subject =
          tokens.is(token, Name::When) ? subject_of_case(tokens, token) : std::nullopt)
    return expected_by_target(program, *subject);
  const int lead = last_outside_brackets(tokens, start_of_statement(tokens, token), token, [&](int at) {
    return lang::is_assignment(tokens[at].kind) || tokens.is(at, TokenKind::OpenBrace) ||
           (tokens.is(at, TokenKind::OpenParen) && tokens.is_name(at - 1));
  });
  if (lead < 0) return {};
  if (tokens.is(lead, TokenKind::OpenBrace) && tokens.is(lead - 1, Name::With))
    return expected_by_with(program, lead, token);
  return lang::is_assignment(tokens[lead].kind) ? expected_by_target(program, lead - 1)
                                                : expected_by_call(program, offset);
}

}  // namespace mote::editing::lsp
