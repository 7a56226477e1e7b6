#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"

namespace mote::tool {

// Columns that a terminal gives the character: 1, 2, or 0 for one that cannot stand in a cell of its own.
int glyph_width(char32_t glyph);
// Of UTF-8 text, as `Screen::write` lays it out.
int text_width(std::string_view text);

struct Tile {
  char32_t glyph = U' ';
  Color fg = kWhite;
  Color bg = kBlack;
  friend bool operator==(const Tile&, const Tile&) = default;
};

// A grid of tiles, as a terminal is to show it. A wide glyph covers the tile to its right.
class Screen {
 public:
  Screen() = default;
  Screen(int width, int height, Tile tile = {});

  int width() const { return width_; }
  int height() const { return height_; }
  Tile& at(int x, int y) { return tiles_[index(x, y)]; }
  const Tile& at(int x, int y) const { return tiles_[index(x, y)]; }

  // These three clip to the screen.
  void put(int x, int y, Tile tile);
  void fill(Rect area, Tile tile);
  // Keeps the background. Control characters come out escaped, and text wider than `columns` ends in an
  // ellipsis. Returns the column after the text.
  int write(int x, int y, std::string_view text, Color fg, int columns);

 private:
  size_t index(int x, int y) const {
    return static_cast<size_t>(y) * static_cast<size_t>(width_) + static_cast<size_t>(x);
  }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }

  int width_ = 0;
  int height_ = 0;
  std::vector<Tile> tiles_;
};

}  // namespace mote::tool
