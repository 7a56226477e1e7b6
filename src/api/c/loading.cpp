#include <algorithm>

#include "api/c/handle.h"

using namespace mote;
using namespace mote::api;

namespace {

constexpr size_t kMostReasonBytes = 240;

std::vector<std::string> roots_of(const mote_world& world) {
  return {world.import_roots.begin(), world.import_roots.end()};
}

}  // namespace

mote_result mote_load_library(mote_world* world) {
  return enter(world, Does::Alter, [&] { return world->report_load(world->engine.load_library()); });
}

mote_result mote_load_from_library(mote_world* world, const char* const* effects, size_t count) {
  return enter(world, Does::Alter, [&] {
    if (count > kMostNamedEffects)
      return world->fail(MOTE_BAD_ARGUMENT, "one call takes at most ", uint64_t{kMostNamedEffects}, " names");
    if (count > 0 && (effects == nullptr || std::count(effects, effects + count, nullptr) > 0))
      return fail_on_null(*world, "effects");
    const std::vector<std::string_view> names(effects, effects + count);
    const mote_result result = world->report_load(world->engine.load_from_library(names));
    return result == MOTE_COMPILE_ERROR ? mote_result{MOTE_UNKNOWN_NAME} : result;
  });
}

mote_result mote_load_file(mote_world* world, const char* path) {
  return enter(world, Does::Alter, [&] {
    if (path == nullptr) return fail_on_null(*world, "path");
    return world->report_load(world->engine.load_file(path, roots_of(*world)));
  });
}

mote_result mote_load_source(mote_world* world, const char* name, const char* text, size_t bytes) {
  return enter(world, Does::Alter, [&] {
    if (name == nullptr) return fail_on_null(*world, "name");
    if (text == nullptr && bytes > 0) return fail_on_null(*world, "text");
    if (bytes > world->engine.options().source.source_bytes) {
      Diagnostics refusal;
      refusal.file_error(Code::Limit, name,
                         "this source is longer than the limit of " +
                             std::to_string(world->engine.options().source.source_bytes) + " bytes");
      return world->report_load({.diagnostics = {refusal.all().front()}});
    }
    return world->report_load(world->engine.load_source(name, {text, bytes}, roots_of(*world)));
  });
}

mote_result mote_unload(mote_world* world, const char* name) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (name == nullptr) return fail_on_null(*world, "name");
    const Unloaded unloaded = world->engine.unload(name);
    if (unloaded == Unloaded::Unknown)
      return world->fail(MOTE_UNKNOWN_NAME, "no source is loaded as ", Quoted{name});
    return unloaded == Unloaded::Faulted ? world->report_fault() : MOTE_OK;
  });
}

mote_result mote_add_import_root(mote_world* world, const char* folder) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (folder == nullptr) return fail_on_null(*world, "folder");
    world->import_roots.emplace_back(folder);
    return MOTE_OK;
  });
}

const mote_source* mote_get_source(mote_world* world) {
  return look(world, [&] { return world->source ? &world->source->source : nullptr; });
}

std::optional<std::string> mote_world::read_file(std::string_view path, size_t limit, std::string& why_not) {
  const void* bytes = nullptr;
  size_t count = 0;
  const bool found = options.reader.read(options.reader.user, std::string(path).c_str(), &bytes, &count);
  if (bytes == nullptr && count > 0) {
    why_not = "the reader gave a count, but no bytes";
    return std::nullopt;
  }
  const std::string_view given(static_cast<const char*>(bytes), count);
  if (found) return std::string(count > limit ? given.substr(0, limit + 1) : given);
  why_not = given.substr(0, kMostReasonBytes);
  return std::nullopt;
}
