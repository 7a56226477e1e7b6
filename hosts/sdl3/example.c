/* The game of demo.h, in SDL 3.4 or later, which reads PNG files by itself. */
#include <SDL3/SDL_main.h>

#include "demo.h"
#include "mote_sdl3.h"

/* False when it is time to quit. */
static bool take_input(Demo* demo) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_Q))
      return false;
    if (event.type == SDL_EVENT_MOUSE_MOTION) demo->mouse = (mote_vec2){event.motion.x, event.motion.y};
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) demo_click(demo);
  }
  return true;
}

static bool run(Demo* demo, mote_sdl3* drawer) {
  if (!mote_sdl3_load_images(drawer, demo->world, SDL_LoadPNG_IO)) SDL_Log("%s", SDL_GetError());
  SDL_SetRenderVSync(drawer->renderer, 1);
  for (Uint64 before = SDL_GetTicksNS(); take_input(demo); SDL_Delay(8)) {
    const Uint64 now = SDL_GetTicksNS();
    demo_advance(demo, (double)(now - before) / 1e9);
    before = now;
    SDL_SetRenderDrawColor(drawer->renderer, 0, 0, 0, 255);
    SDL_RenderClear(drawer->renderer);
    if (!mote_sdl3_draw(drawer, demo->world)) return false;
    SDL_RenderPresent(drawer->renderer);
  }
  return true;
}

static bool run_in_a_window(Demo* demo) {
  SDL_Window* window = NULL;
  SDL_Renderer* renderer = NULL;
  mote_sdl3 drawer = {0};
  const bool ran = SDL_CreateWindowAndRenderer("Mote in SDL3: click for a firework, Q quits", DEMO_WIDTH,
                                               DEMO_HEIGHT, 0, &window, &renderer) &&
                   mote_sdl3_open(&drawer, renderer, DEMO_PARTICLES) && run(demo, &drawer);
  if (!ran) SDL_Log("%s", SDL_GetError());
  mote_sdl3_close(&drawer);
  SDL_Quit();
  return ran;
}

int main(int argc, char** argv) {
  Demo demo;
  const bool ran = demo_start(&demo, argc, argv) && run_in_a_window(&demo);
  mote_destroy(demo.world);
  return ran ? 0 : 1;
}
