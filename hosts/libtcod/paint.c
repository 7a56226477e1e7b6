#include <math.h>

#include "show.h"

typedef struct Look {
  char mark;
  int glyph;
  TCOD_ColorRGB fg;
  TCOD_ColorRGB bg;
} Look;

static const Look looks[] = {
    {FLOOR, 0xb7, {112, 104, 104}, {38, 33, 40}},
    {ROCK, '#', {142, 136, 156}, {92, 86, 108}},
    {CRACKED_WALL, '%', {96, 62, 36}, {172, 128, 82}},
    {BRAZIER, 0x25b2, {255, 170, 60}, {60, 36, 24}},
    {SCORCHED, 0xb7, {70, 52, 46}, {20, 15, 16}},
    {RUBBLE, 0x2234, {172, 128, 82}, {30, 22, 20}},
    {BONES, 0x2020, {226, 216, 196}, {52, 14, 16}},
    {PLAYER, '@', {255, 255, 255}},
    {ALLY, 'W', {130, 190, 255}},
    {GOBLIN, 'g', {130, 235, 100}},
    {ORC, 'o', {255, 120, 150}},
};

static const Look* look_of(char mark) {
  const Look* look = looks;
  while (look->mark != mark) ++look;
  return look;
}

static TCOD_ColorRGBA lit(TCOD_ColorRGB color, float red, float green, float blue) {
  return (TCOD_ColorRGBA){(uint8_t)(color.r * red), (uint8_t)(color.g * green), (uint8_t)(color.b * blue),
                          255};
}

/* The player has a plan of the dungeon, which leaves out the solid rock. */
static bool is_on_the_plan(const Level* level, int x, int y) {
  bool near_a_room = false;
  for (int i = 0; i < 9; ++i) {
    const mote_cell cell = {x + i % 3 - 1, y + i / 3 - 1};
    near_a_room |= on_map(cell) && level->squares[cell.y][cell.x].ground != ROCK;
  }
  return near_a_room;
}

static TCOD_ConsoleTile tile_of(const Game* game, int x, int y) {
  const Square* square = &game->shown.squares[y][x];
  const Look* ground = look_of(square->ground);
  if (!game->seen[y][x]) {
    const float dim = is_on_the_plan(&game->shown, x, y) ? 0.36F : 0;
    return (TCOD_ConsoleTile){ground->glyph, lit(ground->fg, dim, dim, 1.5F * dim),
                              lit(ground->bg, dim, dim, 1.5F * dim)};
  }
  const float light = 1 - hypotf((float)(x - game->shown.player.x), (float)(y - game->shown.player.y)) / 60;
  TCOD_ConsoleTile tile = {ground->glyph, lit(ground->fg, light, light, light),
                           lit(ground->bg, light, light, light)};
  if (square->creature != 0) {
    tile.ch = look_of(square->creature)->glyph;
    tile.fg = lit(look_of(square->creature)->fg, 1, 1, 1);
  }
  return tile;
}

void paint_game(const Game* game, mote_cell aim, TCOD_Console* console) {
  TCOD_console_clear(console);
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) console->tiles[y * console->w + x] = tile_of(game, x, y);
  }
  if (on_map(aim)) console->tiles[aim.y * console->w + aim.x].bg = (TCOD_ColorRGBA){50, 90, 140, 255};

  mote_tcod_draw(game->effects, console, (mote_cell){0, 0});

  TCOD_console_set_default_foreground(console, (TCOD_ColorRGB){255, 214, 150});
  TCOD_console_printf(console, 1, MAP_HEIGHT, "%-34sLife %d Foes %d", game->news, game->shown.health,
                      count_monsters(&game->shown));
  TCOD_console_set_default_foreground(console, (TCOD_ColorRGB){130, 126, 146});
  TCOD_console_printf(console, 1, MAP_HEIGHT + 1, "Arrows walk. Click or F casts. Q quits.");
}
