#include "editing/format/format.h"

#include "editing/format/layout.h"
#include "editing/format/parsed.h"
#include "editing/format/saved_form.h"
#include "lang/front_end.h"

namespace mote::editing {
namespace {

constexpr size_t kMostSourceBytes = lang::Limits{}.source_bytes;

Formatted failure(const Diagnostics& diagnostics) {
  return {std::nullopt, {diagnostics.all().begin(), diagnostics.all().end()}};
}

Formatted refusal(Code code, std::string_view name, std::string message, std::string hint = {}) {
  Diagnostics diagnostics;
  diagnostics.file_error(code, std::string(name), std::move(message), std::move(hint));
  return failure(diagnostics);
}

Formatted too_large(std::string_view name, std::string_view subject) {
  return refusal(
      Code::Limit, name,
      lang::join({subject, " larger than the limit of ", std::to_string(kMostSourceBytes), " bytes"}));
}

std::optional<std::string> lay_out(const Parsed& parsed) {
  Layout layout{cut_into_pieces(parsed)};
  find_structure(parsed, layout);
  settle_breaks(layout);
  return print_layout(layout, 2 * kMostSourceBytes);
}

}  // namespace

Formatted format_source(std::string_view name, std::string_view source) {
  if (source.size() > kMostSourceBytes) return too_large(name, "this file is");
  const OpenedText opened = open_text(source);
  const Parsed before(name, opened.text);
  if (before.diagnostics.failed()) return failure(before.diagnostics);

  const std::optional<std::string> text = lay_out(before);
  std::string saved = text ? save_text(*text, opened.form) : std::string();
  if (!text || saved.size() > kMostSourceBytes) return too_large(name, "formatted, this file would be");
  if (saved == source) return {std::move(saved)};

  // Line breaks mean something to the parser, so the result is read back rather than trusted.
  const OpenedText reopened = open_text(saved);
  if (reopened.text != *text)
    return refusal(Code::Encoding, name, "formatted, this file would be taken for another encoding",
                   "save it as UTF-8");
  if (!same_program(before, Parsed(name, reopened.text))) {
    return refusal(Code::Syntax, name, "this file cannot be formatted without changing what it means",
                   "look for a word such as `each` or `die` that is used as a name beside a line break");
  }
  return {std::move(saved)};
}

}  // namespace mote::editing
