#include <fmt/format.h>

#include "commands/commands.h"
#include "input/fault.h"
#include "input/text.h"
#include "preview/displays.h"

namespace mote::tool {

void play_command(const Options& options, const PlayOptions& play) {
  Playback playback(options);
  if (play.window) {
    preview_in_window(playback);
  } else {
    preview_in_terminal(playback, play.colors.value_or(color_depth_from_environment()));
  }
  for (const std::string& line : playback.take_printed()) fmt::print("{}\n", printable_lines(line));
  const std::vector<std::string> variants = playback.tuned_variants();
  if (!variants.empty() && playback.source().path.empty()) fmt::print("import \"std\"\n\n");
  for (const std::string& line : variants) fmt::print("{}\n", line);
  if (playback.fault()) throw Fault(*playback.fault());
}

}  // namespace mote::tool
