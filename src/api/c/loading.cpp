#include "api/c/handle.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

namespace {

std::vector<std::string> roots_of(const mote_world& world) {
  return {world.import_roots.begin(), world.import_roots.end()};
}

}  // namespace

mote_result mote_load_library(mote_world* world) {
  return enter(world, Does::Alter, [&] { return world->report_load(world->engine.load_library()); });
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
      refusal.file_error(name, "this source is longer than the limit of " +
                                   std::to_string(world->engine.options().source.source_bytes) + " bytes");
      return world->report_load({.diagnostics = {refusal.all().front()}});
    }
    return world->report_load(world->engine.load_source(name, {text, bytes}, roots_of(*world)));
  });
}

mote_result mote_add_import_root(mote_world* world, const char* folder) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    if (folder == nullptr) return fail_on_null(*world, "folder");
    world->import_roots.emplace_back(folder);
    return MOTE_OK;
  });
}

const mote_effect* mote_effect_at(mote_world* world, size_t index) {
  return look(world, [&]() -> const mote_effect* {
    const std::span<const kernel::EffectInfo* const> effects = world->shown().world().effects();
    if (index >= effects.size()) return nullptr;
    const kernel::EffectInfo& info = *effects[index];
    world->effect = {c_text(info.name), c_text(info.description), info.tick_rate, info.space == Atom::Pixels,
                     info.looping};
    return &world->effect;
  });
}

const mote_parameter* mote_parameter_at(mote_world* world, const char* effect, size_t index) {
  return look(world, [&]() -> const mote_parameter* {
    const kernel::EffectInfo* info = effect != nullptr ? world->shown().world().find_effect(effect) : nullptr;
    if (info == nullptr || index >= info->parameters.size()) return nullptr;
    world->parameter = {c_text(info->parameters[index].name), to_c_value(info->parameters[index].value)};
    return &world->parameter;
  });
}
