#include <math.h>
#include <stdio.h>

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
    {CRACKED_WALL, 0x2592, {96, 62, 36}, {172, 128, 82}},
    {BRAZIER, 0x25b2, {255, 170, 60}, {60, 36, 24}},
    {SCORCHED, 0xb7, {70, 52, 46}, {20, 15, 16}},
    {RUBBLE, ':', {172, 128, 82}, {30, 22, 20}},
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

static TCOD_ConsoleTile ground_tile(const Game* game, int x, int y) {
  const Look* ground = look_of(game->shown.squares[y][x].ground);
  if (!game->seen[y][x]) {
    const float dim = is_on_the_plan(&game->shown, x, y) ? 0.3F : 0;
    return (TCOD_ConsoleTile){ground->glyph, lit(ground->fg, dim, dim, 1.5F * dim),
                              lit(ground->bg, dim, dim, 1.5F * dim)};
  }
  const float light =
      0.95F - hypotf((float)(x - game->shown.player.x), (float)(y - game->shown.player.y)) / 50;
  return (TCOD_ConsoleTile){ground->glyph, lit(ground->fg, light, light, light),
                            lit(ground->bg, light, light, light)};
}

TCOD_ConsoleTile creature_tile(char creature) {
  return (TCOD_ConsoleTile){look_of(creature)->glyph, lit(look_of(creature)->fg, 1, 1, 1)};
}

static void paint_ground(const Game* game, TCOD_Console* console) {
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) console->tiles[y * console->w + x] = ground_tile(game, x, y);
  }
}

static void paint_line_of_fire(const Game* game, mote_cell aim, TCOD_Console* console) {
  const Shot shot = aim_shot(&game->shown, game->shown.player, aim);
  for (size_t i = 0; i < shot.path_count; ++i) {
    const float strength = i + 1 == shot.path_count ? 1 : 0.6F;
    console->tiles[shot.path[i].y * console->w + shot.path[i].x].bg =
        lit((TCOD_ColorRGB){50, 90, 140}, strength, strength, strength);
  }
}

static void paint_creatures(const Game* game, TCOD_Console* console) {
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      const char creature = game->shown.squares[y][x].creature;
      if (creature == 0 || !game->seen[y][x]) continue;
      TCOD_ConsoleTile* tile = &console->tiles[y * console->w + x];
      *tile = (TCOD_ConsoleTile){creature_tile(creature).ch, creature_tile(creature).fg, tile->bg};
    }
  }
}

static void paint_text(TCOD_Console* console, int y, const char* text, TCOD_ColorRGBA color) {
  for (int x = 1; x < console->w && *text != 0; ++x, ++text) {
    console->tiles[y * console->w + x] = (TCOD_ConsoleTile){(unsigned char)*text, color, {0, 0, 0, 255}};
  }
}

void paint_game(const Game* game, mote_cell aim, TCOD_Console* console) {
  const mote_cell camera = {0, 0};
  TCOD_console_clear(console);
  paint_ground(game, console);
  mote_tcod_draw_layers(game->effects, console, camera, INT32_MIN, -1); /* Stains, and fire on the floor. */
  if (on_map(aim) && !is_watching(game)) paint_line_of_fire(game, aim, console);
  paint_creatures(game, console);
  mote_tcod_draw_layers(game->effects, console, camera, 0, INT32_MAX); /* What flies, and all the light. */

  char status[2 * MAP_WIDTH];
  snprintf(status, sizeof status, "%-34sLife %d Foes %d", game->news, game->shown.health,
           count_monsters(&game->shown));
  paint_text(console, MAP_HEIGHT, status, (TCOD_ColorRGBA){255, 214, 150, 255});
  paint_text(console, MAP_HEIGHT + 1, "Arrows walk. F or click: fire. S: bow. Q quits.",
             (TCOD_ColorRGBA){130, 126, 146, 255});
}
