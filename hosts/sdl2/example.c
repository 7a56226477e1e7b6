/* A flame that follows the mouse, and a firework for each click, through SDL_RenderGeometry.
 * The effects tick 20 times a second and glide between ticks, however fast the screen is. */
#define SDL_MAIN_HANDLED
#include <stdio.h>

#include "mote_sdl2.h"

enum { WINDOW_WIDTH = 800, WINDOW_HEIGHT = 600, PARTICLES = 50000 };

static void launch(mote_world* world, mote_vec2 burst) {
  static const int64_t tints[] = {0x40c0ffff, 0xff50a0ff, 0x70ff70ff, 0xffc040ff};
  static size_t launches;
  const mote_parameter tint = {"tint", {MOTE_COLOR, tints[launches++ % SDL_arraysize(tints)]}};
  const mote_play_options options = {sizeof options, &tint, 1};
  mote_play(world, "rocket", (mote_vec2){(float)WINDOW_WIDTH / 2, WINDOW_HEIGHT}, burst, &options, NULL);
}

/* False when it is time to quit. */
static bool take_input(mote_world* world, mote_instance flame) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q)) return false;
    if (event.type == SDL_MOUSEBUTTONDOWN)
      launch(world, (mote_vec2){(float)event.button.x, (float)event.button.y});
    if (event.type == SDL_MOUSEMOTION) {
      const mote_vec2 mouse = {(float)event.motion.x, (float)event.motion.y};
      mote_move(world, flame, mouse, mouse);
    }
  }
  return true;
}

static bool run_window(mote_world* world, mote_sdl2* drawer) {
  const mote_vec2 middle = {(float)WINDOW_WIDTH / 2, (float)WINDOW_HEIGHT / 2};
  mote_instance flame = 0;
  mote_play(world, "flame", middle, middle, NULL, &flame);
  mote_prewarm(world, flame, 20);

  for (Uint64 before = SDL_GetPerformanceCounter(); take_input(world, flame); SDL_Delay(2)) {
    const Uint64 now = SDL_GetPerformanceCounter();
    mote_advance(world, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
    before = now;
    SDL_SetRenderDrawColor(drawer->renderer, 8, 8, 20, 255);
    SDL_RenderClear(drawer->renderer);
    if (!mote_sdl2_draw(drawer, world)) return false;
    SDL_RenderPresent(drawer->renderer);
  }
  return true;
}

int main(void) {
  const mote_options options = {sizeof options, .interpolate = true, .particles = PARTICLES};
  mote_world* world = NULL;
  if (mote_create(&options, &world) || mote_load_file(world, EXAMPLE_EFFECTS)) {
    fprintf(stderr, "%s\n", mote_error(world));
    return 1;
  }

  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return 1;
  }
  SDL_Window* window = SDL_CreateWindow("Mote in SDL2: click for a firework, Q quits", SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, WINDOW_WIDTH, WINDOW_HEIGHT, 0);
  SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
  mote_sdl2 drawer = {0};
  const bool ran = renderer && mote_sdl2_open(&drawer, renderer, PARTICLES) && run_window(world, &drawer);
  if (!ran) fprintf(stderr, "%s\n", SDL_GetError());

  mote_sdl2_close(&drawer);
  SDL_Quit();
  mote_destroy(world);
  return ran ? 0 : 1;
}
