// The bars around the stage and the boxes over it.
#pragma once

#include <span>
#include <string_view>

#include "preview/playback.h"
#include "terminal/screen.h"

namespace mote::tool {

struct KeyHint {
  std::string_view keys;
  std::string_view does;
};

void paint_title_bar(Screen& screen, const Playback& playback);
void paint_status_bar(Screen& screen, int y, const Playback& playback);
// The last two always show; the others as they fit.
void paint_hints(Screen& screen, int y, std::span<const KeyHint> hints);
void paint_prompt(Screen& screen, int y, std::string_view prompt);
// The first of them, and how many there are.
void paint_warning_bar(Screen& screen, int y, std::span<const Remark> warnings);

void paint_help(Screen& screen, const Playback& playback);
// Each sits at the foot of `area`.
void paint_problem(Screen& screen, Rect area, std::string_view lines);
void paint_warnings(Screen& screen, Rect area, std::span<const Remark> warnings);
void paint_notices(Screen& screen, Rect area, std::string_view lines);
void paint_variant(Screen& screen, Rect area, std::string_view line);
void paint_printed(Screen& screen, Rect area, const Playback& playback);

}  // namespace mote::tool
