/* Mote in a libtcod game, version 1.16 or later. Copy this file into yours. */
#ifndef MOTE_TCOD_H
#define MOTE_TCOD_H

#include <libtcod.h>
#include <mote/mote.h>
#include <stdlib.h>

/* Fails to compile if the two ever stop sharing a layout. */
typedef char mote_tcod_tiles_match[sizeof(mote_tile) == sizeof(TCOD_ConsoleTile) ? 1 : -1];

/* Tells the world which glyphs the tileset has, so that it draws stand-ins for the rest. */
static inline mote_result mote_tcod_set_font(mote_world* world, const TCOD_Tileset* tileset) {
  enum { MOST_GLYPHS = 65536 };
  uint32_t* glyphs = (uint32_t*)calloc(MOST_GLYPHS, sizeof *glyphs);
  if (!glyphs) return MOTE_OUT_OF_MEMORY;
  mote_font font = {sizeof font, MOTE_FONT_TABLE, glyphs, 1};
  glyphs[0] = ' '; /* Tile 0 is the blank, which libtcod also gives for what it lacks. */
  for (int glyph = 1; glyph < tileset->character_map_length && font.glyph_count < MOST_GLYPHS; ++glyph) {
    if (tileset->character_map[glyph] > 0) glyphs[font.glyph_count++] = (uint32_t)glyph;
  }
  const mote_result result = mote_set_font(world, &font);
  free(glyphs);
  return result;
}

/* NOLINTBEGIN(modernize-use-nullptr): this is C too. */

/* Blends what is playing into the console, whose top left tile shows the cell `camera`. `options` may be
 * null. A null console, which older parts of libtcod take for the root, is MOTE_BAD_ARGUMENT. */
static inline mote_result mote_tcod_draw_with(mote_world* world, TCOD_Console* console, mote_cell camera,
                                              const mote_draw_options* options) {
  if (!console) return mote_draw_cells(world, NULL);
  mote_cell_buffer buffer = {sizeof buffer, console->w, console->h, (mote_tile*)console->tiles, camera};
  buffer.options = options;
  return mote_draw_cells(world, &buffer);
}

static inline mote_result mote_tcod_draw(mote_world* world, TCOD_Console* console, mote_cell camera) {
  return mote_tcod_draw_with(world, console, camera, NULL);
}

/* NOLINTEND(modernize-use-nullptr) */

/* Only the layers from `lowest` to `highest`. The call that has layer 0 brings the light of all. */
static inline mote_result mote_tcod_draw_layers(mote_world* world, TCOD_Console* console, mote_cell camera,
                                                int32_t lowest, int32_t highest) {
  const mote_draw_options options = {sizeof options, true, lowest, highest};
  return mote_tcod_draw_with(world, console, camera, &options);
}

/* A tile, as mote_play_options.text takes it. */
static inline mote_text_cell mote_tcod_text_cell(mote_cell cell, TCOD_ConsoleTile tile) {
  const mote_text_cell text = {cell,
                               (uint32_t)tile.ch,
                               {tile.fg.r, tile.fg.g, tile.fg.b, tile.fg.a},
                               {tile.bg.r, tile.bg.g, tile.bg.b, tile.bg.a}};
  return text;
}

#endif
