/* The game of demo.h in OpenGL 3.3, or in OpenGL ES 3 if DEMO_ES is defined. SDL 2 opens the window and
 * decodes the images. */
#define SDL_MAIN_HANDLED
#include <GLES3/gl3.h>
#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>

#include "demo.h"
#include "mote_gl.h"

#ifdef DEMO_ES
enum { PROFILE = SDL_GL_CONTEXT_PROFILE_ES, MINOR_VERSION = 0 };
#else
enum { PROFILE = SDL_GL_CONTEXT_PROFILE_CORE, MINOR_VERSION = 3 };
#endif

static mote_rgba* decode(const void* bytes, size_t count, int* width, int* height) {
  SDL_Surface* decoded = IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)count), 1);
  SDL_Surface* rgba = decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  mote_rgba* pixels = rgba ? calloc((size_t)rgba->h, (size_t)rgba->w * sizeof *pixels) : NULL;
  if (pixels != NULL) {
    *width = rgba->w;
    *height = rgba->h;
    SDL_ConvertPixels(*width, *height, SDL_PIXELFORMAT_RGBA32, rgba->pixels, rgba->pitch,
                      SDL_PIXELFORMAT_RGBA32, pixels, 4 * *width);
  }
  SDL_FreeSurface(decoded);
  SDL_FreeSurface(rgba);
  return pixels;
}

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

static bool run(Demo* demo, mote_gl* drawer, SDL_Window* window) {
  if (!mote_gl_load_images(drawer, demo->world, decode)) fprintf(stderr, "%s\n", drawer->error);
  for (Uint64 before = SDL_GetPerformanceCounter(); take_input(demo); SDL_Delay(8)) {
    const Uint64 now = SDL_GetPerformanceCounter();
    demo_advance(demo, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
    before = now;
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!mote_gl_draw(drawer, demo->world, (mote_vec2){DEMO_WIDTH, DEMO_HEIGHT})) return false;
    SDL_GL_SwapWindow(window);
  }
  return true;
}

static SDL_Window* open_window(void) {
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return NULL;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, PROFILE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, MINOR_VERSION);
  SDL_Window* window =
      SDL_CreateWindow("Mote in OpenGL: click for a firework, Q quits", SDL_WINDOWPOS_CENTERED,
                       SDL_WINDOWPOS_CENTERED, DEMO_WIDTH, DEMO_HEIGHT, SDL_WINDOW_OPENGL);
  return window && SDL_GL_CreateContext(window) ? window : NULL;
}

static bool run_in_a_window(Demo* demo) {
  SDL_Window* window = open_window();
  if (window == NULL) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return false;
  }
  SDL_GL_SetSwapInterval(1);
  mote_gl drawer;
  const bool ran = mote_gl_open(&drawer, DEMO_PARTICLES) && run(demo, &drawer, window);
  if (!ran) fprintf(stderr, "%s\n", drawer.error);
  mote_gl_close(&drawer);
  SDL_Quit();
  return ran;
}

int main(int argc, char** argv) {
  Demo demo;
  const bool ran = demo_start(&demo, argc, argv) && run_in_a_window(&demo);
  mote_destroy(demo.world);
  return ran ? 0 : 1;
}
