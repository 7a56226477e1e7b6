#include "oracle/plain/compiled.h"

namespace mote::oracle {
namespace {

std::shared_ptr<const kernel::Program> effects_in(Compiled& compiled) {
  if (compiled.module == nullptr) return nullptr;
  return kernel::compile(*compiled.module, compiled.options, std::pmr::new_delete_resource(),
                         compiled.diagnostics);
}

}  // namespace

Compiled::Compiled() : module(lang::check_library(arena, diagnostics)), program(effects_in(*this)) {}

Compiled::Compiled(std::string_view source, const kernel::CompileOptions& chosen)
    : options(chosen),
      module(lang::check_source({"test.mote", source}, {}, arena, diagnostics)),
      program(effects_in(*this)) {}

std::string Compiled::errors() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Error) text += format_diagnostic(diagnostic);
  }
  return text;
}

}  // namespace mote::oracle
