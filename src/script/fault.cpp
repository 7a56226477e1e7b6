#include "base/utf8.h"
#include "script/runtime.h"

namespace mote::script {
namespace {

constexpr size_t kStackEntriesAtEachEnd = 10;

struct Stop {
  std::string_view function;
  Range range;
};

// The running functions, inlined ones too, innermost first. The prelude's are left out: to the user they are
// built-ins like any other.
std::vector<Stop> running_functions(const Program& program, std::span<const uint32_t> instructions) {
  std::vector<Stop> stops;
  for (const uint32_t instruction : instructions) {
    Origin origin = program.origins[instruction];
    while (origin.site != Site::kNone) {
      const Site& site = program.sites[origin.site];
      if (!site.in_prelude) stops.push_back({site.function, origin.range});
      origin = {site.call, site.inlined_into};
    }
  }
  return stops;
}

}  // namespace

Range add_source(const Program& program, Range range, Diagnostics& diagnostics) {
  const SourceFile& file = program.files[range.file];
  return {diagnostics.add_file(std::string(file.name), file.text), range.begin, range.end};
}

Fault describe_fault(const Runtime& runtime) {
  Fault fault;
  fault.diagnostic.message = runtime.trap.message();
  fault.diagnostic.code = Code::ScriptFault;
  if (!runtime.trapped_in) return fault;

  const Program& program = *runtime.trapped_in;
  Diagnostics sources;
  for (const SourceFile& file : program.files) sources.add_file(std::string(file.name), file.text);
  for (const Stop& stop : running_functions(program, runtime.trapped_at)) {
    if (fault.stack.empty()) {
      sources.error(Code::ScriptFault, stop.range, fault.diagnostic.message,
                    std::string(runtime.trap.hint()));
      fault.diagnostic = sources.all().front();
    }
    fault.stack.push_back({std::string(stop.function), std::string(program.files[stop.range.file].name),
                           sources.line_of(stop.range)});
  }
  return fault;
}

std::string format_fault(const Fault& fault) {
  std::string text = format_diagnostic(fault.diagnostic);
  const size_t count = fault.stack.size();
  for (size_t i = 0; i < count; ++i) {
    if (i == kStackEntriesAtEachEnd && count > 2 * kStackEntriesAtEachEnd + 1) {
      text += "  ... " + std::to_string(count - 2 * kStackEntriesAtEachEnd) + " more calls\n";
      i = count - kStackEntriesAtEachEnd;
    }
    const StackEntry& entry = fault.stack[i];
    text += printable((i == 0 ? "  in " : "  called from ") + entry.function + " at " + entry.file + ":" +
                      std::to_string(entry.line));
    text += '\n';
  }
  return text;
}

}  // namespace mote::script
