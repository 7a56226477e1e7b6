/* A small dungeon in libtcod. Usage: mote_dungeon [FONT.ttf]
 *
 * rules.c settles a fireball the moment it is cast. show.c hands its true area to an effect, and lets the
 * player see each broken wall and dead monster on the tick that the flame gets there. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <libtcod/tileset_truetype.h>
#include <stdio.h>

#include "show.h"

enum { TILE_SIDE = 22, FRAME_MILLISECONDS = 8 };

static TCOD_Context* open_window(TCOD_Tileset* font) {
  const TCOD_ContextParams window = {.tcod_version = TCOD_COMPILEDVERSION,
                                     .window_x = SDL_WINDOWPOS_CENTERED,
                                     .window_y = SDL_WINDOWPOS_CENTERED,
                                     .columns = MAP_WIDTH,
                                     .rows = SCREEN_HEIGHT,
                                     .renderer_type = TCOD_RENDERER_SDL2,
                                     .tileset = font,
                                     .vsync = true,
                                     .window_title = "Mote dungeon"};
  TCOD_Context* context = NULL;
  return font != NULL && TCOD_context_new(&window, &context) >= 0 ? context : NULL;
}

static void press(Game* game, SDL_Keycode key) {
  mote_cell prey;
  if (key == SDLK_LEFT || key == SDLK_RIGHT) player_walks(game, key == SDLK_LEFT ? -1 : 1, 0);
  if (key == SDLK_UP || key == SDLK_DOWN) player_walks(game, 0, key == SDLK_UP ? -1 : 1);
  if (key == SDLK_f && find_prey(&game->truth, game->truth.player, &prey)) player_casts(game, prey);
}

static mote_cell cell_under(TCOD_Context* context, int x, int y) {
  TCOD_context_screen_pixel_to_tile_i(context, &x, &y);
  return (mote_cell){x, y};
}

static void run(Game* game, TCOD_Context* context, TCOD_Console* console) {
  mote_cell aim = {-1, -1};
  for (Uint64 before = SDL_GetTicks64();; SDL_Delay(FRAME_MILLISECONDS)) {
    const Uint64 now = SDL_GetTicks64();
    pass_time(game, (double)(now - before) / 1000);
    before = now;
    paint_game(game, aim, console);
    TCOD_context_present(context, console, NULL);

    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q)) return;
      if (event.type == SDL_KEYDOWN) press(game, event.key.keysym.sym);
      if (event.type == SDL_MOUSEMOTION) aim = cell_under(context, event.motion.x, event.motion.y);
      if (event.type == SDL_MOUSEBUTTONDOWN)
        player_casts(game, cell_under(context, event.button.x, event.button.y));
    }
  }
}

int main(int argc, char** argv) {
  static Game game;
  const char* font_path = argc > 1 ? argv[1] : DUNGEON_FONT;
  TCOD_Tileset* font = TCOD_load_truetype_font_(font_path, TILE_SIDE, TILE_SIDE);
  SDL_SetMainReady();
  TCOD_Context* context = open_window(font);
  if (context == NULL) {
    fprintf(stderr, "cannot open a window with the font %s: %s\n", font_path, TCOD_get_error());
    return 1;
  }
  TCOD_Console* console = TCOD_console_new(MAP_WIDTH, SCREEN_HEIGHT);
  const bool started = start_game(&game);
  if (started) {
    run(&game, context, console);
  } else {
    fprintf(stderr, "%s\n", game.news);
  }
  end_game(&game);
  TCOD_console_delete(console);
  TCOD_context_delete(context);
  TCOD_tileset_delete(font);
  return started ? 0 : 1;
}
