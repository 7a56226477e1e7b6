// Syntax errors, and finding the way back into the text after one. Indentation means nothing in a valid
// program, but in a broken one it is the best witness of what was meant.
#include <algorithm>
#include <array>
#include <utility>

#include "base/ascii.h"
#include "lang/syntax/nesting.h"
#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

bool is_keyword_in_capitals(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto is = [&](std::string_view keyword) { return lower == keyword; };
  constexpr std::array kOpeners{"def", "do",     "each", "effect",   "emitter", "for",
                                "if",  "import", "once", "particle", "when",    "while"};
  return lower != text && std::ranges::any_of(kOpeners, is);
}

bool starts_definition(std::span<const Token> tokens, size_t at) {
  if (!tokens[at].starts_line || tokens[at].kind != TokenKind::Word) return false;
  const Token& next = tokens[at + 1];
  return tokens[at].name == Name::Def || tokens[at].name == Name::Defp ||
         (tokens[at].name == Name::Effect && next.kind == TokenKind::Word && !next.starts_line &&
          !is_reserved(next.name) && next.name != Name::With);
}

// Whether the line that starts at this token is plainly more of a list.
bool continues_list(std::span<const Token> tokens, size_t at) {
  return tokens[at - 1].kind == TokenKind::Comma || brackets_opened_by(tokens[at - 1]) > 0 ||
         brackets_opened_by(tokens[at]) < 0;
}

}  // namespace

const Syntax* Parser::expected(std::string_view what, Hint hint) {
  if (lost_) return make(Form::Missing, stop_.begin);
  const Token& found = peek();
  for (const Token* word : {&found, next_ > 0 ? &tokens_[next_ - 1] : &found}) {
    if (is_keyword_in_capitals(text_of(*word)))
      hint = Hint("keywords are written in lower case").with_fix(range_of(*word), lower_case(text_of(*word)));
  }
  if (found.starts_line && next_ > 0)
    return fail(after_last(), join({"expected ", what, " after this"}), std::move(hint));
  return fail(range_of(found), join({"expected ", what, ", but found `", text_of(found), "`"}),
              std::move(hint));
}

const Syntax* Parser::fail(Range range, std::string message, Hint hint) {
  if (!lost_ && !at(TokenKind::Invalid)) fault_ = Fault{range, std::move(message), std::move(hint)};
  lose_way();
  return make(Form::Missing, range.begin);
}

void Parser::give_up(Range range, std::string message, std::string_view hint) {
  report_fault();
  if (!gave_up_) diagnostics_.error(Code::Limit, range, std::move(message), hint);
  gave_up_ = true;
  lose_way();
}

void Parser::lose_way() {
  if (!lost_) stop_.begin = stop_.end = after_last().end;
  lost_ = true;
  visible_ = 0;
}

void Parser::resume_at(size_t token) {
  lost_ = false;
  visible_ = tokens_.size();
  next_ = token;
}

void Parser::report_fault() {
  if (fault_)
    diagnostics_.error(Code::Syntax, fault_->range, std::move(fault_->message), std::move(fault_->hint));
  fault_.reset();
}

// From the start of the line of token `first` up to token `end`.
void Parser::note_damage(size_t first, size_t end) {
  if (diagnostics_.full()) return;
  while (!tokens_[first].starts_line) --first;
  end = std::max(end, first + 1);
  const size_t known_from = std::exchange(damaged_from_, first);
  const size_t known_to = std::exchange(damaged_to_, end);
  if (damage_ == nullptr) return;
  damage_->add({file_, tokens_[first].begin, tokens_[end - 1].end});
  for (size_t at = first; at < end; ++at) {
    const Token& token = tokens_[at];
    if (token.kind == TokenKind::Word || token.kind == TokenKind::ModuleName)
      damage_->add_word(text_of(token));
    // Each of many unclosed blocks holds the one before.
    if (at >= known_from && at < known_to) at = known_to - 1;
  }
}

// An unfinished line runs on into the next, and fails there. Gives where that one starts, or 0.
size_t Parser::overrun_line(size_t statement_start) const {
  size_t line = 0;
  for (size_t at = statement_start; at < next_; ++at) {
    const Token& token = tokens_[at];
    if (is_word(token, Name::Do) || token.kind == TokenKind::OpenBrace) return 0;
    if (line == 0 && at > statement_start && token.starts_line && token.kind <= TokenKind::ModuleName &&
        token.indent <= tokens_[statement_start].indent)
      line = at;
  }
  return line;
}

// Skips the rest of a faulty statement, with the blocks and brackets that it opened.
void Parser::recover(size_t statement_start) {
  report_fault();
  if (gave_up_ || diagnostics_.full()) return;
  const size_t fault = std::max(next_, statement_start + 1);
  const uint16_t indent = tokens_[statement_start].indent;
  int blocks = 0;
  int brackets = 0;
  for (resume_at(statement_start); !at(TokenKind::EndOfFile); ++next_) {
    if (next_ >= fault) {
      const bool in_brackets = brackets > 0 && (peek().indent > indent || brackets_opened_by(peek()) < 0);
      const bool closes_outer = nesting_ > 0 && (at(Name::End) || at(Name::Else));
      if (blocks <= 0 && (closes_outer || (peek().starts_line && !in_brackets))) break;
      if (peek().starts_line && at_declaration()) break;
      if (missing_ends_ > 0 && has_left(tokens_[statement_start])) break;
    }
    blocks += blocks_opened_by(tokens_, next_);
    brackets += brackets_opened_by(peek());
  }
  missing_ends_ -= std::max(blocks, 0);
  note_damage(statement_start, next_);
}

// After an error in the heading of a block, goes on with its body, if it has one.
void Parser::find_body(const Token& opener) {
  if (gave_up_ || diagnostics_.full() || &opener == &stop_ || reads_one_line_) return;
  const auto first = static_cast<size_t>(&opener - tokens_.data());
  const size_t last = tokens_.size() - 1;
  size_t body = next_;
  while (body < last && !is_word(tokens_[body], Name::Do) && !is_word(tokens_[body], Name::End) &&
         (!tokens_[body].starts_line ||
          (continues_list(tokens_, body) && tokens_[body].indent > opener.indent) ||
          brackets_opened_by(tokens_[body]) < 0))
    ++body;
  if (is_word(tokens_[body], Name::Do)) {
    if (overrun_line(first) != 0) return;
    ++body;
  } else {
    const auto opens_block = [](const Token& token) { return is_word(token, Name::Do); };
    if (std::ranges::any_of(tokens_.subspan(first, next_ - first), opens_block)) return;
    for (body = first + 1; body < last && !tokens_[body].starts_line;) ++body;
    if (missing_ends_ >= 0 && (body == last || tokens_[body].indent <= opener.indent)) return;
    ++missing_ends_;
  }
  report_fault();
  note_damage(first, std::max(body, next_));
  damaged_opener_ = &opener;
  resume_at(body);
}

// For the definition that starts here, and the statements after it.
void Parser::count_missing_ends() {
  missing_ends_ = 0;
  optional_ends_ = 0;
  counted_to_ = next_;
  do {
    if (starts_else_if(tokens_, counted_to_)) ++optional_ends_;
    missing_ends_ += blocks_opened_by(tokens_, counted_to_++);
  } while (counted_to_ + 1 < tokens_.size() && !starts_definition(tokens_, counted_to_));
}

// Whether the line at hand stands too far left to be in the block, or to be its `end`.
bool Parser::has_left(const Token& opener) const {
  const Token& token = peek();
  if (lost_ || !token.starts_line || token.indent > opener.indent) return false;
  const uint32_t gap = after_last().end;
  if (text_.substr(gap, token.begin - gap).find_first_of("\r\n") == std::string_view::npos) return false;
  if (token.indent < opener.indent) return true;
  const bool is_arm = opener.name == Name::Case && (at(Name::When) || at(Name::Underscore));
  if (at(Name::End) || at(Name::Else) || is_arm) return false;
  // In text with no indentation it says nothing.
  return opener.indent > 0 || tokens_[next_ - 1].indent > 0;
}

// Where there are too many, takes an `end` that stands further right than the block that it would close.
bool Parser::skip_stray_end() {
  if (missing_ends_ + optional_ends_ >= 0 || !at(Name::End) || on_this_line() ||
      peek().indent <= opener_->indent || diagnostics_.full())
    return false;
  const Token& end = peek();
  // The lines above it that stand further right still have lost their heading.
  size_t first = next_;
  while (first > 0 && tokens_[first - 1].indent > end.indent) --first;
  refuse_stray_end();
  report_fault();
  note_damage(first, next_ + 1);
  resume_at(next_ + 1);
  ++missing_ends_;
  return true;
}

const Syntax* Parser::refuse_stray_end() {
  return fail(range_of(peek()), "this `end` has no block to close",
              Hint("remove it").with_fix(range_of(peek()), "", "Remove this `end`"));
}

void Parser::report_unclosed(const Token& opener) {
  const bool by_indent = missing_ends_ > 0 && (has_left(opener) || closed_out_of_line_ == nullptr);
  const Token& culprit = by_indent || closed_out_of_line_ == nullptr ? opener : *closed_out_of_line_;
  const bool is_certain = by_indent && (has_left(opener) || missing_ends_ == 1);
  --missing_ends_;
  const auto first = static_cast<size_t>(&culprit - tokens_.data());
  const bool is_one_line =
      std::ranges::none_of(tokens_.subspan(first + 1, next_ - first - 1), &Token::starts_line);
  // What spoiled the line, such as an open string, most likely took the `end` too.
  const bool is_explained = &culprit == damaged_opener_ || (is_one_line && damaged_to_ > first);
  if (!is_certain || is_one_line) note_damage(first, next_);
  if (std::exchange(reported_unclosed_at_, next_) == next_ || is_explained) return;
  Hint hint = at_declaration() ? "close it before the next definition" : "close it with `end`";
  if (is_certain) {
    const auto line_end =
        static_cast<uint32_t>(std::min(text_.find_first_of("\r\n", after_last().end), text_.size()));
    hint = std::move(hint).with_fix({file_, line_end, line_end},
                                    "\n" + std::string(culprit.indent, ' ') + "end", "Add `end`");
  }
  diagnostics_.error(Code::UnclosedBlock, range_of(culprit),
                     join({"this `", text_of(culprit), "` has no `end`"}), std::move(hint));
}

}  // namespace mote::lang
