#include "input/fault.h"
#include "preview/displays.h"
#include "preview/previewer.h"
#include "terminal/terminal.h"

namespace mote::tool {

void preview_in_terminal(Playback& playback, ColorDepth depth) {
  if (terminal_is_dumb() && platform::stdout_is_terminal()) {
    throw Fault("`mote play` needs a terminal that can move its cursor, and TERM is `dumb`",
                "`mote render -o x.txt` writes the frames as plain text, and `--window` opens a window",
                kExitUsage);
  }
  Terminal terminal(depth);
  if (!terminal.usable()) {
    throw Fault("`mote play` needs a terminal, and stdout is not a terminal",
                "`mote render` writes a file, `mote trace` prints JSON, and `--window` opens a window",
                kExitUsage);
  }
  Previewer previewer(playback, Previewer::Display::Terminal);
  while (terminal.usable() && !previewer.done()) {
    const platform::ConsoleSize size = terminal.size();
    previewer.resize({size.columns, size.rows});
    previewer.update();
    if (previewer.changed() || terminal.needs_repaint()) terminal.show(previewer.paint());
    for (const InputEvent& event : terminal.wait_for_input(previewer.milliseconds_to_spare()))
      previewer.handle(event);
  }
}

}  // namespace mote::tool
