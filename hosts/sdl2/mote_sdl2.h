/* Mote in an SDL game, version 2.0.18 or later. Copy this file and mote_sdl2.c into yours. */
#ifndef MOTE_SDL2_H
#define MOTE_SDL2_H

#include <SDL.h>
#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_sdl2_image {
  char* path;
  SDL_Texture* texture;
} mote_sdl2_image;

typedef struct mote_sdl2 {
  SDL_Renderer* renderer;
  /* By MOTE_TEXTURE_. The sprites and glyphs are yours to set, with their atlases in `mesh`, and yours to
   * free. */
  SDL_Texture* textures[MOTE_TEXTURE_STOCK + 1];
  /* Set its camera, scale and options as you like. */
  mote_mesh mesh;
  /* Set this if your sprites and glyphs come from mote_sdl2_make_texture. With others, as with SDL's software
   * renderer, images and the blends beyond alpha and add are drawn as stand-ins. */
  bool premultiplied_atlases;

  bool has_all_blends;
  mote_run* runs;
  mote_batch* batches;
  mote_sdl2_image* images; /* An image's tag is its place here. */
  size_t image_count;
} mote_sdl2;

/* Makes room to draw this many particles. On failure, see SDL_GetError. Either way, close it. */
bool mote_sdl2_open(mote_sdl2* drawer, SDL_Renderer* renderer, uint32_t particles);
void mote_sdl2_close(mote_sdl2* drawer);

/* Reads the images that the world's effects name. Call it after each load. `decode` is IMG_Load_RW or its
 * like. If one fails the others still load, and SDL_GetError names it. */
bool mote_sdl2_load_images(mote_sdl2* drawer, mote_world* world,
                           SDL_Surface*(SDLCALL* decode)(SDL_RWops*, int));

/* A premultiplied texture of the surface, or null. */
SDL_Texture* mote_sdl2_make_texture(SDL_Renderer* renderer, SDL_Surface* surface);

/* Draws what is playing over what you have drawn. On failure, see SDL_GetError. */
bool mote_sdl2_draw(mote_sdl2* drawer, mote_world* world);

#ifdef __cplusplus
}
#endif

#endif
