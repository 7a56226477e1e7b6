#include "editing/server/rename.h"

#include <algorithm>

#include "base/utf8.h"
#include "editing/server/keywords.h"
#include "editing/server/navigation.h"
#include "editing/server/uri.h"
#include "lang/library_names.h"
#include "lang/syntax/names.h"

namespace mote::editing::lsp {
namespace {

using lang::join;

struct Replacement {
  uint32_t end = 0;
  std::string text;
};

struct RenamedFile {
  File file;
  std::map<uint32_t, Replacement> replacements;  // By where they begin.
};

// The engine looks these up by name, so no analysis would see what a rename breaks.
void refuse_special_name(const lang::Symbol& symbol, std::string_view name) {
  constexpr std::string_view kHooks[] = {"main", "on_init", "on_tick", "on_draw", "on_unload"};
  if (symbol.kind == lang::SymbolKind::Function && std::ranges::count(kHooks, name) > 0)
    throw RenameRefused(join({"the host calls `", name, "` by its name"}));
  if (symbol.kind == lang::SymbolKind::OwnField && name == "vel")
    throw RenameRefused("`vel` has a meaning of its own: walls mirror it, and `heading` follows it");
}

void refuse_bad_spelling(const lang::Symbol& symbol, const std::string& name) {
  constexpr size_t kLongestName = 255;
  const bool is_module_name = symbol.name.starts_with('@');
  const Tokens tokens(std::string_view(name).substr(0, kLongestName));
  if (tokens.text_of(0) != name ||
      !tokens.is(0, is_module_name ? lang::TokenKind::ModuleName : lang::TokenKind::Word))
    throw RenameRefused(join(
        {"`", printable(name), "` is no name: use ASCII letters, digits and `_`, and start with no digit"}));
  if (!is_module_name && !tokens.is_name(0)) throw RenameRefused(join({"`", name, "` is a reserved word"}));
}

// A definition may hide another, but nobody renames in order to.
void refuse_hiding(const Program& program, const lang::Symbol& symbol, const std::string& name) {
  if (symbol.container || symbol.kind == lang::SymbolKind::Local) return;
  for (const lang::SymbolId id : program.analysis().visible_at(0)) {
    const lang::Symbol& other = program.symbol(id);
    if (other.name != name || other.kind != symbol.kind) continue;
    throw RenameRefused(join({"`", name,
                              other.origin == lang::Origin::User      ? "` is defined already"
                              : other.origin == lang::Origin::Library ? "` is a name of the library"
                                                                      : "` is built in"}));
  }
}

std::string name_of_file(const std::string& path) { return printable(path.substr(folder_part(path).size())); }

std::string line_in_words(const Location& location) {
  return "line " + std::to_string(location.span.start.line + 1) + " of " + name_of_file(location.path);
}

// Where an error kept the analysis from telling what the old name means, a use might be left behind.
void refuse_unknown_uses(Program& program, const std::string& name) {
  if (program.analysis().module != nullptr || keyword_with(name) != nullptr) return;
  const Tokens& tokens = program.tokens();
  for (int at = 0; at < tokens.size(); ++at) {
    if (tokens.text_of(at) != name || program.analysis().occurrence_at(tokens[at].end) != nullptr) continue;
    const Location place = program.locate({program.analysis().root, tokens[at].begin, tokens[at].end});
    throw RenameRefused(
        join({"an error hides what `", name, "` means on ", line_in_words(place), "; mend that first"}));
  }
}

// An atom is a value, so there is no telling whether a script will come to `play` it. One in an effect cannot
// get there.
void refuse_held_atom(Program& program, const std::string& name, std::string_view consequence) {
  const lang::Analysis& analysis = program.analysis();
  const lang::Symbol* defined = nullptr;  // The last effect that began before it.
  for (const lang::Occurrence& use : analysis.occurrences) {
    const lang::Symbol& symbol = program.symbol(use.symbol);
    if (symbol.kind == lang::SymbolKind::Effect && use.role == lang::Role::Definition) defined = &symbol;
    if (symbol.kind != lang::SymbolKind::Atom || symbol.name != name) continue;
    if (defined == nullptr || defined->extent.file != use.range.file || defined->extent.end < use.range.end)
      throw RenameRefused(join({"`:", name, "` on ", line_in_words(program.locate(use.range)), consequence}));
  }
}

void refuse_changed_atoms(Program& program, const std::string& old_name, const std::string& new_name) {
  refuse_unknown_uses(program, ":" + old_name);
  refuse_held_atom(program, old_name, " may be played as this effect; change that atom first");
  if (lang::library_has_effect(new_name))
    refuse_held_atom(program, new_name, " would play this effect in place of the library's");
}

// Each of the user's files once, by the first of its names that is met.
void add_files(Program& program, std::map<std::string, RenamedFile>& files) {
  for (uint32_t number = 0; number < program.analysis().files.size(); ++number) {
    if (program.analysis().files[number].origin != lang::Origin::User) continue;
    const File& file = program.file(number);
    const File& known = files.try_emplace(file.identity(), RenamedFile{file, {}}).first->second.file;
    if (known.text != file.text && known.text->plain() != file.text->plain())
      throw RenameRefused(join({name_of_file(file.path), " is open by two names, with different texts"}));
  }
}

// Unless an `extern fn` ends with the host's name for it, its own name is that.
bool is_bound_by_name(const File& file, const lang::Symbol& symbol) {
  if (symbol.kind != lang::SymbolKind::Function) return false;
  const Range extent = symbol.extent;
  const Tokens tokens(std::string_view(file.text->plain()).substr(extent.begin, extent.end - extent.begin));
  return tokens.is(0, lang::Name::Extern) && !tokens.is(tokens.size() - 1, lang::TokenKind::String);
}

std::string renamed_text(const RenamedFile& renamed) {
  const std::string& old_text = renamed.file.text->plain();
  std::string text;
  size_t copied = 0;
  for (const auto& [begin, replacement] : renamed.replacements) {
    text.append(old_text, copied, begin - copied) += replacement.text;
    copied = replacement.end;
  }
  return text.append(old_text, copied);
}

// The occurrences must pair off, and so must their symbols.
void refuse_changed_meaning(Program& before, Program& after, const std::string& name) {
  const std::vector<lang::Occurrence>& old_uses = before.analysis().occurrences;
  const std::vector<lang::Occurrence>& new_uses = after.analysis().occurrences;
  std::map<lang::SymbolId, lang::SymbolId> forward;
  std::map<lang::SymbolId, lang::SymbolId> backward;
  for (size_t i = 0; i < old_uses.size(); ++i) {
    const lang::SymbolId was = old_uses[i].symbol;
    const lang::SymbolId is = i < new_uses.size() ? new_uses[i].symbol : 0;
    const bool is_same = i < new_uses.size() && forward.try_emplace(was, is).first->second == is &&
                         backward.try_emplace(is, was).first->second == was &&
                         before.symbol(was).kind == after.symbol(is).kind &&
                         before.symbol(was).origin == after.symbol(is).origin;
    if (is_same) continue;
    const bool is_field = i < new_uses.size() && after.symbol(is).field && after.symbol(is).name == name;
    throw RenameRefused(join(
        {"`", name, is_field ? "` would be the built-in field on " : "` would clash with another name on ",
         line_in_words(before.locate(old_uses[i].range))}));
  }
  if (after.analysis().diagnostics.error_count() <= before.analysis().diagnostics.error_count()) return;
  for (const Diagnostic& fault : after.analysis().diagnostics.all()) {
    const auto is_old = [&](const Diagnostic& old) {
      return old.code == fault.code && old.line == fault.line;
    };
    if (fault.severity == Severity::Error &&
        std::ranges::none_of(before.analysis().diagnostics.all(), is_old))
      throw RenameRefused(join({"`", name, "` would make an error: ", printable(fault.message)}));
  }
}

}  // namespace

const lang::Occurrence& renameable_at(Program& program, uint32_t offset) {
  const lang::Occurrence* occurrence = program.analysis().occurrence_at(offset);
  if (occurrence == nullptr) throw RenameRefused("there is no name here to rename");
  const lang::Symbol& symbol = program.symbol(occurrence->symbol);
  if (symbol.kind == lang::SymbolKind::Atom)
    throw RenameRefused("an atom is a value, and has no definition to rename");
  if (symbol.origin == lang::Origin::Library || own_text(program.path()))
    throw RenameRefused(join({"`", symbol.name, "` belongs to the library"}));
  if (symbol.origin != lang::Origin::User || !symbol.definition)
    throw RenameRefused(join({"`", symbol.name, "` is built in"}));
  refuse_special_name(symbol, symbol.name);
  return *occurrence;
}

std::map<std::string, std::vector<Edit>> rename_at(Workspace& workspace,
                                                   const std::shared_ptr<Program>& program, uint32_t offset,
                                                   std::string new_name) {
  const lang::SymbolId id = renameable_at(*program, offset).symbol;
  const lang::Symbol& symbol = program->symbol(id);
  if (symbol.name.starts_with('@') && !new_name.starts_with('@')) new_name.insert(0, "@");
  if (new_name == symbol.name) return {};
  refuse_bad_spelling(symbol, new_name);
  refuse_special_name(symbol, new_name);
  refuse_hiding(*program, symbol, new_name);

  // An importer that never says the old name may yet clash with the new one.
  const std::vector<std::shared_ptr<Program>> programs = programs_that_see(workspace, program, id, "import");
  std::map<std::string, RenamedFile> files;  // By identity.
  for (const std::shared_ptr<Program>& user : programs) {
    refuse_unknown_uses(*user, symbol.name);
    if (symbol.kind == lang::SymbolKind::Effect) refuse_changed_atoms(*user, symbol.name, new_name);
    add_files(*user, files);
    for (const lang::Occurrence* occurrence : occurrences_in(*user, *program, id)) {
      const Range range = occurrence->range;
      files.at(user->file(range.file).identity()).replacements[range.begin] = {
          range.begin + static_cast<uint32_t>(symbol.name.size()), new_name};
    }
  }
  if (const File& home = program->file(symbol.extent.file); is_bound_by_name(home, symbol))
    files.at(home.identity()).replacements[symbol.extent.end] = {symbol.extent.end,
                                                                 join({" = \"", symbol.name, "\""})};

  Workspace::Texts renamed;
  std::map<std::string, std::vector<Edit>> edits;
  for (const auto& [identity, changed] : files) {
    if (changed.replacements.empty()) continue;
    renamed[identity] = std::make_shared<Text>(renamed_text(changed), workspace.encoding);
    for (const auto& [begin, replacement] : changed.replacements)
      edits[changed.file.path].push_back(changed.file.text->edit(begin, replacement.end, replacement.text));
  }
  for (const std::shared_ptr<Program>& user : programs) {
    if (const std::shared_ptr<Program> after = workspace.program_with(user->path(), renamed))
      refuse_changed_meaning(*user, *after, new_name);
  }
  return edits;
}

}  // namespace mote::editing::lsp
