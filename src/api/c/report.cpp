// What a load found, its diagnostics and a script's fault, as C sees them.
#include "api/c/handle.h"

using namespace mote;
using namespace mote::api;

namespace {

static_assert(MOTE_SEVERITY_WARNING == static_cast<int>(Severity::Warning) &&
              MOTE_SEVERITY_NOTE == static_cast<int>(Severity::Note));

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
               keep(from.hint),
               keep(format_diagnostic(from)),
               code_name(from.code).data()};  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
  }
  report.text = report.arena.text(text.substr(0, text.find_last_not_of('\n') + 1));
  report.diagnostics = kept;
}

void describe_source(SourceReport& report, const Loaded& loaded) {
  Arena& arena = report.arena;
  const std::span<const char*> files = arena.array<const char*>(loaded.files.size());
  for (size_t i = 0; i < files.size(); ++i) files[i] = arena.text(loaded.files[i]).data();
  const std::span<const char*> effects = arena.array<const char*>(loaded.effects.size());
  for (size_t i = 0; i < effects.size(); ++i) effects[i] = arena.text(loaded.effects[i].name).data();
  report.source = {files.data(),   files.size(),      effects.data(),
                   effects.size(), loaded.has_script, loaded.script_runs_itself};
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
  try {
    describe_source(source.emplace(&memory), loaded);
  } catch (const std::bad_alloc&) {
    source.reset();
  }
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

const mote_diagnostic* mote_diagnostic_at(mote_world* world, size_t index) {
  return look(world, [&] {
    return world->report && index < world->report->diagnostics.size() ? &world->report->diagnostics[index]
                                                                      : nullptr;
  });
}
