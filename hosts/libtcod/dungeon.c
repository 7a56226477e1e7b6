/* A small dungeon in libtcod 1 or 2, under code page 437. Usage: mote_dungeon [FONT.ttf or SHEET.png]
 *
 * rules.c settles a shot the moment it is made. show.c hands its true path and area to effects, and lets the
 * player see each broken wall and dead monster on the tick that the shot gets there. paint.c draws in layers.
 */
#define SDL_MAIN_HANDLED
#include <stdio.h>

#include "font.h"
#include "show.h"

#if TCOD_MAJOR_VERSION >= 2
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#define KEY_OF(event) (event).key.key
#else
#include <SDL.h>
#define KEY_OF(event) (event).key.keysym.sym
#define SDL_GetTicks SDL_GetTicks64
enum {
  SDL_EVENT_QUIT = SDL_QUIT,
  SDL_EVENT_KEY_DOWN = SDL_KEYDOWN,
  SDL_EVENT_MOUSE_MOTION = SDL_MOUSEMOTION,
  SDL_EVENT_MOUSE_BUTTON_DOWN = SDL_MOUSEBUTTONDOWN
};
#endif

enum { FRAME_MILLISECONDS = 8 };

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
  if (key == 'f' && find_prey(&game->truth, game->truth.player, &prey)) player_casts(game, prey);
  if (key == 's' && find_prey(&game->truth, game->truth.player, &prey)) player_shoots(game, prey);
}

static mote_cell cell_under(TCOD_Context* context, int x, int y) {
  TCOD_context_screen_pixel_to_tile_i(context, &x, &y);
  return (mote_cell){x, y};
}

static void run(Game* game, TCOD_Context* context, TCOD_Console* console) {
  mote_cell aim = {-1, -1};
  for (Uint64 before = SDL_GetTicks();; SDL_Delay(FRAME_MILLISECONDS)) {
    const Uint64 now = SDL_GetTicks();
    pass_time(game, (double)(now - before) / 1000);
    before = now;
    paint_game(game, aim, console);
    TCOD_context_present(context, console, NULL);

    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && KEY_OF(event) == 'q')) return;
      if (event.type == SDL_EVENT_KEY_DOWN) press(game, KEY_OF(event));
      if (event.type == SDL_EVENT_MOUSE_MOTION)
        aim = cell_under(context, (int)event.motion.x, (int)event.motion.y);
      if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) {
        aim = cell_under(context, (int)event.button.x, (int)event.button.y);
        (event.button.button == SDL_BUTTON_RIGHT ? player_shoots : player_casts)(game, aim);
      }
    }
  }
}

int main(int argc, char** argv) {
  static Game game;
  const char* font_path = argc > 1 ? argv[1] : DUNGEON_FONT;
  TCOD_Tileset* font = load_code_page_437(font_path);
  SDL_SetMainReady();
  TCOD_Context* context = open_window(font);
  if (context == NULL) {
    fprintf(stderr, "cannot open a window with the font %s: %s\n", font_path, TCOD_get_error());
    return 1;
  }
  TCOD_Console* console = TCOD_console_new(MAP_WIDTH, SCREEN_HEIGHT);
  const bool started = start_game(&game, font);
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
