// One file with all that it imports, as it was at one moment, and what is known of it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "editing/server/text.h"
#include "editing/server/tokens.h"
#include "lang/analysis.h"

namespace mote::kernel {
struct Program;
}

namespace mote::editing::lsp {

struct File {
  std::string path;
  std::shared_ptr<const Text> text;  // Null if there is no such file.
  std::string real_path;             // May be left empty if it is `path`.

  // The same for all the names that links give a file.
  const std::string& identity() const { return real_path.empty() ? path : real_path; }
};

struct Location {
  std::string path;
  Span span;
  friend auto operator<=>(const Location&, const Location&) = default;
};

class Program {
 public:
  using Reader = std::function<File(const std::string& path, std::string& why_not)>;

  // `read` is not kept.
  Program(File root, const Reader& read, Encoding encoding);

  const lang::Analysis& analysis() const { return analysis_; }
  const lang::Symbol& symbol(lang::SymbolId id) const { return analysis_.symbols[id]; }
  const lang::Block* parent_of(const lang::Block& block) const;

  const std::string& path() const { return root_.path; }
  const Text& text() const { return *root_.text; }
  // The root's text as the front end saw it: empty if it refused the file.
  std::string_view source() const { return analysis_.files[analysis_.root].text; }
  uint32_t offset_of(Position position) const;
  bool in_root(Range range) const { return range.file == analysis_.root; }
  Span span_of(Range in_root) const { return text().span_of(in_root.begin, in_root.end); }

  // By that name or another. Also if it looked for the file in vain.
  bool imports(const std::string& path, const std::string& identity) const;
  // Whether `read` still gives the imports that it was made of.
  bool is_current(const Reader& read) const;

  // Each of these is worked out when it is first asked for.
  const File& file(uint32_t number);
  Location locate(Range range);
  const Tokens& tokens();
  // Null if there is an error.
  const kernel::Program* compiled();
  // With those that only the compilers find.
  std::span<const Diagnostic> diagnostics();

 private:
  File root_;
  Encoding encoding_;
  std::map<std::string, File> imported_;
  lang::Analysis analysis_;
  std::map<uint32_t, File> files_;
  std::optional<Tokens> tokens_;
  std::optional<std::shared_ptr<const kernel::Program>> compiled_;
};

}  // namespace mote::editing::lsp
