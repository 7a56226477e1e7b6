#include "base/diagnostics.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote {
namespace {

// A line longer than this is cut down to the part around the fault.
constexpr uint32_t kMostColumnsQuoted = 160;
constexpr uint32_t kColumnsBeforeFault = 60;

uint32_t count_code_points(std::string_view text) {
  uint32_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(decode_utf8(text).bytes);
  return count;
}

std::string_view first_code_points(std::string_view text, uint32_t count) {
  size_t bytes = 0;
  for (; count > 0 && bytes < text.size(); --count) bytes += decode_utf8(text.substr(bytes)).bytes;
  return text.substr(0, bytes);
}

std::string as_quoted(std::string_view source) {
  std::string shown;
  for (size_t tab = 0; (tab = source.find('\t')) != std::string_view::npos; source.remove_prefix(tab + 1))
    shown += printable(source.substr(0, tab)) + "  ";
  return shown + printable(source);
}

// Only the large blocks of wide characters: a caret that is one column off does no harm.
bool takes_two_columns(char32_t c) {
  return (c >= 0x1100 && c <= 0x115f) || (c >= 0x2e80 && c <= 0xa4cf) || (c >= 0xac00 && c <= 0xd7a3) ||
         (c >= 0xff01 && c <= 0xff60) || (c >= 0x1f300 && c <= 0x1faff) || (c >= 0x20000 && c <= 0x3fffd);
}

size_t quoted_width(std::string_view source) {
  const std::string shown = as_quoted(source);
  size_t width = 0;
  for (std::string_view rest = shown; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    width += takes_two_columns(next.code_point) ? 2U : 1U;
    rest.remove_prefix(next.bytes);
  }
  return width;
}

std::string_view severity_word(Severity severity) {
  return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "note";
}

std::string quote_source(const Diagnostic& diagnostic) {
  const std::string number = std::to_string(diagnostic.line);
  const size_t gutter = std::max<size_t>(number.size(), 5);
  const std::string_view line = diagnostic.source_line;
  const std::string_view before = first_code_points(line, diagnostic.column - 1 - diagnostic.hidden_columns);
  const std::string_view marked = first_code_points(line.substr(before.size()), diagnostic.length);

  std::string text = std::string(gutter - number.size(), ' ') + number + " | " + as_quoted(line) + "\n";
  text.append(gutter, ' ').append(" | ").append(quoted_width(before), ' ');
  text.append(std::max<size_t>(quoted_width(marked), 1), '^');
  if (!diagnostic.hint.empty()) text += " " + printable(diagnostic.hint);
  return text + "\n";
}

}  // namespace

std::string format_diagnostic(const Diagnostic& diagnostic) {
  std::string text = printable(diagnostic.file);
  if (diagnostic.line > 0)
    text += ":" + std::to_string(diagnostic.line) + ":" + std::to_string(diagnostic.column);
  if (!text.empty()) text += ": ";
  text.append(severity_word(diagnostic.severity)).append(": ").append(printable(diagnostic.message)) += '\n';
  if (diagnostic.line > 0) return text + quote_source(diagnostic);
  return diagnostic.hint.empty() ? text : text + "  " + printable(diagnostic.hint) + "\n";
}

Hint Hint::with_fix(Range range, std::string replacement, std::string title) && {
  if (title.empty()) title = "Write `" + replacement + "`";
  fixes.push_back({std::move(title), range, std::move(replacement)});
  return std::move(*this);
}

uint32_t Diagnostics::add_file(std::string name, std::string_view text) {
  files_.push_back({std::move(name), text, {}});
  return static_cast<uint32_t>(files_.size() - 1);
}

uint32_t Diagnostics::line_of(Range range) const {
  if (range.file >= files_.size()) return 0;
  const File& file = files_[range.file];
  std::vector<uint32_t>& starts = file.line_starts;
  if (starts.empty()) {
    starts.push_back(0);
    for (uint32_t i = 0; i < file.text.size(); ++i) {
      const bool lone_return = file.text[i] == '\r' && file.text.substr(i + 1, 1) != "\n";
      if (file.text[i] == '\n' || lone_return) starts.push_back(i + 1);
    }
  }
  return static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), range.begin) - starts.begin());
}

Diagnostic Diagnostics::describe(Severity severity, Code code, Range range, std::string message,
                                 Hint hint) const {
  Diagnostic diagnostic{.severity = severity,
                        .message = std::move(message),
                        .hint = std::move(hint.text),
                        .code = code,
                        .range = range,
                        .fixes = std::move(hint.fixes)};
  diagnostic.line = line_of(range);
  if (diagnostic.line == 0) return diagnostic;

  const File& file = files_[range.file];
  const uint32_t start = file.line_starts[diagnostic.line - 1];
  std::string_view line = file.text.substr(start);
  line = line.substr(0, line.find_first_of("\r\n"));
  const size_t offset = std::min<size_t>(range.begin - start, line.size());
  diagnostic.file = file.name;
  diagnostic.column = count_code_points(line.substr(0, offset)) + 1;
  diagnostic.length = count_code_points(line.substr(offset, std::max(range.end, range.begin) - range.begin));
  if (diagnostic.column > kMostColumnsQuoted)
    diagnostic.hidden_columns = diagnostic.column - kColumnsBeforeFault;
  line.remove_prefix(first_code_points(line, diagnostic.hidden_columns).size());
  diagnostic.source_line = first_code_points(line, kMostColumnsQuoted);
  return diagnostic;
}

void Diagnostics::error(Code code, Range range, std::string message, Hint hint) {
  last_was_shown_ = errors_++ < kMostShown;
  if (last_was_shown_)
    shown_.push_back(describe(Severity::Error, code, range, std::move(message), std::move(hint)));
}

void Diagnostics::warning(Code code, Range range, std::string message, Hint hint) {
  last_was_shown_ = false;
  if (warnings_ >= kMostShown) return;
  Diagnostic fresh = describe(Severity::Warning, code, range, std::move(message), std::move(hint));
  // Code that is compiled more than once, as a function can be, is warned of once.
  const auto repeats = [&](const Diagnostic& old) {
    return old.line == fresh.line && old.column == fresh.column && old.file == fresh.file &&
           old.code == code && old.message == fresh.message;
  };
  if (std::any_of(shown_.begin(), shown_.end(), repeats)) return;
  ++warnings_;
  last_was_shown_ = true;
  shown_.push_back(std::move(fresh));
}

void Diagnostics::note(Range range, std::string message) {
  if (last_was_shown_) shown_.push_back(describe(Severity::Note, Code::None, range, std::move(message), {}));
}

void Diagnostics::file_error(Code code, std::string file, std::string message, std::string hint) {
  last_was_shown_ = errors_++ < kMostShown;
  if (last_was_shown_)
    shown_.push_back(
        {.file = std::move(file), .message = std::move(message), .hint = std::move(hint), .code = code});
}

}  // namespace mote
