/* Mote in an OpenGL 3.3 or OpenGL ES 3 game, with one instance for each particle. Copy this file and
 * mote_gl.c into yours. Define MOTE_GL_HEADER as your loader's header, such as <glad/gl.h>. Every call needs
 * the context. */
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include <mote/mote.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl_pipeline {
  unsigned program, vertex_array, buffer;
  int screen_uniform;
} mote_gl_pipeline;

typedef struct mote_gl_image {
  char* path;
  unsigned texture;
} mote_gl_image;

typedef struct mote_gl {
  /* By MOTE_TEXTURE_. The sprites and glyphs are yours to make with mote_gl_make_texture, to set with their
   * atlases in `mesh`, and to delete. */
  unsigned textures[MOTE_TEXTURE_STOCK + 1];
  /* Set its camera, scale and options as you like. */
  mote_mesh mesh;
  char error[512]; /* Why the last call that failed did. */

  mote_gl_pipeline triangles, quads;
  unsigned index_buffer;
  mote_gl_image* images; /* An image's tag is its place here. */
  size_t image_count;
} mote_gl;

/* Makes room to draw this many particles. Whether or not it fails, close it. */
bool mote_gl_open(mote_gl* drawer, uint32_t particles);
void mote_gl_close(mote_gl* drawer);

/* Gives an image file's pixels from malloc, row by row and not premultiplied, or null. So does
 * stbi_load_from_memory, asked for 4 channels. */
typedef mote_rgba* (*mote_gl_decoder)(const void* bytes, size_t count, int* width, int* height);

/* Reads the images that the world's effects name. Call it after each load. If one fails the others still
 * load. */
bool mote_gl_load_images(mote_gl* drawer, mote_world* world, mote_gl_decoder decode);

/* Premultiplies the pixels in place, and makes a texture of them. */
unsigned mote_gl_make_texture(mote_rgba* pixels, int width, int height);

/* Draws what is playing over a viewport that is this large in your units. It leaves blending on, depth tests
 * and face culling off, texture unit 0 active, and no program or vertex array in use. */
bool mote_gl_draw(mote_gl* drawer, mote_world* world, mote_vec2 screen);

#ifdef __cplusplus
}
#endif

#endif
