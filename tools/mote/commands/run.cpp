#include "commands/commands.h"
#include "input/fault.h"
#include "session/session.h"

namespace mote::tool {

void run_command(const Options& options) {
  if (options.what.empty()) throw Fault("`mote run` needs a file", {}, kExitUsage);
  const Source source = require_source(options.what);
  if (!source.has_script) {
    throw file_fault(
        source.path, "there is no script in this file",
        source.effects().empty() ? "" : "for an effect, use `mote play`, `mote render` or `mote trace`");
  }
  Session session(options, source, stdout);
  while (std::ferror(stdout) == 0 && session.step()) {
  }
}

}  // namespace mote::tool
