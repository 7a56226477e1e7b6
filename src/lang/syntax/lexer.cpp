#include "lang/syntax/lexer.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::lang {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_word_character(char c) { return is_letter(c) || is_digit(c); }
bool ends_line(char c) { return c == '\n' || c == '\r'; }

// What comes unseen with code that is pasted from a page, or with files that are joined.
bool is_unicode_space(char32_t c) {
  constexpr std::u32string_view kOthers = U"\u00a0\u202f\u205f\u2060\u3000\ufeff";
  return (c >= 0x2000 && c <= 0x200b) || kOthers.find(c) != std::u32string_view::npos;
}

std::string_view hint_for_stray(char32_t c) {
  switch (c) {
    case '&': return "write `and`, or `bit_and(a, b)`";
    case '|': return "write `or`, or `bit_or(a, b)`";
    case '!': return "write `not`";
    case '^': return "write `pow(a, b)`, or `bit_xor(a, b)`";
    case '?': return "write `if condition do a else b end`";
    case '@': return "a name follows it directly, as in `@score`";
    case '#': return "a colour is written `0xff8000`; `#` starts a comment";
    case U'\u2013':
    case U'\u2014':
    case U'\u2212': return "write a plain `-`";
    case '\'':
    case U'\u2018':
    case U'\u2019':
    case U'\u201c':
    case U'\u201d': return "text goes between plain double quotes";
    default: return c < 0x80 ? "" : "names use ASCII letters, digits and `_`; a glyph goes in double quotes";
  }
}

// How Mote spells it. Empty if that is not certain.
std::string meaning_of_stray(std::string_view text) {
  if (text == "&&") return "and";
  if (text == "||") return "or";
  if (text == "!") return "not";
  if (text == "\u2013" || text == "\u2014" || text == "\u2212") return "-";
  if (text.starts_with('#')) return join({"0x", text.substr(1)});
  const bool is_quoted = text.size() > 2 && text.starts_with('\'') && text.ends_with('\'');
  if (!is_quoted || text.find_first_of("\"\\#") != std::string_view::npos) return {};
  return '"' + std::string(text.substr(1, text.size() - 2)) + '"';
}

class Lexer {
 public:
  Lexer(Range lines, Names& names, Diagnostics& diagnostics)
      : file_(lines.file),
        text_(diagnostics.file_text(lines.file).substr(0, lines.end)),
        names_(names),
        diagnostics_(diagnostics),
        at_(lines.begin),
        line_start_(lines.begin) {}

  std::vector<Token> run(size_t most) {
    tokens_.reserve(std::min((text_.size() - at_) / 4, most) + 2);
    for (skip_space(); at_ < text_.size() && tokens_.size() <= most && !diagnostics_.full(); skip_space())
      add_token();
    tokens_.push_back({TokenKind::EndOfFile, true, 0, Name::None, at_, at_});
    return std::move(tokens_);
  }

 private:
  char ahead(uint32_t n = 0) const { return at_ + n < text_.size() ? text_[at_ + n] : '\n'; }

  Decoded character_at(uint32_t at) const { return decode_utf8(text_.substr(at)); }

  bool take(char c) {
    if (ahead() != c) return false;
    ++at_;
    return true;
  }

  void skip_word() {
    while (is_word_character(ahead())) ++at_;
  }

  void skip_space() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == ' ' || c == '\t' || c == '\f') {
        ++at_;
      } else if (ends_line(c)) {
        line_start_ = ++at_;
        starts_line_ = true;
        open_braces_.clear();
      } else if (c == ';') {
        ++at_;
        starts_line_ = true;
      } else if (c == '#' && !at_web_color()) {
        while (!ends_line(ahead())) ++at_;
      } else if (static_cast<uint8_t>(c) >= 0x80 && is_unicode_space(character_at(at_).code_point)) {
        at_ += character_at(at_).bytes;
      } else {
        return;
      }
    }
  }

  // As a comment, `fg = #ff8000` would take its value from the next line.
  bool at_web_color() const {
    if (starts_line_ || tokens_.back().kind != TokenKind::Assign) return false;
    uint32_t digits = 0;
    while (std::string_view("0123456789abcdefABCDEF").find(ahead(digits + 1)) != std::string_view::npos)
      ++digits;
    return (digits == 6 || digits == 8) && !is_word_character(ahead(digits + 1));
  }

  void add_token() {
    begin_ = at_;
    name_ = Name::None;
    if (tokens_.empty() || tokens_.back().begin < line_start_)
      indent_ = static_cast<uint16_t>(std::min<uint32_t>(at_ - line_start_, UINT16_MAX));
    const TokenKind kind = scan();
    tokens_.push_back({kind, starts_line_, indent_, name_, begin_, at_});
    starts_line_ = false;
  }

  TokenKind scan() {
    const char c = text_[at_++];
    if (is_letter(c)) return scan_name(TokenKind::Word, begin_);
    if (is_digit(c)) return scan_number();
    switch (c) {
      case '"': return scan_string(TokenKind::String, TokenKind::StringHead);
      case '@': return is_letter(ahead()) ? scan_name(TokenKind::ModuleName, begin_) : stray();
      case ':': return scan_colon();
      case '(': return TokenKind::OpenParen;
      case ')': return TokenKind::CloseParen;
      case '[': return TokenKind::OpenBracket;
      case ']': return TokenKind::CloseBracket;
      case '{': return open_brace();
      case '}': return close_brace();
      case ',': return TokenKind::Comma;
      case '%': return TokenKind::Percent;
      case '.': return take('.') ? TokenKind::DotDot : TokenKind::Dot;
      case '+': return take('=') ? TokenKind::PlusAssign : TokenKind::Plus;
      case '-': return take('>') ? TokenKind::Arrow : take('=') ? TokenKind::MinusAssign : TokenKind::Minus;
      case '*': return take('=') ? TokenKind::StarAssign : TokenKind::Star;
      case '/': return take('=') ? TokenKind::SlashAssign : TokenKind::Slash;
      case '<': return take('=') ? TokenKind::LessEqual : TokenKind::Less;
      case '>': return take('=') ? TokenKind::GreaterEqual : TokenKind::Greater;
      case '=': return take('=') ? TokenKind::Equal : take('>') ? TokenKind::FatArrow : TokenKind::Assign;
      case '!': return take('=') ? TokenKind::NotEqual : stray();
      case '|': return take('>') ? TokenKind::Pipe : stray();
      default: return stray();
    }
  }

  TokenKind scan_name(TokenKind kind, uint32_t from) {
    skip_word();
    name_ = names_.intern(text_.substr(from, at_ - from));
    return kind;
  }

  // Takes letters too, so that `12px` is one bad number. The parser reads the digits.
  TokenKind scan_number() {
    const bool hex = text_[begin_] == '0' && (ahead() == 'x' || ahead() == 'X');
    skip_word();
    if (hex) return TokenKind::Number;
    if (ahead() == '.' && is_digit(ahead(1)) && take('.')) skip_word();
    const bool exponent = text_[at_ - 1] == 'e' || text_[at_ - 1] == 'E';
    if (exponent && is_digit(ahead(1)) && (take('-') || take('+'))) skip_word();
    return TokenKind::Number;
  }

  TokenKind scan_colon() {
    if (take(':')) return TokenKind::ColonColon;
    return is_word_character(ahead()) && !follows_label() ? scan_name(TokenKind::Atom, at_)
                                                          : TokenKind::Colon;
  }

  // `{x:y}` holds no atom.
  bool follows_label() const {
    if (tokens_.empty()) return false;
    const Token& last = tokens_.back();
    return last.kind == TokenKind::Word && last.end == begin_ && !is_reserved(last.name) &&
           last.name != Name::Signal;
  }

  TokenKind open_brace() {
    if (!open_braces_.empty()) ++open_braces_.back();
    return TokenKind::OpenBrace;
  }

  TokenKind close_brace() {
    if (open_braces_.empty() || open_braces_.back()-- > 0) return TokenKind::CloseBrace;
    open_braces_.pop_back();
    return scan_string(TokenKind::StringTail, TokenKind::StringMiddle);
  }

  TokenKind scan_string(TokenKind if_closed, TokenKind if_interpolated) {
    while (!ends_line(ahead())) {
      const char c = text_[at_++];
      if (c == '"') return if_closed;
      if (c == '\\' && !ends_line(ahead())) ++at_;
      if (c == '#' && take('{')) {
        open_braces_.push_back(0);
        return if_interpolated;
      }
    }
    diagnostics_.error(Code::UnclosedString, {file_, begin_, at_}, "this string is not closed on its line",
                       R"(end it with `"`; a backslash in it is written `\\`)");
    return TokenKind::Invalid;
  }

  TokenKind stray() {
    const Decoded first = character_at(begin_);
    const std::string_view character = text_.substr(begin_, first.bytes);
    at_ = begin_ + first.bytes;
    const Range range{file_, begin_, at_};
    // One message covers `&&`, a word in another script, or 'quoted text'.
    while (ahead() == character[0] || static_cast<uint8_t>(ahead()) >= 0x80) ++at_;
    if (character == "#") skip_word();
    if (character == "'") {
      while (!ends_line(ahead()) && !take('\'')) ++at_;
    }
    Hint hint = hint_for_stray(first.code_point);
    if (std::string meant = meaning_of_stray(text_.substr(begin_, at_ - begin_)); !meant.empty()) {
      const std::string title = join({"Write `", meant, "`"});
      if (is_letter(meant[0]) && begin_ > 0 && is_word_character(text_[begin_ - 1])) meant.insert(0, " ");
      if (is_letter(meant.back()) && meant.find("0x") != 0 && ahead() != ' ') meant += ' ';
      hint = std::move(hint).with_fix({file_, begin_, at_}, std::move(meant), title);
    }
    diagnostics_.error(Code::StrayCharacter, range,
                       join({"`", printable(character), "` has no meaning here"}), std::move(hint));
    return TokenKind::Invalid;
  }

  uint32_t file_;
  std::string_view text_;
  Names& names_;
  Diagnostics& diagnostics_;
  std::vector<Token> tokens_;
  std::vector<uint32_t> open_braces_;  // For each `#{` that is open, the `{` open inside it.
  uint32_t at_;
  uint32_t begin_ = 0;
  uint32_t line_start_;
  uint16_t indent_ = 0;
  Name name_ = Name::None;
  bool starts_line_ = true;
};

}  // namespace

std::vector<Token> lex(Range lines, size_t most, Names& names, Diagnostics& diagnostics) {
  return Lexer(lines, names, diagnostics).run(most);
}

}  // namespace mote::lang
