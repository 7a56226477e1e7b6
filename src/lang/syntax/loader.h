#pragma once

#include <bitset>
#include <deque>
#include <string>
#include <vector>

#include "lang/bounds.h"
#include "lang/embedded.h"
#include "lang/front_end.h"
#include "lang/syntax/damage.h"
#include "lang/syntax/outline.h"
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
  bool lacks_import = false;  // One failed, here or below, so any name may be missing for that reason.
  bool loading = true;
  std::vector<std::pair<const Syntax*, const ParsedFile*>> links;  // Its imports of one file each.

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

  // From now on, only the imports of the prelude's and the library's files are parsed as they load. Call one
  // of the next two when all have.
  void put_off_standard() { puts_off_ = true; }
  void parse_all_put_off();
  // Only the definitions whose names have turned up, there or in other files. Each effect of the rest is
  // given as a Form::Effect that has just its name.
  void parse_what_is_named();

  // False if the prelude and the library are too large to go on with.
  bool load_prelude();
  void load_library();
  void load_source();

  // Each comes after those that it imports.
  std::span<const ParsedFile* const> files() const { return loaded_; }
  const Damage& damage() const { return damage_; }
  // Whether enough was read, whatever errors there were, for checking to say something true.
  bool is_worth_checking() const;

 private:
  struct PutOff {
    ParsedFile* file = nullptr;
    uint32_t number = 0;  // As Diagnostics has it.
    std::vector<Section> sections;
    std::vector<std::optional<Syntaxes>> items;  // For each section.
  };

  ParsedFile* load(std::string path, std::string_view text, FileKind kind);
  ParsedFile* load_library_file(const EmbeddedFile& file);
  ParsedFile* find(std::string_view path, bool users);
  bool is_source_text(const std::string& path, std::string_view text);
  void refuse_misplaced(const ParsedFile& file);
  Syntaxes parse(Range lines, bool is_users);
  Syntaxes parse_file(uint32_t file, bool is_users);
  Syntaxes put_off(ParsedFile& file, uint32_t number);
  void gather_items(const PutOff& outline);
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
  Damage damage_;
  bool puts_off_ = false;
  std::vector<PutOff> put_off_;
  size_t users_files_ = 0;
  size_t users_bytes_ = 0;
  size_t users_tokens_left_ = kMostTokens;
  size_t standard_tokens_left_ = kMostTokens;
  uint32_t users_files_open_ = 0;
};

}  // namespace mote::lang
