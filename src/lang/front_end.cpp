#include "lang/front_end.h"

#include <algorithm>

#include "lang/check/checker.h"
#include "lang/syntax/loader.h"

namespace mote::lang {
namespace {

bool imports_library(const ParsedFile* file) { return file->is_users() && file->imports_library; }

const Module* check_subject(Subject subject, const Source& source, const Limits& limits, Arena& arena,
                            Diagnostics& diagnostics, std::span<const std::string_view> wanted = {}) {
  Arena scratch(arena.upstream());
  Names names;
  Loader loader(source, limits, names, arena, scratch, diagnostics);
  if (source.compiled_library || subject == Subject::PartOfLibrary) loader.put_off_standard();
  if (!loader.load_prelude()) return nullptr;
  if (subject == Subject::Library || subject == Subject::PartOfLibrary) loader.load_library();
  if (subject == Subject::Source) loader.load_source();
  if (!loader.is_worth_checking()) return nullptr;

  Reach reach;
  for (const std::string_view name : wanted) reach.wanted.push_back(names.intern(name));
  if (!diagnostics.failed() && source.compiled_library &&
      std::ranges::any_of(loader.files(), imports_library))
    reach.lent_atoms = source.compiled_library();
  reach.is_partial = subject == Subject::PartOfLibrary || reach.lends();
  reach.is_partial ? loader.parse_what_is_named() : loader.parse_all_put_off();
  if (!loader.is_worth_checking()) return nullptr;
  Session session{subject, loader, names, arena, scratch, diagnostics};
  return Checker(session, limits, std::move(reach)).run();
}

}  // namespace

const Module* check_source(const Source& source, const Limits& limits, Arena& arena,
                           Diagnostics& diagnostics) {
  return check_subject(Subject::Source, source, limits, arena, diagnostics);
}

const Module* check_library(Arena& arena, Diagnostics& diagnostics, const Standard& standard) {
  return check_subject(Subject::Library, {.standard = standard}, {}, arena, diagnostics);
}

const Module* check_part_of_library(std::span<const std::string_view> names, Arena& arena,
                                    Diagnostics& diagnostics, const Standard& standard) {
  return check_subject(Subject::PartOfLibrary, {.standard = standard}, {}, arena, diagnostics, names);
}

bool check_prelude(Diagnostics& diagnostics, const Standard& standard) {
  Arena arena;
  return check_subject(Subject::Prelude, {.standard = standard}, {}, arena, diagnostics) != nullptr;
}

}  // namespace mote::lang
