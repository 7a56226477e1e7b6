#include <algorithm>
#include <utility>

#include "api/engine.h"
#include "api/files.h"
#include "kernel/compile.h"
#include "kernel/program.h"

namespace mote::api {
namespace {

constexpr std::string_view kLibraryName = "std";

std::vector<Diagnostic> copy_of_all(const Diagnostics& diagnostics) {
  return {diagnostics.all().begin(), diagnostics.all().end()};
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

struct Engine::Compiled {
  bool ok = false;
  bool script_runs_itself = false;
  std::shared_ptr<const kernel::Program> effects;
  std::shared_ptr<const script::Program> script;
  std::vector<RecordedExtern> externs;
};

Loaded Engine::load_file(std::string_view path, std::span<const std::string> roots) {
  const std::string name = with_forward_slashes(path);
  std::string why_not;
  const size_t limit = options_.source.source_bytes;
  const std::optional<std::string> text =
      client_serves_files() ? client_->read_file(name, limit, why_not) : read_file(name, limit, why_not);
  if (!text) {
    if (why_not.empty()) why_not = "the host has no file of that name";
    Diagnostics diagnostics;
    diagnostics.file_error(name, "cannot read this file: " + why_not);
    return {.outcome = Loaded::Outcome::Unreadable, .diagnostics = copy_of_all(diagnostics), .files = {name}};
  }
  const std::string folder = folder_of(name);
  std::vector<std::string> files{name};
  Loaded loaded = load({name, *text, import_reader(roots.empty() ? std::span(&folder, 1) : roots, files)});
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

Engine::ImportReader Engine::import_reader(std::span<const std::string> roots,
                                           std::vector<std::string>& files) const {
  return [this, roots, &files](const std::string& path, std::string& why_not) {
    std::optional<std::string> text = read_under(roots, path, options_.source.source_bytes, why_not);
    if (text || why_not.empty()) files.push_back(path);
    return text;
  };
}

Loaded Engine::load_library() {
  Arena arena(memory_);
  Diagnostics diagnostics;
  const Compiled compiled = compile(lang::check_library(arena, diagnostics), diagnostics);
  Loaded loaded{.diagnostics = copy_of_all(diagnostics)};
  if (!compiled.ok) return loaded;
  world_.load(kLibraryName, compiled.effects);
  if (recorder_.active()) recorder_.write(Entry::Library, library_fingerprint());
  loaded.outcome = Loaded::Outcome::Ok;
  loaded.effects = kernel::effects_of(*compiled.effects);
  loaded.lowered_nodes = compiled.effects->lowered_nodes;
  return loaded;
}

Loaded Engine::load(const lang::Source& source) {
  Arena arena(memory_);
  std::vector<RecordedImport> imports;
  lang::Source watched = source;
  if (source.read_import && recorder_.active()) {
    watched.read_import = [&](const std::string& path, std::string& why_not) {
      std::optional<std::string> text = source.read_import(path, why_not);
      if (text) imports.push_back({arena.text(path), arena.text(*text)});
      return text;
    };
  }
  Diagnostics diagnostics;
  Compiled compiled = compile(lang::check_source(watched, options_.source, arena, diagnostics), diagnostics);
  const bool runs_script = compiled.script && !options_.without_scripts;
  if (compiled.ok && runs_script) compiled.ok = bind_externs(compiled, diagnostics);
  Loaded loaded{.diagnostics = copy_of_all(diagnostics)};
  if (!compiled.ok) return loaded;

  // Nothing may run out of memory once the world has taken the effects.
  world_.load(source.name, compiled.effects);
  recorder_.write(Entry::Load, source.name, source.text, std::span<const RecordedImport>(imports),
                  std::span<const RecordedExtern>(compiled.externs));
  loaded.effects = kernel::effects_of(*compiled.effects);
  loaded.lowered_nodes = compiled.effects->lowered_nodes;
  loaded.has_script = compiled.script != nullptr;
  loaded.script_runs_itself = compiled.script_runs_itself;
  loaded.outcome = start_script(source.name, runs_script);
  return loaded;
}

Engine::Compiled Engine::compile(const lang::Module* module, Diagnostics& diagnostics) {
  if (module == nullptr) return {};
  Compiled compiled;
  compiled.effects = kernel::compile(*module, {.interpolate = options_.interpolate}, memory_, diagnostics);
  if (compiled.effects && script::has_script(*module)) {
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
