/* For wcwidth and the wide functions of curses. */
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 600
#endif

#include "mote_curses.h"

#include <langinfo.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { DIRECT_COLORS = 1 << 24, FIRST_CUBE_COLOR = 16, FIRST_GREY = 232 };

mote_result mote_curses_set_font(mote_world* world) {
  if (strcmp(nl_langinfo(CODESET), "UTF-8") == 0) return mote_set_font(world, NULL);
  uint32_t glyphs[256];
  for (int byte = 0; byte < 256; ++byte) glyphs[byte] = iswprint(btowc(byte)) ? (uint32_t)btowc(byte) : 0;
  const mote_font font = {sizeof font, MOTE_FONT_TABLE, glyphs, 256};
  return mote_set_font(world, &font);
}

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
    /* Even here the first 8, 16 or 256 numbers are the palette, so pure blues get a trace of green. */
    const int rgb = color.r << 16 | color.g << 8 | color.b;
    return rgb == 0 || rgb >= 256 ? rgb : rgb + 256;
  }
  if (COLORS >= 256) return nearest_of_256(color);
  return (color.r >= 96 ? COLOR_RED : 0) | (color.g >= 96 ? COLOR_GREEN : 0) |
         (color.b >= 96 ? COLOR_BLUE : 0);
}

static int color_pair_of(const mote_tile* tile) {
  const int fg = terminal_color(tile->fg), bg = terminal_color(tile->bg);
  /* Among eight colours, a dim glyph would vanish into the black. */
  const bool vanishes = COLORS < 256 && fg == COLOR_BLACK && bg == COLOR_BLACK &&
                        color_distance(tile->fg, tile->bg.r, tile->bg.g, tile->bg.b) > 48 * 48;
  return alloc_pair(vanishes ? COLOR_BLUE : fg, bg);
}

/* Returns the columns that it took. A wide glyph covers its neighbour, and one with no room or no width is a
 * blank. */
static int put_tile(WINDOW* window, const mote_tile* tile, int x, int y, int room) {
  const int columns = wcwidth((wchar_t)tile->glyph);
  const bool fits = columns >= 1 && columns <= room;
  const wchar_t text[2] = {fits ? (wchar_t)tile->glyph : L' ', 0};
  int pair = has_colors() ? color_pair_of(tile) : 0;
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
