/* Mote in an ncursesw game, version 6.1 or later. Copy this file and mote_curses.c into yours. */
#ifndef MOTE_CURSES_H
#define MOTE_CURSES_H

#include <curses.h>
#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Tells the world which glyphs the locale has, so that it draws stand-ins for the rest. Call it after
 * setlocale. */
mote_result mote_curses_set_font(mote_world* world);

/* Writes rows of `width` tiles to the window, in the nearest colours that the terminal has. Fill the tiles
 * with your map and call mote_draw_cells first. It needs setlocale and start_color, and takes its pairs from
 * alloc_pair. */
void mote_curses_put(WINDOW* window, const mote_tile* tiles, int width, int height);

#ifdef __cplusplus
}
#endif

#endif
