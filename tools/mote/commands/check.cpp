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
    const Source source = load_source(path);
    std::fputs(text_of(source.remarks).c_str(), stderr);
    if (source.ok() && trimmed(plain_text(source.files->text()).text).empty()) {
      const Diagnostic warning{.severity = Severity::Warning, .file = path, .message = "the file is empty"};
      std::fputs(format_diagnostic(warning).c_str(), stderr);
    }
    all_good = all_good && source.ok();
  }
  return all_good;
}

}  // namespace mote::tool
