#include "editing/format/parsed.h"

#include <algorithm>

#include "base/utf8.h"
#include "lang/bounds.h"
#include "lang/syntax/parser.h"

namespace mote::editing {
namespace {

using lang::Syntax;
using lang::Syntaxes;

uint32_t length_of_utf8(std::string_view text) {
  uint32_t at = 0;
  while (at < text.size()) {
    const Decoded next = decode_utf8(text.substr(at));
    if (!next.valid) break;
    at += next.bytes;
  }
  return at;
}

bool same_tree(const Syntax* one, const Syntax* other);

bool same_trees(Syntaxes ones, Syntaxes others) { return std::ranges::equal(ones, others, same_tree); }

// Values and names are in the tokens, which are compared first.
bool same_tree(const Syntax* one, const Syntax* other) {
  if (one == nullptr || other == nullptr) return one == other;
  return one->form == other->form && one->op == other->op && one->name == other->name &&
         one->lifetime == other->lifetime && same_tree(one->type, other->type) &&
         same_trees(one->children, other->children);
}

}  // namespace

Parsed::Parsed(std::string_view name, std::string_view source) : text(source) {
  const lang::Limits limits;
  if (text.find('\0') != std::string_view::npos) {
    diagnostics.file_error(Code::UnreadableFile, std::string(name), "this is a binary file, not Mote source",
                           "a .mote file is UTF-8 text");
    return;
  }
  const uint32_t file = diagnostics.add_file(std::string(name), text);
  const uint32_t end = length_of_utf8(text);
  if (end < text.size()) {
    diagnostics.error(Code::Encoding, {file, end, end + 1}, "this byte is not UTF-8",
                      "if the file is text, type the character again and save it as UTF-8");
    return;
  }
  tokens = lang::lex({file, 0, end}, lang::kMostTokens, names, diagnostics);
  if (tokens.size() - 1 > lang::kMostTokens) {
    diagnostics.file_error(
        Code::Limit, std::string(name),
        lang::join({"the program has more than ", std::to_string(lang::kMostTokens), " words and signs"}));
    return;
  }
  items = lang::Parser(file, tokens, limits, names, arena, diagnostics).parse_file();
}

bool same_program(const Parsed& one, const Parsed& other) {
  const auto same_token = [&](const lang::Token& a, const lang::Token& b) {
    return a.kind == b.kind &&
           one.text.substr(a.begin, a.end - a.begin) == other.text.substr(b.begin, b.end - b.begin);
  };
  return !one.diagnostics.failed() && !other.diagnostics.failed() &&
         std::ranges::equal(one.tokens, other.tokens, same_token) && same_trees(one.items, other.items);
}

}  // namespace mote::editing
