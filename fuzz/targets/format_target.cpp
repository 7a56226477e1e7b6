#include "base/encoding.h"
#include "base/utf8.h"
#include "editing/format/format.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

// All but what the lexer passes over.
std::u32string ink_of(std::string_view bytes) {
  constexpr std::u32string_view kBlanks = U" \t\f\n;\u00a0\u202f\u205f\u2060\u3000\ufeff";
  const std::string plain = plain_text(bytes).text;
  std::u32string ink;
  for (std::string_view rest = plain; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    const bool is_typographic_space = next.code_point >= 0x2000 && next.code_point <= 0x200b;
    if (!is_typographic_space && kBlanks.find(next.code_point) == std::u32string_view::npos)
      ink += next.code_point;
    rest.remove_prefix(next.bytes);
  }
  return ink;
}

}  // namespace

bool try_format(std::string_view bytes) {
  const editing::Formatted first = editing::format_source("fuzz.mote", bytes);
  if (!first.text) {
    require(!first.diagnostics.empty(), "a refusal says why");
    for (const Diagnostic& diagnostic : first.diagnostics) require_plain_text(format_diagnostic(diagnostic));
    return false;
  }
  const std::string& text = *first.text;
  require(ink_of(text) == ink_of(bytes), "only white space changes", text);
  require(editing::format_source("fuzz.mote", text).text == text, "a second run changes nothing", text);
  return true;
}

}  // namespace mote::fuzz
