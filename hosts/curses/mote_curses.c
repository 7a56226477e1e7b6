#include "mote_curses.h"

#include <wchar.h>

enum { DIRECT_COLORS = 1 << 24, FIRST_CUBE_COLOR = 16, FIRST_GREY = 232 };

/* The cube's levels are 0, 95, 135, 175, 215 and 255. */
static int cube_step(int level) { return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40; }
static int cube_level(int step) { return step == 0 ? 0 : 55 + 40 * step; }

static int color_distance(mote_rgba color, int r, int g, int b) {
  return (color.r - r) * (color.r - r) + (color.g - g) * (color.g - g) + (color.b - b) * (color.b - b);
}

static int nearest_of_256(mote_rgba color) {
  const int r = cube_step(color.r), g = cube_step(color.g), b = cube_step(color.b);
  const int mean = (color.r + color.g + color.b) / 3;
  const int grey_step = mean > 238 ? 23 : (mean - 3) / 10;
  const int grey = 8 + 10 * grey_step;
  if (color_distance(color, grey, grey, grey) <
      color_distance(color, cube_level(r), cube_level(g), cube_level(b))) {
    return FIRST_GREY + grey_step;
  }
  return FIRST_CUBE_COLOR + 36 * r + 6 * g + b;
}

static int terminal_color(mote_rgba color) {
  if (COLORS >= DIRECT_COLORS) {
    /* Even here the numbers below 8 are the named colours, and they are all but black anyway. */
    const int rgb = color.r << 16 | color.g << 8 | color.b;
    return rgb < 8 ? COLOR_BLACK : rgb;
  }
  if (COLORS >= 256) return nearest_of_256(color);
  return (color.r >= 96 ? COLOR_RED : 0) | (color.g >= 96 ? COLOR_GREEN : 0) |
         (color.b >= 96 ? COLOR_BLUE : 0);
}

/* Returns the columns that it took. A wide glyph covers its neighbour, and one with no room or no width is a
 * blank. */
static int put_tile(WINDOW* window, const mote_tile* tile, int x, int y, int room) {
  const int columns = wcwidth((wchar_t)tile->glyph);
  const bool fits = columns >= 1 && columns <= room;
  const wchar_t text[2] = {fits ? (wchar_t)tile->glyph : L' ', 0};
  int pair = has_colors() ? alloc_pair(terminal_color(tile->fg), terminal_color(tile->bg)) : 0;
  cchar_t character;
  if (pair < 0) pair = 0;
  setcchar(&character, text, A_NORMAL, 0, &pair);
  mvwadd_wch(window, y, x, &character);
  return fits ? columns : 1;
}

void mote_curses_put(WINDOW* window, const mote_tile* tiles, int width, int height) {
  const int columns = width < getmaxx(window) ? width : getmaxx(window);
  for (int y = 0; y < height && y < getmaxy(window); ++y) {
    for (int x = 0; x < columns;) x += put_tile(window, &tiles[y * width + x], x, y, columns - x);
  }
}
