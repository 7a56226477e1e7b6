#include <cstdio>

#include "base/encoding.h"
#include "commands/commands.h"
#include "input/fault.h"
#include "input/text.h"
#include "session/source.h"

namespace mote::tool {

bool check_command(const std::vector<std::string>& files) {
  bool all_good = true;
  for (const std::string& path : files) {
    if (path.empty()) throw Fault("a file's name is empty", {}, kExitUsage);
    Source source = compile_source(path);
    if (source.program && trimmed(plain_text(source.text).text).empty()) {
      source.diagnostics.push_back(
          {.severity = Severity::Warning, .file = path, .message = "the file is empty"});
    }
    std::fputs(format_diagnostics(source.diagnostics).c_str(), stderr);
    all_good = all_good && source.program != nullptr;
  }
  return all_good;
}

}  // namespace mote::tool
