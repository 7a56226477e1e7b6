/* Mote in an SDL 3 game. Copy this file and mote_sdl3.c into yours. */
#ifndef MOTE_SDL3_H
#define MOTE_SDL3_H

#include <SDL3/SDL.h>
#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_sdl3_image {
  char* path;
  SDL_Texture* texture;
} mote_sdl3_image;

typedef struct mote_sdl3 {
  SDL_Renderer* renderer;
  /* By MOTE_TEXTURE_. The sprites and glyphs are yours to make with mote_sdl3_make_texture, to set with their
   * atlases in `mesh`, and to free. */
  SDL_Texture* textures[MOTE_TEXTURE_STOCK + 1];
  /* Set its camera, scale and options as you like. */
  mote_mesh mesh;

  SDL_FColor* colors;
  mote_sdl3_image* images; /* An image's tag is its place here. */
  size_t image_count;
} mote_sdl3;

/* Makes room to draw this many particles. On failure, see SDL_GetError. Either way, close it. */
bool mote_sdl3_open(mote_sdl3* drawer, SDL_Renderer* renderer, uint32_t particles);
void mote_sdl3_close(mote_sdl3* drawer);

/* Reads the images that the world's effects name. Call it after each load. `decode` is SDL_LoadPNG_IO,
 * IMG_Load_IO or their like. If one fails the others still load, and SDL_GetError names it. */
bool mote_sdl3_load_images(mote_sdl3* drawer, mote_world* world,
                           SDL_Surface*(SDLCALL* decode)(SDL_IOStream*, bool));

/* A premultiplied texture of the surface, or null. */
SDL_Texture* mote_sdl3_make_texture(SDL_Renderer* renderer, SDL_Surface* surface);

/* Draws what is playing over what you have drawn. With SDL's software renderer, images and the blends beyond
 * alpha and add are drawn as stand-ins. On failure, see SDL_GetError. */
bool mote_sdl3_draw(mote_sdl3* drawer, mote_world* world);

#ifdef __cplusplus
}
#endif

#endif
