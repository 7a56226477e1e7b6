#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/codes.h"

namespace mote {

// Bytes `begin` to `end` of a file that Diagnostics knows.
struct Range {
  uint32_t file = 0;
  uint32_t begin = 0;
  uint32_t end = 0;
};

enum class Severity { Error, Warning, Note };

// An edit that does what a hint says: `text` takes the place of `range`.
struct Fix {
  std::string title;
  Range range;
  std::string text;
};

// What to do about a fault: in words and, where those name a replacement, as edits.
struct Hint {
  Hint() = default;
  Hint(const char* words) : text(words) {}
  Hint(std::string_view words) : text(words) {}
  Hint(std::string words) : text(std::move(words)) {}

  bool empty() const { return text.empty(); }
  // With no title, the fix is named after its text.
  Hint with_fix(Range range, std::string replacement, std::string title = {}) &&;

  std::string text;
  std::vector<Fix> fixes;
};

// Stands alone: it outlives the source that it speaks of.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string file;
  uint32_t line = 0;    // From 1; 0 when the fault has no place in the file.
  uint32_t column = 0;  // From 1, in code points.
  uint32_t length = 0;  // In code points, within the line.
  std::string message;
  std::string source_line;
  std::string hint;
  uint32_t hidden_columns = 0;  // Code points cut from the start of a very long `source_line`.
  Code code = Code::None;       // A note has none.
  Range range;                  // If `line` is not 0.
  std::vector<Fix> fixes;       // Alternatives, the likeliest first.
};

// `file:line:column: error: message`, the source line, and the hint under a row of carets. Ends in a newline.
// Control characters from the source or a name come out escaped.
std::string format_diagnostic(const Diagnostic& diagnostic);

// The source files of one compilation and what was found wrong in them.
class Diagnostics {
 public:
  static constexpr size_t kMostShown = 20;

  // `text` must outlive the compilation.
  uint32_t add_file(std::string name, std::string_view text);
  size_t file_count() const { return files_.size(); }
  std::string_view file_name(uint32_t file) const { return files_[file].name; }
  std::string_view file_text(uint32_t file) const { return files_[file].text; }
  uint32_t line_of(Range range) const;

  void error(Code code, Range range, std::string message, Hint hint = {});
  void warning(Code code, Range range, std::string message, Hint hint = {});
  // Belongs to the error or warning before it.
  void note(Range range, std::string message);
  // A fault of a whole file, such as one that cannot be read.
  void file_error(Code code, std::string file, std::string message, std::string hint = {});

  // Whether more errors would go unshown, so that looking for them is wasted work.
  bool full() const { return errors_ >= kMostShown; }
  bool failed() const { return errors_ > 0; }
  size_t error_count() const { return errors_; }
  // The first kMostShown errors and as many warnings, with their notes.
  std::span<const Diagnostic> all() const { return shown_; }

 private:
  struct File {
    std::string name;
    std::string_view text;
    mutable std::vector<uint32_t> line_starts;  // Filled when first needed.
  };

  Diagnostic describe(Severity severity, Code code, Range range, std::string message, Hint hint) const;

  std::deque<File> files_;
  std::vector<Diagnostic> shown_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  bool last_was_shown_ = false;
};

}  // namespace mote
