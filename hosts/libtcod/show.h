/* What the player sees, which lags behind the rules for as long as a shot takes to get there. */
#ifndef DUNGEON_SHOW_H
#define DUNGEON_SHOW_H

#include "mote_tcod.h"
#include "rules.h"

enum { SCREEN_HEIGHT = MAP_HEIGHT + 3 };

typedef struct Game {
  Level truth;
  Level shown;
  bool seen[MAP_HEIGHT][MAP_WIDTH];
  const char* news;

  mote_world* effects;
  TCOD_Map* sight;
  Shot shot; /* The last one. */
  mote_instance missile;
  mote_instance flames;
  bool others_to_move;
} Game;

/* Mote reads the game's arrays in place, so a Game must not move. On failure, `news` says why. */
bool start_game(Game* game, const TCOD_Tileset* font);
void end_game(Game* game);

/* Whether the player is watching a shot, and cannot act. */
bool is_watching(const Game* game);
void player_walks(Game* game, int dx, int dy);
void player_casts(Game* game, mote_cell toward);
void player_shoots(Game* game, mote_cell toward);
void pass_time(Game* game, double seconds);

/* Its background is clear. */
TCOD_ConsoleTile creature_tile(char creature);
void paint_game(const Game* game, mote_cell aim, TCOD_Console* console);

#endif
