#include "lang/front_end.h"

#include "lang/check/checker.h"
#include "lang/syntax/loader.h"

namespace mote::lang {
namespace {

const Module* check_subject(Subject subject, const Source& source, const Limits& limits, Arena& arena,
                            Diagnostics& diagnostics) {
  Arena scratch(arena.upstream());
  Names names;
  Loader loader(source, limits, names, arena, scratch, diagnostics);
  if (!loader.load_prelude()) return nullptr;
  if (subject == Subject::Library) loader.load_library();
  if (subject == Subject::Source) loader.load_source();
  // Checking a file with holes in it would mostly report the holes again.
  if (diagnostics.failed()) return nullptr;
  return Checker(loader.files(), limits, names, arena, scratch, diagnostics).check(subject);
}

}  // namespace

const Module* check_source(const Source& source, const Limits& limits, Arena& arena,
                           Diagnostics& diagnostics) {
  return check_subject(Subject::Source, source, limits, arena, diagnostics);
}

const Module* check_library(Arena& arena, Diagnostics& diagnostics, const Standard& standard) {
  return check_subject(Subject::Library, {.standard = standard}, {}, arena, diagnostics);
}

bool check_prelude(Diagnostics& diagnostics, const Standard& standard) {
  Arena arena;
  return check_subject(Subject::Prelude, {.standard = standard}, {}, arena, diagnostics) != nullptr;
}

}  // namespace mote::lang
