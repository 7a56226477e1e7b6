#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "session/effect.h"
#include "session/world.h"

namespace mote::tool {

// WHAT, taken apart.
struct What {
  std::string path;    // Empty for the library.
  std::string effect;  // Empty for a file's script or first effect.

  bool is_recording() const;
};

What parse_what(const std::string& what);

// An error, a warning or a note.
struct Remark {
  mote_severity severity = MOTE_SEVERITY_ERROR;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  uint32_t length = 0;
  std::string code;
  std::string message;
  std::string hint;
  std::string text;  // All of it, in whole lines that are safe on a terminal.
};

Remark remark_of(const Diagnostic& diagnostic);
std::string text_of(std::span<const Remark> remarks);

// A file or the library, loaded and not run.
struct Source {
  std::string path;                    // Empty for the library.
  std::shared_ptr<SourceFiles> files;  // Null for the library, and for a file that cannot be read.
  std::vector<Remark> remarks;
  std::vector<Effect> effects;         // With its templates and what it imports.
  std::shared_ptr<WorldStock> worlds;  // Null if there is an error.
  bool foreign = false;                // It was converted from another tool's format.
  bool has_script = false;
  bool script_runs_itself = false;  // It is more than functions.

  bool ok() const { return worlds != nullptr; }
};

// These two leave errors in the result. A file may be another tool's. The world that they load into is kept
// for a player of that plan.
Source load_text(const std::string& path, std::string text, const WorldPlan& plan = {});
Source load_source(const std::string& path, const WorldPlan& plan = {});
// Throws a Fault for errors, and prints warnings.
Source require_source(const std::string& path, const WorldPlan& plan = {});

// Without templates and imports.
std::vector<const Effect*> listed_effects(const Source& source);
const Effect* find_effect(const Source& source, std::string_view name);
// With no name, the first that is listed. Throws a Fault that suggests the nearest.
const Effect& require_effect(const Source& source, const std::string& name);
// The effect and then, while the last is a variant, what that is made from.
std::vector<const Effect*> with_templates(const Source& source, const Effect& effect);

// Where the effect's name is in its source, and where the name of what a variant is made from is.
std::string_view name_in_source(const Effect& effect);
std::string_view template_in_source(const Effect& effect);
// On one line.
std::string description_of(const Effect& effect);
bool is_identifier(std::string_view text);

}  // namespace mote::tool
