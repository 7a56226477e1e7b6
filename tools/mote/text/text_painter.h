#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "picture.h"
#include "terminal/palette.h"
#include "text/text_reader.h"

namespace mote::tool {

// The row in its own styles, with its newline if it has one. It starts and ends in the default style.
std::string plain_codes(const TextRow& row);

// Turns frames of an effect into the codes that show them where the rows of text would be. Before and after
// each, the cursor is at the start of the first row, so it can be found again if the terminal is resized.
class TextPainter {
 public:
  // The rows are blank to begin with.
  TextPainter(const std::deque<TextRow>& rows, int columns, ColorDepth depth);

  // Rows of `columns` tiles. What the effect has left alone looks just as the text does.
  std::string update(std::span<const GridTile> tiles);

 private:
  Character look_of(GridTile tile, const Character& original) const;
  Ink ink_of(Rgba color, const std::map<Color, Ink>& known) const;

  size_t columns_;
  ColorDepth depth_;
  std::vector<Character> originals_;  // One for each cell.
  std::vector<Character> shown_;
  // A glyph that flies off in the colour that it had keeps the theme's shade of that.
  std::map<Color, Ink> known_fg_{{Style::kDefaultFg, {}}};
  std::map<Color, Ink> known_bg_{{Style::kDefaultBg, {}}};
};

}  // namespace mote::tool
