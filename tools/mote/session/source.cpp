#include "session/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "api/files.h"
#include "api/record_format.h"
#include "base/suggest.h"
#include "input/fault.h"
#include "input/files.h"
#include "input/text.h"
#include "lang/front_end.h"
#include "script/machine.h"

namespace mote::tool {
namespace {

constexpr lang::Limits kSourceLimits;
constexpr std::string_view kNameCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

bool has_entry(const lang::Module& module) {
  const auto is_entry = [](const lang::Function* function) {
    const std::string_view name = function->name;
    return name == "main" || name == "on_init" || name == "on_tick" || name == "on_draw";
  };
  const auto does_something = [](const lang::Node* statement) {
    return statement->kind != lang::NodeKind::Declare;
  };
  return std::ranges::any_of(module.functions, is_entry) ||
         (module.top_level != nullptr &&
          std::ranges::any_of(module.top_level->body->children, does_something));
}

void compile_module(const lang::Module* module, Diagnostics& diagnostics, Source& source) {
  Memory* memory = std::pmr::new_delete_resource();
  if (module != nullptr) source.program = kernel::compile(*module, {}, memory, diagnostics);
  if (source.program && script::has_script(*module)) {
    source.has_script = true;
    source.script_has_entry = has_entry(*module);
    if (!script::compile(*module, {}, memory, diagnostics)) source.program = nullptr;
  }
  source.diagnostics.assign(diagnostics.all().begin(), diagnostics.all().end());
}

const kernel::EffectInfo& first_effect(const Source& source) {
  const std::vector<const kernel::EffectInfo*> listed = listed_effects(source);
  if (!listed.empty()) return *listed[0];
  for (const kernel::EffectInfo& effect : source.effects()) {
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

Source compile_text(const std::string& path, std::string text) {
  Source source{.path = api::with_forward_slashes(path), .text = std::move(text)};
  source.files.push_back({path, source.text});
  const std::string root = api::folder_of(source.path);
  const auto read_import = [&](const std::string& import, std::string& why_not) {
    std::optional<std::string> found =
        api::read_file_under({&root, 1}, import, kSourceLimits.source_bytes, why_not);
    if (found || why_not.empty()) source.files.push_back({import, found.value_or("")});
    return found;
  };
  Arena arena;
  Diagnostics diagnostics;
  compile_module(
      lang::check_source({source.path, source.text, read_import}, kSourceLimits, arena, diagnostics),
      diagnostics, source);
  return source;
}

Source compile_source(const std::string& path) {
  Source source;
  Diagnostics diagnostics;
  if (path.empty()) {
    Arena arena;
    compile_module(lang::check_library(arena, diagnostics), diagnostics, source);
    return source;
  }
  std::string why_not;
  std::optional<std::string> text = api::read_file(path, kSourceLimits.source_bytes, why_not);
  if (!text) {
    // Notepad adds that ending unasked, and Windows hides it.
    const std::string hint = file_exists(path + ".txt") ? fmt::format("did you mean `{}.txt`?", path) : "";
    diagnostics.file_error(path, "cannot read this file: " + why_not, hint);
  } else if (text->starts_with(api::kRecordingMagic)) {
    diagnostics.file_error(path, "this is a recording, not Mote source",
                           "`mote play`, `render` and `trace` take a recording whose name ends in .moterec");
  } else {
    return compile_text(path, std::move(*text));
  }
  compile_module(nullptr, diagnostics, source);
  return source;
}

Source require_source(const std::string& path) {
  Source source = compile_source(path);
  if (!source.program) throw Fault(source.diagnostics);
  std::fputs(format_diagnostics(source.diagnostics).c_str(), stderr);
  return source;
}

std::vector<const kernel::EffectInfo*> listed_effects(const Source& source) {
  std::vector<const kernel::EffectInfo*> listed;
  for (const kernel::EffectInfo& effect : source.effects()) {
    const bool own = source.path.empty() || !effect.imported;
    if (own && !effect.name.starts_with('_')) listed.push_back(&effect);
  }
  return listed;
}

const kernel::EffectInfo* find_effect(const Source& source, std::string_view name) {
  const kernel::EffectInfo* found = nullptr;
  for (const kernel::EffectInfo& effect : source.effects()) {
    if (effect.name == name) found = &effect;  // A file's own come after what it imports, and hide that.
  }
  return found;
}

const kernel::EffectInfo& require_effect(const Source& source, const std::string& name) {
  if (name.empty() && !source.path.empty()) return first_effect(source);
  if (const kernel::EffectInfo* effect = find_effect(source, name)) return *effect;
  Suggester suggester(name);
  for (const kernel::EffectInfo* effect : listed_effects(source)) suggester.consider(effect->name);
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

std::vector<const kernel::EffectInfo*> with_templates(const Source& source,
                                                      const kernel::EffectInfo& effect) {
  std::vector<const kernel::EffectInfo*> chain;
  const kernel::EffectInfo* next = &effect;
  while (next != nullptr && std::ranges::find(chain, next) == chain.end()) {
    chain.push_back(next);
    next = find_effect(source, template_in_source(*next));
  }
  return chain;
}

std::string_view name_in_source(const kernel::EffectInfo& effect) {
  std::string_view text = trimmed(effect.source);
  while (text.starts_with('#'))
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  return name_at_start(text.substr(name_at_start(text).size()));
}

std::string_view template_in_source(const kernel::EffectInfo& effect) {
  const std::string_view name = name_in_source(effect);
  const auto after_name = static_cast<size_t>(name.data() - effect.source.data()) + name.size();
  const std::string_view rest = trimmed(effect.source.substr(after_name));
  return rest.starts_with('=') ? name_at_start(rest.substr(1)) : std::string_view();
}

std::string description_of(const kernel::EffectInfo& effect) {
  std::string text(trimmed(effect.description));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace mote::tool
