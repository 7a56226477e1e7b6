/* Mote in a libtcod game, version 1.16 or later. Copy this file into yours. */
#ifndef MOTE_TCOD_H
#define MOTE_TCOD_H

#include <libtcod.h>
#include <mote/mote.h>

/* Fails to compile if the two ever stop sharing a layout. */
typedef char mote_tcod_tiles_match[sizeof(mote_tile) == sizeof(TCOD_ConsoleTile) ? 1 : -1];

/* Blends what is playing into the console, whose top left tile shows the cell `camera`. Null, which
 * older parts of libtcod take for the root console, is MOTE_BAD_ARGUMENT. */
static inline mote_result mote_tcod_draw(mote_world* world, TCOD_Console* console, mote_cell camera) {
  if (!console) return mote_draw_cells(world, NULL); /* NOLINT(modernize-use-nullptr): this is C too. */
  const mote_cell_buffer buffer = {sizeof buffer, console->w, console->h, (mote_tile*)console->tiles, camera};
  return mote_draw_cells(world, &buffer);
}

#endif
