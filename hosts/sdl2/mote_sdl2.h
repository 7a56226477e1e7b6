/* Mote in an SDL game, version 2.0.18 or later. Copy this file and mote_sdl2.c into yours. */
#ifndef MOTE_SDL2_H
#define MOTE_SDL2_H

#include <SDL.h>
#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_sdl2 {
  SDL_Renderer* renderer;
  /* By MOTE_TEXTURE_. The sprites and glyphs are yours to set, with their atlases in `mesh`, and yours to
   * free. */
  SDL_Texture* textures[3];
  /* Set its camera and scale as you like. */
  mote_mesh mesh;
} mote_sdl2;

/* Makes room to draw this many particles. On failure, see SDL_GetError. Either way, close it. */
bool mote_sdl2_open(mote_sdl2* drawer, SDL_Renderer* renderer, uint32_t particles);
void mote_sdl2_close(mote_sdl2* drawer);

/* Draws what is playing over what you have drawn. On failure, see SDL_GetError. */
bool mote_sdl2_draw(mote_sdl2* drawer, mote_world* world);

#ifdef __cplusplus
}
#endif

#endif
