#include <algorithm>
#include <map>
#include <utility>

#include "api/engine.h"
#include "api/files.h"
#include "api/frozen.h"
#include "kernel/compile.h"
#include "kernel/program.h"
#include "lang/library_names.h"

namespace mote::api {
namespace {

constexpr size_t kLongestQuotedName = 100;

std::vector<Diagnostic> copy_of_all(const Diagnostics& diagnostics) {
  return {diagnostics.all().begin(), diagnostics.all().end()};
}

std::string name_of_part(uint32_t number) { return std::string(kLibraryName) + "#" + std::to_string(number); }

void report_unknown_effect(std::string_view name, Diagnostics& diagnostics) {
  Suggester suggester(name);
  lang::suggest_library_effects(suggester);
  diagnostics.file_error(
      Code::UnknownEffect, std::string(kLibraryName),
      "the library has no effect `" + std::string(name.substr(0, kLongestQuotedName)) + "`",
      suggester.hint());
}

// Reads each file once, however often it is asked for.
auto remembering(decltype(lang::Source::read_import) read) {
  using Answer = std::pair<std::optional<std::string>, std::string>;
  return [read = std::move(read), known = std::map<std::string, Answer>()](const std::string& path,
                                                                           std::string& why_not) mutable {
    const auto [entry, is_new] = known.try_emplace(path);
    Answer& answer = entry->second;
    if (is_new) answer.first = read(path, answer.second);
    why_not = answer.second;
    return answer.first;
  };
}

bool has_read_library(const Diagnostics& diagnostics) {
  for (uint32_t file = 0; file < diagnostics.file_count(); ++file) {
    if (diagnostics.file_name(file).starts_with("std/")) return true;
  }
  return false;
}

bool runs_itself(const lang::Module& module) {
  const auto is_hook = [](const lang::Function* function) {
    const std::string_view name = function->name;
    return name == "main" || name == "on_init" || name == "on_tick" || name == "on_draw";
  };
  const auto acts = [](const lang::Node* statement) { return statement->kind != lang::NodeKind::Declare; };
  return std::ranges::any_of(module.functions, is_hook) ||
         (module.top_level != nullptr && std::ranges::any_of(module.top_level->body->children, acts));
}

}  // namespace

Loaded Engine::load_file(std::string_view path, std::span<const std::string> roots) {
  const std::string name = with_forward_slashes(path);
  std::string why_not;
  const size_t limit = options_.source.source_bytes;
  const std::optional<std::string> text =
      client_serves_files() ? client_->read_file(name, limit, why_not) : read_file(name, limit, why_not);
  if (!text) {
    if (why_not.empty()) why_not = "the host has no file of that name";
    Diagnostics diagnostics;
    diagnostics.file_error(Code::UnreadableFile, name, "cannot read this file: " + why_not);
    return {.outcome = Loaded::Outcome::Unreadable, .diagnostics = copy_of_all(diagnostics), .files = {name}};
  }
  const std::string folder = folder_of(name);
  std::vector<std::string> files{name};
  file_sources_.reserve(file_sources_.size() + 1);
  Loaded loaded = load({name, *text, import_reader(roots.empty() ? std::span(&folder, 1) : roots, files)});
  if (loaded.outcome != Loaded::Outcome::Refused) file_sources_.push_back(hash_bytes(name));
  loaded.files = std::move(files);
  return loaded;
}

Loaded Engine::load_source(std::string_view name, std::string_view text, std::span<const std::string> roots) {
  const std::string folder = client_serves_files() ? folder_of(name) : "";
  if (roots.empty() && client_serves_files()) roots = {&folder, 1};
  std::vector<std::string> files;
  Loaded loaded = load({name, text, roots.empty() ? nullptr : import_reader(roots, files)});
  loaded.files = std::move(files);
  return loaded;
}

std::optional<std::string> Engine::read_under(std::span<const std::string> roots, std::string_view path,
                                              size_t limit, std::string& why_not) const {
  if (!client_serves_files()) return read_file_under(roots, path, limit, why_not);
  if (is_named_under(roots, path)) return client_->read_file(path, limit, why_not);
  why_not = kOutsideRoots;
  return std::nullopt;
}

std::optional<std::string> Engine::read_image(const sim::World& shown, std::string_view path,
                                              std::span<const std::string> roots,
                                              std::string& why_not) const {
  std::vector<std::string> folders(roots.begin(), roots.end());
  bool is_named = false;
  for (uint32_t number = 0; number < shown.image_count(); ++number) {
    const sim::WantedImage wanted = shown.image(number);
    if (wanted.image == nullptr || wanted.image->file != path) continue;
    is_named = true;
    const bool has_folder =
        client_serves_files() || std::ranges::count(file_sources_, hash_bytes(wanted.source)) > 0;
    if (roots.empty() && &shown == &world_ && has_folder) folders.push_back(folder_of(wanted.source));
  }
  why_not = !is_named         ? "no effect that is loaded names it"
            : folders.empty() ? "its source has no folder to read from"
                              : "";
  if (!why_not.empty()) return std::nullopt;
  std::optional<std::string> bytes = read_under(folders, path, kMostImageBytes, why_not);
  if (!bytes && why_not.empty()) why_not = "there is no such file";
  if (!bytes || bytes->size() <= kMostImageBytes) return bytes;
  why_not = "it is larger than the limit of 64 MiB";
  return std::nullopt;
}

Engine::ImportReader Engine::import_reader(std::span<const std::string> roots,
                                           std::vector<std::string>& files) const {
  return [this, roots, &files](const std::string& path, std::string& why_not) {
    std::optional<std::string> text = read_under(roots, path, options_.source.source_bytes, why_not);
    if (text || why_not.empty()) files.push_back(path);
    return text;
  };
}

Loaded Engine::load_library() { return load_library_as(kLibraryName, {}); }

// Each part is a source of its own, so that loading another is no reload, and ends nothing.
Loaded Engine::load_from_library(std::span<const std::string_view> names) {
  std::vector<std::string_view> missing;
  for (const std::string_view name : names) {
    const kernel::EffectInfo* known = world_.find_effect(name);
    if (known == nullptr || known->imported || !known->file.starts_with("std/")) missing.push_back(name);
  }
  if (missing.empty()) return {.outcome = Loaded::Outcome::Ok};
  Loaded loaded = load_library_as(name_of_part(progress_.library_parts), missing);
  if (loaded.ok()) ++progress_.library_parts;
  return loaded;
}

Loaded Engine::load_library_as(std::string_view source_name, std::span<const std::string_view> names) {
  Diagnostics diagnostics;
  const Compiled compiled = compile_library(names, diagnostics);
  Loaded loaded{.diagnostics = copy_of_all(diagnostics)};
  if (!compiled.ok) return loaded;
  KeptSources::Text entry = names.empty() ? recorder_.prepare_load(Entry::Library)
                                          : recorder_.prepare_load(Entry::LibraryPart, source_name, names);
  world_.load(source_name, compiled.effects, is_later_effect);
  recorder_.write_load(std::move(entry), compiled.effects, true, false);
  loaded.outcome = Loaded::Outcome::Ok;
  loaded.effects = kernel::effects_of(*compiled.effects);
  loaded.lowered_nodes = compiled.lowered_nodes;
  return loaded;
}

Loaded Engine::load(const lang::Source& source) {
  Arena arena(memory_);
  std::vector<RecordedImport> imports;
  lang::Source watched = source;
  if (source.read_import && recorder_.has_room()) {
    watched.read_import = [&](const std::string& path, std::string& why_not) {
      std::optional<std::string> text = source.read_import(path, why_not);
      if (text) imports.push_back({arena.text(path), arena.text(*text)});
      return text;
    };
  }
  Diagnostics diagnostics;
  Compiled compiled = compile(std::move(watched), arena, diagnostics);
  const bool runs_script = compiled.script && !options_.without_scripts;
  if (compiled.ok && runs_script) compiled.ok = bind_externs(compiled, diagnostics);
  Loaded loaded{.diagnostics = copy_of_all(diagnostics)};
  if (!compiled.ok) return loaded;

  KeptSources::Text entry =
      recorder_.prepare_load(Entry::Load, RecordedLoad{source.name, source.text, imports, compiled.externs});
  // Nothing may run out of memory once the world has taken the effects.
  world_.load(source.name, compiled.effects);
  std::erase(file_sources_, hash_bytes(source.name));
  recorder_.write_load(std::move(entry), compiled.effects, compiled.uses_library, runs_script);
  loaded.effects = kernel::effects_of(*compiled.effects);
  loaded.lowered_nodes = compiled.lowered_nodes;
  loaded.has_script = compiled.script != nullptr;
  loaded.script_runs_itself = compiled.script_runs_itself;
  loaded.outcome = start_script(source.name, runs_script);
  return loaded;
}

Unloaded Engine::unload(std::string_view name) {
  const std::string path = with_forward_slashes(name);
  Unloaded unloaded = unload_source(name);
  if (unloaded == Unloaded::Unknown) unloaded = unload_source(path);
  for (; name == kLibraryName && progress_.library_parts > 0; --progress_.library_parts) {
    const Unloaded part = unload_source(name_of_part(progress_.library_parts - 1));
    if (unloaded == Unloaded::Unknown) unloaded = part;
  }
  return unloaded;
}

Unloaded Engine::unload_source(std::string_view name) {
  if (!world_.unload(name)) return Unloaded::Unknown;
  recorder_.write(Entry::Unload, name);
  if (progress_.script_source != hash_bytes(name)) return Unloaded::Ok;
  const script::Status status = machine_.unload();
  progress_.script_source.reset();
  draws_->clear();
  return status == script::Status::Ok ? Unloaded::Ok : Unloaded::Faulted;
}

// A source that imports the library borrows its kernels. If that fails, compiling it all says best why.
Engine::Compiled Engine::compile(lang::Source source, Arena& arena, Diagnostics& diagnostics) {
  source.standard = options_.standard;
  if (source.read_import) source.read_import = remembering(std::move(source.read_import));
  Compiled library;
  source.compiled_library = [&] {
    Diagnostics unshown;
    library = compile_library({}, unshown);
    return library.ok ? library.effects->atoms : std::span<const std::string_view>();
  };
  const lang::Module* module = lang::check_source(source, options_.source, arena, diagnostics);
  Compiled compiled = compile(module, library.effects, diagnostics);
  if (!compiled.ok && library.ok) {
    diagnostics = {};
    source.compiled_library = nullptr;
    compiled = compile(lang::check_source(source, options_.source, arena, diagnostics), nullptr, diagnostics);
  }
  compiled.lowered_nodes += library.lowered_nodes;
  return compiled;
}

Engine::Compiled Engine::compile_library(std::span<const std::string_view> names, Diagnostics& diagnostics) {
  Arena arena(memory_);
  if (names.empty()) {
    if (auto known = library_.lock()) return {.ok = true, .effects = std::move(known)};
    Compiled whole =
        compile(lang::check_library(arena, diagnostics, options_.standard), nullptr, diagnostics);
    library_ = whole.effects;
    return whole;
  }
  Compiled part = compile(lang::check_part_of_library(names, arena, diagnostics, options_.standard), nullptr,
                          diagnostics);
  for (size_t i = 0; part.ok && i < names.size(); ++i) {
    part.ok = std::ranges::count(part.effects->effects, names[i], &kernel::EffectInfo::name) > 0;
    if (!part.ok) report_unknown_effect(names[i], diagnostics);
  }
  return part;
}

Engine::Compiled Engine::compile(const lang::Module* module, std::shared_ptr<const kernel::Program> library,
                                 Diagnostics& diagnostics) {
  if (module == nullptr) return {};
  const kernel::CompileOptions how{.interpolate = options_.interpolate,
                                   .watched = options_.watched_rules,
                                   .names_words = options_.takes_state || recorder_.has_room(),
                                   .library = std::move(library)};
  Compiled compiled{.uses_library = has_read_library(diagnostics)};
  compiled.effects = kernel::compile(*module, how, memory_, diagnostics);
  if (!compiled.effects) return compiled;
  compiled.lowered_nodes = compiled.effects->lowered_nodes;
  if (script::has_script(*module)) {
    compiled.script = script::compile(*module, {}, memory_, diagnostics);
    compiled.script_runs_itself = runs_itself(*module);
  }
  compiled.ok = !diagnostics.failed();
  return compiled;
}

bool Engine::bind_externs(Compiled& compiled, Diagnostics& diagnostics) {
  if (!draws_) draws_.emplace(options_.draw_calls, options_.draw_text_bytes, memory_);
  externs_found_ = &compiled.externs;
  return machine_.load(compiled.script, diagnostics);
}

std::optional<script::Extern> Engine::find_extern(std::string_view name) {
  const std::optional<script::Extern> found = client_ != nullptr ? client_->find_extern(name) : std::nullopt;
  if (found) externs_found_->push_back({name, found->signature});
  return found;
}

Loaded::Outcome Engine::start_script(std::string_view source_name, bool has_script) {
  const uint64_t source = hash_bytes(source_name);
  if (!has_script && progress_.script_source != source) return Loaded::Outcome::Ok;
  draws_->clear();
  progress_.script_source = has_script ? std::optional(source) : std::nullopt;
  return !has_script || machine_.start() == script::Status::Ok ? Loaded::Outcome::Ok
                                                               : Loaded::Outcome::Faulted;
}

}  // namespace mote::api
