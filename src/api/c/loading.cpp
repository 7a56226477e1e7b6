#include "api/c/handle.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

namespace {

static_assert(MOTE_SEVERITY_WARNING == static_cast<int>(Severity::Warning) &&
              MOTE_SEVERITY_NOTE == static_cast<int>(Severity::Note));

std::vector<std::string> roots_of(const mote_world& world) {
  return {world.import_roots.begin(), world.import_roots.end()};
}

void fill(Report& report, std::span<const Diagnostic> diagnostics, std::string_view text) {
  const auto keep = [&](const std::string& piece) { return report.arena.text(piece).data(); };
  const std::span<mote_diagnostic> kept = report.arena.array<mote_diagnostic>(diagnostics.size());
  for (size_t i = 0; i < kept.size(); ++i) {
    const Diagnostic& from = diagnostics[i];
    kept[i] = {static_cast<mote_severity>(from.severity),
               from.line,
               from.column,
               from.length,
               keep(from.file),
               keep(from.message),
               keep(from.source_line),
               keep(from.hint)};
  }
  report.text = report.arena.text(text.substr(0, text.find_last_not_of('\n') + 1));
  report.diagnostics = kept;
}

// The result stands even if there is no memory to tell of it.
template <class Fill>
mote_result make_report(mote_world& world, mote_result result, Fill fill_report) {
  if (world.report && world.error == world.report->text.data()) world.error = "the last load had no errors";
  Report& report = world.report.emplace(&world.memory);
  try {
    fill_report(report);
    if (result != MOTE_OK) world.error = report.text.data();
  } catch (const std::bad_alloc&) {
    if (result != MOTE_OK)
      world.fail(result, mote_result_text(result), ", and there is no memory to say more");
  }
  return result;
}

}  // namespace

mote_result mote_world::report_load(const Loaded& loaded) {
  if (loaded.outcome == Loaded::Outcome::Faulted) return report_fault(loaded.diagnostics);
  const mote_result failure =
      loaded.outcome == Loaded::Outcome::Unreadable ? MOTE_FILE_ERROR : MOTE_COMPILE_ERROR;
  return make_report(*this, loaded.ok() ? MOTE_OK : failure, [&](Report& fresh) {
    if (loaded.diagnostics.empty() && loaded.ok()) return;
    std::string text;
    for (const Diagnostic& diagnostic : loaded.diagnostics) text += format_diagnostic(diagnostic);
    fill(fresh, loaded.diagnostics, text);
  });
}

mote_result mote_world::report_fault(std::span<const Diagnostic> warnings) {
  return make_report(*this, MOTE_SCRIPT_FAULT, [&](Report& fresh) {
    const script::Fault fault = engine.fault();
    std::vector<Diagnostic> all{fault.diagnostic};
    for (const script::StackEntry& entry : fault.stack) {
      all.push_back({.severity = Severity::Note,
                     .file = entry.file,
                     .line = entry.line,
                     .message = "in " + entry.function});
    }
    all.insert(all.end(), warnings.begin(), warnings.end());
    fill(fresh, all, script::format_fault(fault));
  });
}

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

const mote_diagnostic* mote_diagnostic_at(mote_world* world, size_t index) {
  return look(world, [&] {
    return world->report && index < world->report->diagnostics.size() ? &world->report->diagnostics[index]
                                                                      : nullptr;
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
