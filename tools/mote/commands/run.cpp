#include "commands/commands.h"
#include "input/fault.h"
#include "session/session.h"

namespace mote::tool {

void run_command(const Options& options) {
  if (options.what.empty()) throw Fault("`mote run` needs a file", {}, kExitUsage);
  Session session(options, {.prints = stdout, .only_script = true});
  while (std::ferror(stdout) == 0 && session.step()) {
  }
}

}  // namespace mote::tool
