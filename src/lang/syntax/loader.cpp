#include "lang/syntax/loader.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/utf8.h"
#include "lang/syntax/parser.h"
#include "lang/syntax/source_paths.h"

namespace mote::lang {
namespace {

constexpr Limits kDefaultLimits;
constexpr size_t kMostPasses = 16;            // Looking for what is named. After that, all is parsed.
constexpr uint64_t kProgramBytesInFiles = 4;  // All files together may be this many times the limit for one.

size_t first_bad_byte(std::string_view text) {
  size_t at = 0;
  while (at < text.size()) {
    if (static_cast<uint8_t>(text[at]) < 0x80) {
      ++at;
      continue;
    }
    const Decoded next = decode_utf8(text.substr(at));
    if (!next.valid) break;
    at += next.bytes;
  }
  return at;
}

bool has_source_extension(std::string_view name) {
  return name.ends_with(".mote") || name.ends_with(".chasm");
}

const EmbeddedFile* file_called(std::string_view name, std::span<const EmbeddedFile> files) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name || file.name.substr(0, file.name.rfind('.')) == name) return &file;
  }
  return nullptr;
}

bool is_within_bounds(const Standard& standard) {
  size_t bytes = 0;
  for (const std::span<const EmbeddedFile> files : {standard.prelude, standard.library}) {
    for (const EmbeddedFile& file : files) bytes += file.name.size() + file.text.size();
  }
  return standard.prelude.size() + standard.library.size() <= kMostFiles &&
         bytes <= kDefaultLimits.source_bytes;
}

bool is_built_in(const Standard& standard, FileKind kind) {
  return kind == FileKind::Prelude ? standard.prelude.data() == prelude_files().data()
                                   : standard.library.data() == library_files().data();
}

bool belongs_in(FileKind kind, const Syntax& item) {
  if (kind == FileKind::Prelude) return item.form == Form::Function;
  return kind != FileKind::Library || is_plain_assignment(item) ||
         (item.form >= Form::Import && item.form != Form::Extern);
}

}  // namespace

bool Loader::load_prelude() {
  if (!is_within_bounds(source_.standard)) {
    diagnostics_.file_error(Code::Limit, "std", "the prelude and the library are too large together");
    return false;
  }
  for (const EmbeddedFile& file : source_.standard.prelude)
    load(join({"prelude/", file.name}), file.text, FileKind::Prelude);
  return true;
}

void Loader::load_library() {
  for (const EmbeddedFile& file : source_.standard.library) load_library_file(file);
}

void Loader::load_source() { load(std::string(source_.name), source_.text, FileKind::Root); }

bool Loader::is_worth_checking() const {
  const auto loses_text = [](const Diagnostic& found) {
    return found.severity == Severity::Error &&
           (found.code == Code::Limit || found.code == Code::UnreadableFile || found.code == Code::Encoding ||
            found.code == Code::Misplaced);
  };
  return !diagnostics_.full() && std::ranges::none_of(diagnostics_.all(), loses_text);
}

ParsedFile* Loader::load_library_file(const EmbeddedFile& file) {
  std::string path = normal_path(join({"std/", file.name}));
  ParsedFile* known = find(path, false);
  return known != nullptr ? known : load(std::move(path), file.text, FileKind::Library);
}

ParsedFile* Loader::find(std::string_view path, bool users) {
  for (ParsedFile& file : files_) {
    if (file.is_users() == users && file.path == path) return &file;
  }
  return nullptr;
}

ParsedFile* Loader::load(std::string path, std::string_view text, FileKind kind) {
  ParsedFile& file = files_.emplace_back(ParsedFile{normal_path(path), kind, files_.size()});
  PlainText plain;
  if (file.is_users()) {
    ++users_files_;
    ++users_files_open_;
    // One that is too large may have been cut short, so it must stay too large.
    if (text.size() <= limits_.source_bytes) {
      plain = plain_text(text);
      text = plain.text;
    }
    text = kept_.text(is_source_text(path, text) ? text : "");
  } else if (!is_built_in(source_.standard, kind)) {
    text = kept_.text(text);
  }
  const uint32_t number = diagnostics_.add_file(std::move(path), text);
  if (plain.first_guess && !text.empty()) {
    const auto at = static_cast<uint32_t>(*plain.first_guess);
    diagnostics_.warning(Code::Encoding, {number, at, at + 1},
                         "this file is not UTF-8, so it is read as Windows-1252", "save it as UTF-8");
  }
  file.items = puts_off_ && !file.is_users() ? put_off(file, number) : parse_file(number, file.is_users());
  refuse_misplaced(file);
  for (const Syntax* item : file.items) {
    if (item->form == Form::Import && kind != FileKind::Prelude && !diagnostics_.full()) follow(file, *item);
  }
  file.lacks_import |= damage_.mentions("import");
  if (file.is_users()) --users_files_open_;
  file.loading = false;
  loaded_.push_back(&file);
  return &file;
}

bool Loader::is_source_text(const std::string& path, std::string_view text) {
  const size_t most = std::min<size_t>(limits_.source_bytes, INT32_MAX);
  users_bytes_ += text.size();
  if (text.size() > most) {
    diagnostics_.file_error(Code::Limit, path,
                            join({"this file is larger than the limit of ", std::to_string(most), " bytes"}));
  } else if (users_bytes_ > kProgramBytesInFiles * most) {
    diagnostics_.file_error(Code::Limit, path, "with this file, the program's files are too large together");
  } else if (text.find('\0') != std::string_view::npos) {
    diagnostics_.file_error(Code::UnreadableFile, path, "this is a binary file, not Mote source",
                            "a .mote file is UTF-8 text");
  } else {
    return true;
  }
  return false;
}

void Loader::refuse_misplaced(const ParsedFile& file) {
  for (const Syntax* item : file.items) {
    if (belongs_in(file.kind, *item) || damage_.touches(item->range)) continue;
    diagnostics_.error(
        Code::Misplaced, item->range,
        file.kind == FileKind::Prelude ? "the prelude holds only functions" : "the library holds no script");
    return;
  }
}

// Gives its imports.
Syntaxes Loader::put_off(ParsedFile& file, uint32_t number) {
  PutOff& outline = put_off_.emplace_back(PutOff{&file, number, outline_of(diagnostics_.file_text(number))});
  outline.items.resize(outline.sections.size());
  std::vector<const Syntax*> imports;
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const Section& section = outline.sections[i];
    if (section.kind != Section::Kind::Import) continue;
    const Syntaxes items = outline.items[i].emplace(parse({number, section.begin, section.end}, false));
    imports.insert(imports.end(), items.begin(), items.end());
  }
  return scratch_.copy(imports);
}

void Loader::parse_all_put_off() {
  for (const PutOff& outline : put_off_) {
    outline.file->items = parse_file(outline.number, false);
    refuse_misplaced(*outline.file);
  }
}

void Loader::parse_what_is_named() {
  // Most definitions name only those of earlier files, so going backwards takes few passes.
  for (size_t known = 0, passes = 0; known != names_.size() && !diagnostics_.full(); ++passes) {
    known = names_.size();
    for (auto outline = put_off_.rbegin(); outline != put_off_.rend(); ++outline) {
      for (size_t i = outline->sections.size(); i-- > 0;) {
        const Section& section = outline->sections[i];
        if (!outline->items[i] && (section.name.empty() || passes >= kMostPasses || names_.has(section.name)))
          outline->items[i] = parse({outline->number, section.begin, section.end}, false);
      }
    }
  }
  for (const PutOff& outline : put_off_) gather_items(outline);
}

void Loader::gather_items(const PutOff& outline) {
  std::vector<const Syntax*> items;
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const Section& section = outline.sections[i];
    if (const std::optional<Syntaxes>& parsed = outline.items[i]) {
      items.insert(items.end(), parsed->begin(), parsed->end());
    } else if (section.kind == Section::Kind::Effect) {
      items.push_back(scratch_.make(Syntax{.form = Form::Effect,
                                           .name = names_.intern(section.name),
                                           .name_at = section.begin,
                                           .range = {outline.number, section.begin, section.end}}));
    }
  }
  outline.file->items = scratch_.copy(items);
  refuse_misplaced(*outline.file);
}

Syntaxes Loader::parse_file(uint32_t file, bool is_users) {
  return parse({file, 0, static_cast<uint32_t>(diagnostics_.file_text(file).size())}, is_users);
}

Syntaxes Loader::parse(Range lines, bool is_users) {
  const uint32_t file = lines.file;
  const std::string_view text = diagnostics_.file_text(file).substr(lines.begin, lines.end - lines.begin);
  if (const uint32_t bad = lines.begin + static_cast<uint32_t>(first_bad_byte(text)); bad < lines.end) {
    diagnostics_.error(Code::Encoding, {file, bad, bad + 1}, "this byte is not UTF-8",
                       "if the file is text, type the character again and save it as UTF-8");
    return {};
  }
  // Mote's own files do not count against the user's limits.
  size_t& tokens_left = is_users ? users_tokens_left_ : standard_tokens_left_;
  const std::vector<Token> tokens = lex(lines, tokens_left, names_, diagnostics_);
  if (tokens.size() - 1 > tokens_left) {
    diagnostics_.file_error(
        Code::Limit, std::string(diagnostics_.file_name(file)),
        join({"the program has more than ", std::to_string(kMostTokens), " words and signs"}));
    return {};
  }
  tokens_left -= tokens.size() - 1;
  return Parser(file, tokens, is_users ? limits_ : kDefaultLimits, names_, scratch_, diagnostics_, &damage_)
      .parse_file();
}

void Loader::follow(ParsedFile& importer, const Syntax& import) {
  if (import.text == "std") {
    if (importer.imports_library) return;
    importer.imports_library = true;
    for (const EmbeddedFile& file : source_.standard.library) link(importer, load_library_file(file), import);
    return;
  }
  const size_t errors_before = diagnostics_.error_count();
  std::string why_not;
  const ParsedFile* imported = importer.is_users() ? load_beside(importer, import, why_not) : nullptr;
  if (imported == nullptr && diagnostics_.error_count() > errors_before) return;
  // A copy of a library file finds the library files that it imports.
  const EmbeddedFile* fallback =
      imported == nullptr ? file_called(import.text, source_.standard.library) : nullptr;
  if (fallback != nullptr) imported = load_library_file(*fallback);
  if (imported != nullptr) {
    importer.links.emplace_back(&import, imported);
    return link(importer, imported, import);
  }
  importer.lacks_import = true;
  if (why_not.empty())
    why_not = join({"there is no `", import.text, has_source_extension(import.text) ? "" : ".mote",
                    "` beside this file"});
  diagnostics_.error(Code::MissingImport, import.range,
                     join({"cannot import `", import.text, "`: ", why_not}));
}

ParsedFile* Loader::load_beside(const ParsedFile& importer, const Syntax& import, std::string& why_not) {
  if (!is_relative_name(import.text)) {
    why_not = "an import is a path from this file's folder, written with `/`";
    return nullptr;
  }
  if (!source_.read_import) {
    why_not = "this source has no folder to import from";
    return nullptr;
  }
  const std::string stem = path_beside(importer.path, import.text);
  const std::vector<std::string> paths =
      has_source_extension(stem) ? std::vector{normal_path(stem)}
                                 : std::vector{normal_path(stem + ".mote"), normal_path(stem + ".chasm")};
  for (const std::string& path : paths) {
    if (ParsedFile* known = find(path, true)) return known;
  }
  if (users_files_open_ > limits_.import_depth) {
    refuse_depth(import);
    return nullptr;
  }
  if (users_files_ >= kMostFiles) {
    why_not = join({"a program has at most ", std::to_string(kMostFiles), " files"});
    return nullptr;
  }
  for (const std::string& path : paths) {
    if (const std::optional<std::string> text = source_.read_import(path, why_not))
      return load(path, *text, FileKind::Imported);
    if (!why_not.empty()) break;
  }
  return nullptr;
}

void Loader::link(ParsedFile& importer, const ParsedFile* imported, const Syntax& import) {
  if (imported->loading) {
    diagnostics_.error(Code::Cycle, import.range,
                       join({"importing `", import.text, "` makes a cycle: it leads back to this file"}),
                       "move what both need into a third file");
    importer.lacks_import = true;
    return;
  }
  importer.lacks_import |= imported->lacks_import;
  importer.imports |= imported->imports;
  importer.imports.set(imported->number);
  if (!imported->is_users()) return;
  importer.import_depth = std::max(importer.import_depth, imported->import_depth + 1);
  if (imported->import_depth == limits_.import_depth && !diagnostics_.failed()) refuse_depth(import);
}

void Loader::refuse_depth(const Syntax& import) {
  diagnostics_.error(Code::Limit, import.range,
                     join({"imports go more than ", std::to_string(limits_.import_depth), " deep"}));
}

}  // namespace mote::lang
