/* The game of demo.h, through SDL_RenderGeometry. */
#define SDL_MAIN_HANDLED
#include <SDL_image.h>
#include <stdio.h>

#include "demo.h"
#include "mote_sdl2.h"

/* False when it is time to quit. */
static bool take_input(Demo* demo) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q)) return false;
    if (event.type == SDL_MOUSEMOTION)
      demo->mouse = (mote_vec2){(float)event.motion.x, (float)event.motion.y};
    if (event.type == SDL_MOUSEBUTTONDOWN) demo_click(demo);
  }
  return true;
}

static bool run(Demo* demo, mote_sdl2* drawer) {
  if (!mote_sdl2_load_images(drawer, demo->world, IMG_Load_RW)) fprintf(stderr, "%s\n", SDL_GetError());
  for (Uint64 before = SDL_GetPerformanceCounter(); take_input(demo); SDL_Delay(8)) {
    const Uint64 now = SDL_GetPerformanceCounter();
    demo_advance(demo, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
    before = now;
    SDL_SetRenderDrawColor(drawer->renderer, 0, 0, 0, 255);
    SDL_RenderClear(drawer->renderer);
    if (!mote_sdl2_draw(drawer, demo->world)) return false;
    SDL_RenderPresent(drawer->renderer);
  }
  return true;
}

static bool run_in_a_window(Demo* demo) {
  SDL_SetMainReady();
  SDL_Window* window = SDL_CreateWindow("Mote in SDL2: click for a firework, Q quits", SDL_WINDOWPOS_CENTERED,
                                        SDL_WINDOWPOS_CENTERED, DEMO_WIDTH, DEMO_HEIGHT, 0);
  SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
  mote_sdl2 drawer = {0};
  const bool ran = renderer && mote_sdl2_open(&drawer, renderer, DEMO_PARTICLES) && run(demo, &drawer);
  if (!ran) fprintf(stderr, "%s\n", SDL_GetError());
  mote_sdl2_close(&drawer);
  SDL_Quit();
  return ran;
}

int main(int argc, char** argv) {
  Demo demo;
  const bool ran = demo_start(&demo, argc, argv) && run_in_a_window(&demo);
  mote_destroy(demo.world);
  return ran ? 0 : 1;
}
