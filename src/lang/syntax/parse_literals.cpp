#include <charconv>

#include "base/decimal.h"
#include "base/utf8.h"
#include "lang/syntax/parser.h"

namespace mote::lang {
namespace {

template <class Number>
std::errc read_whole(std::string_view digits, Number& number, int base) {
  const char* begin = digits.data();
  const char* end = begin + digits.size();
  const std::from_chars_result result = std::from_chars(begin, end, number, base);
  return result.ptr == end ? result.ec : std::errc::invalid_argument;
}

std::errc read_number(std::string_view digits, bool negative, Syntax& node) {
  const bool hex = digits.starts_with("0x") || digits.starts_with("0X");
  if (!hex && digits.find_first_of(".eE") != std::string_view::npos) {
    double real = 0;
    const std::errc fault = parse_double(digits, real);
    node.form = Form::Float;
    node.real = negative ? -real : real;
    return fault;
  }
  if (hex) digits.remove_prefix(2);
  uint64_t magnitude = 0;
  const std::errc fault = read_whole(digits, magnitude, hex ? 16 : 10);
  if (fault != std::errc{}) return fault;
  if (!hex && magnitude > uint64_t{INT64_MAX} + (negative ? 1U : 0U)) return std::errc::result_out_of_range;
  if (hex && !negative) node.hex_digits = static_cast<uint8_t>(std::min<size_t>(digits.size(), UINT8_MAX));
  node.integer = static_cast<int64_t>(negative ? 0 - magnitude : magnitude);
  return {};
}

// Decodes the escape at the start of `text` onto `out`. Gives its length, or 0 if it is none.
size_t decode_escape(std::string_view text, std::string& out) {
  constexpr std::string_view kLetters = "ntr\\\"#";
  constexpr std::string_view kMeanings = "\n\t\r\\\"#";
  if (const size_t which = kLetters.find(text[1]); which != std::string_view::npos) {
    out += kMeanings[which];
    return 2;
  }
  const size_t close = text.substr(0, 10).find('}');
  if (!text.starts_with("\\u{") || close == std::string_view::npos) return 0;
  uint32_t code_point = 0;
  if (read_whole(text.substr(3, close - 3), code_point, 16) != std::errc{}) return 0;
  if (code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff)) return 0;
  append_utf8(out, code_point);
  return close + 1;
}

}  // namespace

// With its sign, so that the least int can be written.
const Syntax* Parser::parse_number() {
  const uint32_t begin = peek().begin;
  const bool negative = accept(TokenKind::Minus);
  const std::string_view written = text_of(advance());
  std::string digits(written);
  std::erase(digits, '_');
  Syntax* node = make(Form::Int, begin);
  const std::errc fault = read_number(digits, negative, *node);
  if (fault == std::errc::result_out_of_range) {
    diagnostics_.error(Code::BadLiteral, node->range, "this number is out of range",
                       "ints and floats have at most 64 bits");
  } else if (fault != std::errc{}) {
    diagnostics_.error(Code::BadLiteral, node->range, join({"`", written, "` is not a number"}),
                       "numbers look like 42, 1_000, 0xff, 1.5 or 1e-3");
  }
  if (fault != std::errc{}) {
    node->form = Form::Missing;
    note_damage(next_ - 1, next_);
  }
  return node;
}

const Syntax* Parser::parse_string() {
  if (at(TokenKind::String)) return parse_string_piece();
  const Nested nested(*this, Lines::End);
  const uint32_t begin = peek().begin;
  const size_t mark = pushed_.size();
  do {
    pushed_.push_back(parse_string_piece());
    pushed_.push_back(parse_expression());
  } while (at(TokenKind::StringMiddle));
  pushed_.push_back(at(TokenKind::StringTail) ? parse_string_piece()
                                              : expected("`}`", R"(for a plain `#{`, write `\#{`)"));
  return finish(Form::Interpolation, begin, mark);
}

const Syntax* Parser::parse_string_piece() {
  const Token& piece = advance();
  Syntax* node = make(Form::String, piece.begin);
  if (lost_) return node;
  const bool ends_in_quote = piece.kind == TokenKind::String || piece.kind == TokenKind::StringTail;
  node->text = decode_escapes(piece.begin + 1, piece.end - (ends_in_quote ? 1 : 2));
  return node;
}

std::string_view Parser::decode_escapes(uint32_t begin, uint32_t end) {
  const std::string_view written = text_.substr(begin, end - begin);
  if (written.find('\\') == std::string_view::npos) return written;
  std::string text;
  for (uint32_t at = begin; at < end;) {
    if (text_[at] != '\\') {
      text += text_[at++];
      continue;
    }
    const size_t length = decode_escape(text_.substr(at, end - at), text);
    if (length == 0) {
      diagnostics_.error(Code::BadLiteral, {file_, at, at + 2}, "this is not an escape",
                         R"(the escapes are \n \t \r \\ \" \# and \u{2588})");
      note_damage(next_ - 1, next_);
      break;
    }
    at += static_cast<uint32_t>(length);
  }
  return arena_.text(text);
}

}  // namespace mote::lang
