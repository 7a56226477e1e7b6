/* Mote in a raylib game, version 5 or later. Copy this file and mote_raylib.c into yours. Faults go to
 * TraceLog. */
#ifndef MOTE_RAYLIB_H
#define MOTE_RAYLIB_H

#include <mote/mote.h>
#include <raylib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_raylib_image {
  char* path;
  Texture2D texture;
} mote_raylib_image;

typedef struct mote_raylib {
  /* By MOTE_TEXTURE_. The sprites and glyphs are yours to make with mote_raylib_make_texture, to set with
   * their atlases in `mesh`, and to unload. */
  Texture2D textures[MOTE_TEXTURE_STOCK + 1];
  /* Set its camera, scale and options as you like. */
  mote_mesh mesh;

  mote_raylib_image* images; /* An image's tag is its place here. */
  size_t image_count;
} mote_raylib;

/* Makes room to draw this many particles, after InitWindow. Whether or not it fails, close it. */
bool mote_raylib_open(mote_raylib* drawer, uint32_t particles);
void mote_raylib_close(mote_raylib* drawer);

/* Reads the images that the world's effects name. Call it after each load. If one fails the others still
 * load. */
bool mote_raylib_load_images(mote_raylib* drawer, mote_world* world);

/* Premultiplies the image in place, and makes a texture of it. */
Texture2D mote_raylib_make_texture(Image* image);

/* Draws what is playing over what you have drawn, under BeginMode2D or BeginTextureMode too. It leaves the
 * usual blend mode. */
bool mote_raylib_draw(mote_raylib* drawer, mote_world* world);

#ifdef __cplusplus
}
#endif

#endif
