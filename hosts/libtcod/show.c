#include "show.h"

#include <string.h>

enum { SIGHT_RADIUS = 26, LONGEST_FIREBALL_TICKS = 600 };

static mote_vec2 point_of(mote_cell cell) { return (mote_vec2){(float)cell.x, (float)cell.y}; }

static void look_around(Game* game) {
  const Level* shown = &game->shown;
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x)
      TCOD_map_set_properties(game->sight, x, y, !shown->squares[y][x].solid, true);
  }
  TCOD_map_compute_fov(game->sight, shown->player.x, shown->player.y, SIGHT_RADIUS, true, FOV_PERMISSIVE_8);
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) game->seen[y][x] = TCOD_map_is_in_fov(game->sight, x, y);
  }
}

static void play_at(Game* game, const char* effect, mote_cell from, mote_cell to, mote_instance* instance) {
  mote_play(game->effects, effect, point_of(from), point_of(to), NULL, instance);
}

/* The game stops drawing the monster, and hands its tile to an effect. */
static void play_death(Game* game, mote_cell cell, char monster) {
  const mote_text_cell tile = mote_tcod_text_cell(cell, creature_tile(monster));
  const mote_parameter tint = {
      "tint", {MOTE_COLOR, (int64_t)tile.fg.r << 24 | tile.fg.g << 16 | tile.fg.b << 8 | 255}};
  const mote_play_options options = {sizeof options, &tint, 1, .text = &tile, .text_count = 1};
  mote_instance death = 0;
  mote_play(game->effects, "dissolve", point_of(cell), point_of(cell), &options, &death);
  mote_prewarm(game->effects, death, 1); /* Or the cell would be empty until its first tick. */
  play_at(game, "gore", cell, game->shot.from, NULL);
}

/* The shot has got to this cell, so now the player learns what it did there. */
static void reveal(Game* game, mote_cell cell) {
  Square* shown = &game->shown.squares[cell.y][cell.x];
  const Square* truth = &game->truth.squares[cell.y][cell.x];
  if (shown->solid != truth->solid) play_at(game, "debris", cell, game->shot.end, NULL);
  if (shown->creature != truth->creature) play_death(game, cell, shown->creature);
  *shown = *truth;
}

/* The effect is given the very cells that the rules burnt, and says when it reaches each. */
static void play_flames(Game* game) {
  const Shot* shot = &game->shot;
  const mote_play_options options = {sizeof options, .area = shot->area, .area_count = shot->area_count,
                                     .report_cells = true};
  if (mote_play(game->effects, "flames", point_of(shot->end), point_of(shot->end), &options, &game->flames) !=
      MOTE_OK)
    game->shown = game->truth;
}

static void land_shot(Game* game) {
  const mote_cell end = game->shot.end;
  if (game->shot.area_count > 0) {
    play_flames(game);
  } else if (is_monster(game->shown.squares[end.y][end.x].creature)) {
    mote_kill(game->effects, game->missile); /* It would stick there, and hide the monster's end. */
    reveal(game, end);
  }
  game->missile = 0;
}

/* Likewise the missile is given the very cells that the rules traced. */
static void play_missile(Game* game, const char* effect) {
  const Shot* shot = &game->shot;
  const mote_play_options options = {sizeof options, .path = shot->path, .path_count = shot->path_count};
  if (mote_play(game->effects, effect, point_of(shot->from), point_of(shot->end), &options, &game->missile) !=
      MOTE_OK)
    land_shot(game);
}

static void on_event(void* user, const mote_event* event) {
  Game* game = user;
  const bool ended = event->kind == MOTE_EVENT_FINISHED;
  if (event->instance == game->missile && (ended || strcmp(event->name, "impact") == 0)) {
    land_shot(game);
  } else if (event->instance == game->flames && event->kind == MOTE_EVENT_REACHED) {
    reveal(game, event->cell);
  } else if (event->instance == game->flames && (ended || strcmp(event->name, "spent") == 0)) {
    game->flames = 0;
    game->shown = game->truth;
  }
}

static bool can_be_seen(const Game* game, const Shot* shot) {
  bool seen = game->seen[shot->from.y][shot->from.x];
  for (size_t i = 0; i < shot->area_count; ++i) seen |= game->seen[shot->area[i].y][shot->area[i].x];
  return seen;
}

static void throw_fireball(Game* game, mote_cell from, mote_cell toward) {
  game->shot = cast_fireball(&game->truth, from, toward);
  if (can_be_seen(game, &game->shot)) {
    play_missile(game, "fire_shot");
    return;
  }
  /* Nobody waits for a fight that they cannot see. The same events come, all at once. */
  game->news = "You hear a distant blast.";
  play_flames(game);
  mote_skip(game->effects, game->flames, LONGEST_FIREBALL_TICKS, on_event, game);
}

static void others_move(Game* game) {
  mote_cell prey;
  game->others_to_move = false;
  move_monsters(&game->truth);
  if (game->truth.health < game->shown.health)
    play_at(game, "wound", game->truth.player, game->truth.player, NULL);
  game->shown = game->truth;
  look_around(game);
  if (game->truth.turn % 3 == 0 && find_prey(&game->truth, game->truth.ally, &prey)) {
    throw_fireball(game, game->truth.ally, prey);
  }
  if (count_monsters(&game->truth) == 0) game->news = "The dungeon is quiet at last.";
  if (game->truth.health == 0) game->news = "You die.";
}

bool start_game(Game* game, const TCOD_Tileset* font) {
  *game = (Game){.truth = first_level(), .shown = first_level(), .news = "Fire breaks cracked walls."};
  game->sight = TCOD_map_new(MAP_WIDTH, MAP_HEIGHT);
  const mote_grid walls = {sizeof walls, &game->shown.squares[0][0].solid, MAP_WIDTH, MAP_HEIGHT,
                           sizeof(Square)};
  const mote_grid sight = {sizeof sight, game->seen, MAP_WIDTH, MAP_HEIGHT};
  if (mote_create(NULL, &game->effects) || mote_load_library(game->effects) ||
      mote_load_file(game->effects, DUNGEON_EFFECTS) || mote_tcod_set_font(game->effects, font) ||
      mote_set_walls(game->effects, &walls) || mote_set_sight(game->effects, &sight)) {
    game->news = mote_error(game->effects);
    return false;
  }
  look_around(game);
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      const mote_cell cell = {x, y};
      if (game->truth.squares[y][x].ground == BRAZIER) play_at(game, "brazier", cell, cell, NULL);
    }
  }
  return true;
}

void end_game(Game* game) {
  mote_destroy(game->effects);
  TCOD_map_delete(game->sight);
}

bool is_watching(const Game* game) { return game->missile != 0 || game->flames != 0; }

static bool can_act(const Game* game) { return !is_watching(game) && game->truth.health > 0; }

void player_walks(Game* game, int dx, int dy) {
  if (!can_act(game) || !walk(&game->truth, dx, dy)) return;
  game->news = "";
  others_move(game);
}

void player_casts(Game* game, mote_cell toward) {
  if (!can_act(game) || !on_map(toward)) return;
  game->news = "You hurl a fireball.";
  game->others_to_move = true;
  throw_fireball(game, game->truth.player, toward);
}

void player_shoots(Game* game, mote_cell toward) {
  if (!can_act(game) || !on_map(toward)) return;
  game->news = "You loose an arrow.";
  game->others_to_move = true;
  game->shot = loose_arrow(&game->truth, game->truth.player, toward);
  play_missile(game, "arrow");
}

void pass_time(Game* game, double seconds) {
  mote_advance(game->effects, seconds);
  for (const mote_event* event; (event = mote_poll_event(game->effects)) != NULL;) on_event(game, event);
  look_around(game);
  if (game->others_to_move && !is_watching(game)) others_move(game);
}
