// Each shows the previewer until it is told to quit.
#pragma once

#include "preview/playback.h"
#include "terminal/palette.h"

namespace mote::tool {

void preview_in_terminal(Playback& playback, ColorDepth depth);
void preview_in_window(Playback& playback);

}  // namespace mote::tool
