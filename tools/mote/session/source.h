#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "input/watcher.h"
#include "kernel/compile.h"

namespace mote::tool {

// WHAT, taken apart.
struct What {
  std::string path;    // Empty for the library.
  std::string effect;  // Empty for a file's script or first effect.

  bool is_recording() const;
};

What parse_what(const std::string& what);

// A file or the library, compiled and not run.
struct Source {
  std::string path;  // Empty for the library.
  std::string text;
  std::vector<FileText> files;  // It and its imports, as they were read.
  std::vector<Diagnostic> diagnostics;
  std::shared_ptr<const kernel::Program> program;  // Null if there is an error.
  bool has_script = false;
  bool script_has_entry = false;  // Something in it runs by itself; it is more than functions.

  std::span<const kernel::EffectInfo> effects() const { return kernel::effects_of(*program); }
};

// These leave errors in the result.
Source compile_text(const std::string& path, std::string text);
Source compile_source(const std::string& path);
// Throws a Fault for errors, and prints warnings.
Source require_source(const std::string& path);

// Without templates and imports.
std::vector<const kernel::EffectInfo*> listed_effects(const Source& source);
const kernel::EffectInfo* find_effect(const Source& source, std::string_view name);
// With no name, the first that is listed. Throws a Fault that suggests the nearest.
const kernel::EffectInfo& require_effect(const Source& source, const std::string& name);
// The effect and then, while the last is a variant, what that is made from.
std::vector<const kernel::EffectInfo*> with_templates(const Source& source, const kernel::EffectInfo& effect);

// Where the effect's name is in its source, and where the name of what a variant is made from is.
std::string_view name_in_source(const kernel::EffectInfo& effect);
std::string_view template_in_source(const kernel::EffectInfo& effect);
// On one line.
std::string description_of(const kernel::EffectInfo& effect);
bool is_identifier(std::string_view text);

}  // namespace mote::tool
