#ifndef DUNGEON_FONT_H
#define DUNGEON_FONT_H

#include <libtcod.h>

enum { TILE_SIDE = 22 };

/* The 256 glyphs of code page 437 and no others: from a PNG sheet of 16 by 16 tiles, or cut from a TrueType
 * font. On failure it is null, and TCOD_get_error says why. */
TCOD_Tileset* load_code_page_437(const char* path);

#endif
