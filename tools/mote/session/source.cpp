#include "session/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <iterator>
#include <set>

#include "base/suggest.h"
#include "input/fault.h"
#include "input/files.h"
#include "input/text.h"
#include "session/foreign.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

constexpr std::string_view kRecordingMagic = "MOTEREC\n";
constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

std::vector<Remark> remarks_of(mote_world* world) {
  std::vector<Remark> remarks;
  while (const mote_diagnostic* found = mote_diagnostic_at(world, remarks.size())) {
    Remark& remark =
        remarks.emplace_back(Remark{found->severity, found->file, found->line, found->column, found->length,
                                    found->code, found->message, found->hint, found->text});
    if (!remark.text.ends_with('\n')) remark.text += '\n';
  }
  return remarks;
}

void warn_of_images(const World& world, Source& source) {
  for (const std::string& path : world.wanted_images()) {
    const std::string& why_not = source.files->read_image(path).why_not;
    if (why_not.empty()) continue;
    source.remarks.push_back(remark_of({.severity = Severity::Warning,
                                        .file = path,
                                        .message = "cannot read this image: " + why_not,
                                        .hint = "a placeholder is drawn instead",
                                        .code = Code::UnreadableFile}));
  }
}

Source load_files(std::shared_ptr<SourceFiles> files, const WorldPlan& plan) {
  auto world = std::make_shared<World>(plan);
  const mote_result result = world->load(files);
  Source source{.path = files ? files->path() : "", .files = files, .remarks = remarks_of(world->get())};
  if (result == MOTE_COMPILE_ERROR) return source;
  world->require(result);
  if (files) warn_of_images(*world, source);
  const mote_source* found = mote_get_source(world->get());
  if (found == nullptr) throw std::bad_alloc();
  source.has_script = found->has_script;
  source.script_runs_itself = found->runs_itself;
  // A file's own effects come after what it imports, and hide that.
  std::set<std::string_view> seen;
  for (size_t i = found->effect_count; i-- > 0;) {
    if (seen.insert(found->effects[i]).second)
      source.effects.push_back(describe_effect(world->get(), found->effects[i]));
  }
  std::ranges::reverse(source.effects);
  source.worlds = std::make_shared<WorldStock>(std::move(files), std::move(world));
  return source;
}

Source load_foreign(const std::string& path, std::string bytes, const WorldPlan& plan) {
  const auto files = std::make_shared<SourceFiles>(path, std::move(bytes));
  importers::Result result = convert_foreign(*files);
  Source source{.path = files->path(), .files = files};
  if (!result.failed()) {
    files->substitute(files->path(), std::move(result.source));
    for (importers::Image& image : result.images)
      files->substitute(files->path_beside(image.name), std::move(image.bytes));
    source = load_files(files, plan);
  }
  source.foreign = true;
  std::ranges::transform(result.diagnostics, std::inserter(source.remarks, source.remarks.begin()),
                         remark_of);
  return source;
}

Source refused_file(const std::string& path, const std::string& message, std::string hint) {
  return {.path = path,
          .remarks = {remark_of(
              {.file = path, .message = message, .hint = std::move(hint), .code = Code::UnreadableFile})}};
}

const Effect& first_effect(const Source& source) {
  const std::vector<const Effect*> listed = listed_effects(source);
  if (!listed.empty()) return *listed[0];
  for (const Effect& effect : source.effects) {
    if (!effect.imported) return effect;
  }
  throw file_fault(
      source.path,
      source.has_script ? "this script defines no effect" : "there is no effect or script in this file",
      "`mote new NAME` writes an effect to start from");
}

std::string_view name_at_start(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_first_not_of(kNameCharacters));
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && name_at_start(text) == text && (text[0] < '0' || text[0] > '9');
}

bool What::is_recording() const { return has_extension(path, ".moterec"); }

What parse_what(const std::string& what) {
  if (what.find_first_of("./\\:") == std::string::npos) return {"", what};
  const size_t colon = what.rfind(':');
  if (colon == std::string::npos || file_exists(what) || !is_identifier(what.substr(colon + 1)))
    return {what, ""};
  return {what.substr(0, colon), what.substr(colon + 1)};
}

Remark remark_of(const Diagnostic& diagnostic) {
  const mote_severity severity = diagnostic.severity == Severity::Error     ? MOTE_SEVERITY_ERROR
                                 : diagnostic.severity == Severity::Warning ? MOTE_SEVERITY_WARNING
                                                                            : MOTE_SEVERITY_NOTE;
  return {severity,           diagnostic.file,   diagnostic.line,
          diagnostic.column,  diagnostic.length, std::string(code_name(diagnostic.code)),
          diagnostic.message, diagnostic.hint,   format_diagnostic(diagnostic)};
}

std::string text_of(std::span<const Remark> remarks) {
  std::string text;
  for (const Remark& remark : remarks) text += remark.text;
  return text;
}

Source load_text(const std::string& path, std::string text, const WorldPlan& plan) {
  return load_files(std::make_shared<SourceFiles>(path, std::move(text)), plan);
}

Source load_source(const std::string& path, const WorldPlan& plan) {
  if (path.empty()) return load_files(nullptr, plan);
  std::string why_not;
  std::optional<std::string> text =
      try_to_read_file(path, std::max(kMostSourceBytes, importers::kMostFileBytes), why_not);
  if (!text) {
    // Notepad adds that ending unasked, and Windows hides it.
    const std::string hint = file_exists(path + ".txt") ? fmt::format("did you mean `{}.txt`?", path) : "";
    return refused_file(path, "cannot read this file: " + why_not, hint);
  }
  if (text->starts_with(kRecordingMagic)) {
    return refused_file(path, "this is a recording, not Mote source",
                        "`mote play`, `render` and `trace` take a recording whose name ends in .moterec");
  }
  // What loads as Mote source is that, whatever it is called or looks like.
  Source source = load_text(path, text->substr(0, kMostSourceBytes + 1), plan);
  if (source.ok() || !is_foreign(path, *text)) return source;
  return load_foreign(path, std::move(*text), plan);
}

Source require_source(const std::string& path, const WorldPlan& plan) {
  Source source = load_source(path, plan);
  if (!source.ok()) throw Fault::from_report(text_of(source.remarks));
  std::fputs(text_of(source.remarks).c_str(), stderr);
  return source;
}

std::vector<const Effect*> listed_effects(const Source& source) {
  std::vector<const Effect*> listed;
  for (const Effect& effect : source.effects) {
    const bool own = source.path.empty() || !effect.imported;
    if (own && !effect.name.starts_with('_')) listed.push_back(&effect);
  }
  return listed;
}

const Effect* find_effect(const Source& source, std::string_view name) {
  const auto found = std::ranges::find(source.effects, name, &Effect::name);
  return found == source.effects.end() ? nullptr : &*found;
}

const Effect& require_effect(const Source& source, const std::string& name) {
  if (name.empty() && !source.path.empty()) return first_effect(source);
  if (const Effect* effect = find_effect(source, name)) return *effect;
  Suggester suggester(name);
  for (const Effect* effect : listed_effects(source)) suggester.consider(effect->name);
  std::string hint = suggester.hint();
  if (!source.path.empty()) {
    throw file_fault(source.path, fmt::format("there is no effect `{}` in this file", name),
                     hint.empty() ? fmt::format("`mote list {}` shows those it has", source.path) : hint);
  }
  if (file_exists(name)) hint = fmt::format("for the file, type `./{}`", name);
  if (file_exists(name + ".mote")) hint = fmt::format("did you mean `{}.mote`?", name);
  throw Fault(fmt::format("the library has no effect `{}`", name),
              hint.empty() ? "`mote list` shows those it has" : hint);
}

std::vector<const Effect*> with_templates(const Source& source, const Effect& effect) {
  std::vector<const Effect*> chain;
  const Effect* next = &effect;
  while (next != nullptr && std::ranges::find(chain, next) == chain.end()) {
    chain.push_back(next);
    next = find_effect(source, template_in_source(*next));
  }
  return chain;
}

std::string_view name_in_source(const Effect& effect) {
  std::string_view text = trimmed(effect.source);
  while (text.starts_with('#'))
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  return name_at_start(text.substr(name_at_start(text).size()));
}

std::string_view template_in_source(const Effect& effect) {
  const std::string_view name = name_in_source(effect);
  const auto after_name = static_cast<size_t>(name.data() - effect.source.data()) + name.size();
  const std::string_view rest = trimmed(std::string_view(effect.source).substr(after_name));
  return rest.starts_with('=') ? name_at_start(rest.substr(1)) : std::string_view();
}

std::string description_of(const Effect& effect) {
  std::string text(trimmed(effect.description));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace mote::tool
