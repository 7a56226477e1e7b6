// Small parts that the previewer's panels share.
#pragma once

#include <algorithm>
#include <string>

#include "base/utf8.h"
#include "preview/theme.h"
#include "terminal/input_parser.h"
#include "terminal/screen.h"

namespace mote::tool {

inline bool contains(Rect area, Cell cell) {
  return cell.x >= area.x && cell.y >= area.y && cell.x - area.x < area.width &&
         cell.y - area.y < area.height;
}

// The first row to show of a list, moved no further than it takes to show `row` and its neighbours.
inline int scroll_to(int first, int row, int rows, int height) {
  const int margin = height > 4 ? 1 : 0;
  first = std::min(std::max(first, row + margin + 1 - height), row - margin);
  return std::max(0, std::min(first, rows - height));
}

inline void paint_selection(Screen& screen, Rect row, bool focused) {
  screen.fill(row, {U' ', theme::kText, focused ? theme::kSelection : theme::kBar});
  screen.write(row.x + 1, row.y, "›", focused ? theme::kAccent : theme::kDim, 1);
}

// Types a character at the end of `line`, or rubs one out; Ctrl-U clears it.
inline void edit_line(std::string& line, char32_t key) {
  constexpr char32_t kControlU = 0x15;
  constexpr size_t kLongestLine = 400;
  if (key == kControlU) line.clear();
  if (key == kKeyBackspace && !line.empty()) {
    while (line.size() > 1 && (line.back() & 0xc0) == 0x80) line.pop_back();
    line.pop_back();
  }
  if (key < kKeyUp && !is_control(key) && line.size() < kLongestLine) append_utf8(line, key);
}

}  // namespace mote::tool
