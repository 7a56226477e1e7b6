#include "font.h"

#include <libtcod/tileset_truetype.h>
#include <string.h>

/* A text font's blocks and shades are narrower than a square tile. This gives -1 for any other glyph. */
static int block_covers(int glyph, int x, int y) {
  const int across = x / 2, down = y / 2;
  switch (glyph) {
    case 0x2580: return y < TILE_SIDE / 2;
    case 0x2584: return y >= TILE_SIDE / 2;
    case 0x2588: return 1;
    case 0x258c: return x < TILE_SIDE / 2;
    case 0x2590: return x >= TILE_SIDE / 2;
    case 0x2591: return (across + 2 * down) % 4 == 0;
    case 0x2592: return (across + down) % 2 == 0;
    case 0x2593: return (across + 2 * down) % 4 != 0;
    default: return -1;
  }
}

static bool make_tile(const TCOD_Tileset* whole, int glyph, TCOD_ColorRGBA* pixels) {
  if (block_covers(glyph, 0, 0) < 0) return TCOD_tileset_get_tile_(whole, glyph, pixels) >= 0;
  for (int i = 0; i < TILE_SIDE * TILE_SIDE; ++i) {
    pixels[i] = (TCOD_ColorRGBA){255, 255, 255, block_covers(glyph, i % TILE_SIDE, i / TILE_SIDE) ? 255 : 0};
  }
  return true;
}

TCOD_Tileset* load_code_page_437(const char* path) {
  const char* extension = strrchr(path, '.');
  if (extension != NULL && TCOD_strcasecmp(extension, ".png") == 0)
    return TCOD_tileset_load(path, 16, 16, 256, TCOD_CHARMAP_CP437);

  TCOD_Tileset* whole = TCOD_load_truetype_font_(path, TILE_SIDE, TILE_SIDE);
  TCOD_Tileset* font = whole != NULL ? TCOD_tileset_new(TILE_SIDE, TILE_SIDE) : NULL;
  for (int i = 1; i < 256 && font != NULL; ++i) {
    TCOD_ColorRGBA pixels[TILE_SIDE * TILE_SIDE];
    if (make_tile(whole, TCOD_CHARMAP_CP437[i], pixels) &&
        TCOD_tileset_set_tile_(font, TCOD_CHARMAP_CP437[i], pixels) < 0) {
      TCOD_tileset_delete(font);
      font = NULL;
    }
  }
  TCOD_tileset_delete(whole);
  return font;
}
