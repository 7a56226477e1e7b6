#pragma once

#include <bitset>
#include <deque>
#include <string>
#include <vector>

#include "lang/bounds.h"
#include "lang/embedded.h"
#include "lang/front_end.h"
#include "lang/syntax/syntax.h"

namespace mote::lang {

enum class FileKind : uint8_t { Prelude, Library, Imported, Root };

struct ParsedFile {
  std::string path;
  FileKind kind = FileKind::Root;
  size_t number = 0;
  Syntaxes items;
  std::bitset<2 * kMostFiles> imports;  // By number, directly or not. The second half is room for Mote's own.
  uint32_t import_depth = 0;            // The longest chain of imports below it.
  bool imports_library = false;
  bool loading = true;

  bool sees(const ParsedFile& other) const { return imports[other.number]; }
  bool is_users() const { return kind == FileKind::Imported || kind == FileKind::Root; }
};

// Reads and parses files and all that they import, each once.
class Loader {
 public:
  // The text of the files goes in `kept`, their syntax in `scratch`.
  Loader(const Source& source, const Limits& limits, Names& names, Arena& kept, Arena& scratch,
         Diagnostics& diagnostics)
      : source_(source),
        limits_(limits),
        names_(names),
        kept_(kept),
        scratch_(scratch),
        diagnostics_(diagnostics) {}

  // False if the prelude and the library are too large to go on with.
  bool load_prelude();
  void load_library();
  void load_source();

  // Each comes after those that it imports.
  std::span<const ParsedFile* const> files() const { return loaded_; }

 private:
  ParsedFile* load(std::string path, std::string_view text, FileKind kind);
  ParsedFile* load_library_file(const EmbeddedFile& file);
  ParsedFile* find(std::string_view path, bool users);
  bool is_source_text(const std::string& path, std::string_view text);
  void refuse_misplaced(const ParsedFile& file);
  Syntaxes parse(uint32_t file);
  void follow(ParsedFile& importer, const Syntax& import);
  ParsedFile* load_beside(const ParsedFile& importer, const Syntax& import, std::string& why_not);
  void link(ParsedFile& importer, const ParsedFile* imported, const Syntax& import);
  void refuse_depth(const Syntax& import);

  const Source& source_;
  const Limits& limits_;
  Names& names_;
  Arena& kept_;
  Arena& scratch_;
  Diagnostics& diagnostics_;
  std::deque<ParsedFile> files_;
  std::vector<const ParsedFile*> loaded_;
  size_t users_files_ = 0;
  size_t users_bytes_ = 0;
  size_t users_tokens_left_ = kMostTokens;
  size_t standard_tokens_left_ = kMostTokens;
  uint32_t users_files_open_ = 0;
};

}  // namespace mote::lang
