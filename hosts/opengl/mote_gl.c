#include "mote_gl.h"

#ifndef MOTE_GL_HEADER
#define MOTE_GL_HEADER <GLES3/gl3.h>
#endif
#include MOTE_GL_HEADER
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct mote_gl_attribute {
  GLint count;
  GLenum type;
  GLboolean normalised;
  size_t offset;
} mote_gl_attribute;

enum { VERTEX_ATTRIBUTES = 3, QUAD_ATTRIBUTES = 5 };

static const mote_gl_attribute vertex_attributes[VERTEX_ATTRIBUTES] = {
    {2, GL_FLOAT, GL_FALSE, offsetof(mote_vertex, position)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(mote_vertex, color)},
    {2, GL_FLOAT, GL_FALSE, offsetof(mote_vertex, uv)},
};

static const mote_gl_attribute quad_attributes[QUAD_ATTRIBUTES] = {
    {2, GL_FLOAT, GL_FALSE, offsetof(mote_quad, centre)},
    {4, GL_HALF_FLOAT, GL_FALSE, offsetof(mote_quad, axes)},
    {4, GL_UNSIGNED_SHORT, GL_TRUE, offsetof(mote_quad, uv)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(mote_quad, color)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(mote_quad, tail_color)},
};

static bool fail(mote_gl* drawer, const char* what, const char* reason) {
  snprintf(drawer->error, sizeof drawer->error, "%s: %s", what, reason);
  return false;
}

/* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer. */
static const void* in_buffer(size_t offset) { return (const void*)offset; }

static void point_attributes(const mote_gl_attribute* attributes, GLuint count, size_t stride, size_t first) {
  for (GLuint i = 0; i < count; ++i) {
    glEnableVertexAttribArray(i);
    glVertexAttribPointer(i, attributes[i].count, attributes[i].type, attributes[i].normalised,
                          (GLsizei)stride, in_buffer(first * stride + attributes[i].offset));
  }
}

static void attach_shader(GLuint program, GLenum stage, mote_shader source) {
  const bool embedded = strstr((const char*)glGetString(GL_VERSION), "OpenGL ES") != NULL;
  const GLchar* parts[] = {embedded ? "#version 300 es\n" : "#version 330 core\n",
                           mote_shader_source(source)};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 2, parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/* It leaves the pipeline's vertex array and buffer bound. */
static bool make_pipeline(mote_gl* drawer, mote_gl_pipeline* pipeline, mote_shader source) {
  pipeline->program = glCreateProgram();
  attach_shader(pipeline->program, GL_VERTEX_SHADER, source);
  attach_shader(pipeline->program, GL_FRAGMENT_SHADER, MOTE_SHADER_FRAGMENT);
  glLinkProgram(pipeline->program);
  GLint linked = GL_FALSE;
  glGetProgramiv(pipeline->program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char log[256] = "";
    glGetProgramInfoLog(pipeline->program, sizeof log, NULL, log);
    return fail(drawer, "the shaders need OpenGL 3.3 or ES 3", log);
  }
  pipeline->screen_uniform = glGetUniformLocation(pipeline->program, "screen");
  glGenVertexArrays(1, &pipeline->vertex_array);
  glGenBuffers(1, &pipeline->buffer);
  glBindVertexArray(pipeline->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, pipeline->buffer);
  return true;
}

static bool make_pipelines(mote_gl* drawer) {
  if (!make_pipeline(drawer, &drawer->triangles, MOTE_SHADER_TRIANGLES)) return false;
  point_attributes(vertex_attributes, VERTEX_ATTRIBUTES, sizeof(mote_vertex), 0);
  glGenBuffers(1, &drawer->index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawer->index_buffer);

  if (!make_pipeline(drawer, &drawer->quads, MOTE_SHADER_QUADS)) return false;
  for (GLuint i = 0; i < QUAD_ATTRIBUTES; ++i) glVertexAttribDivisor(i, 1);
  glBindVertexArray(0);
  return true;
}

static void set_filter(GLint filter) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

static GLuint upload(const mote_rgba* pixels, int width, int height) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  set_filter(GL_LINEAR);
  return texture;
}

unsigned mote_gl_make_texture(mote_rgba* pixels, int width, int height) {
  for (size_t i = 0; i < (size_t)width * (size_t)height; ++i) {
    const mote_rgba pixel = pixels[i];
    pixels[i] =
        (mote_rgba){(uint8_t)((pixel.r * pixel.a + 127) / 255), (uint8_t)((pixel.g * pixel.a + 127) / 255),
                    (uint8_t)((pixel.b * pixel.a + 127) / 255), pixel.a};
  }
  return upload(pixels, width, height);
}

bool mote_gl_open(mote_gl* drawer, uint32_t particles) {
  *drawer = (mote_gl){{0}};
  if (particles > INT32_MAX / 12) return fail(drawer, "mote_gl_open", "too many particles for one mesh");
  const uint32_t quads = 2 * particles; /* One of cells has a background and a glyph. */
  mote_mesh* mesh = &drawer->mesh;
  *mesh = (mote_mesh){.size = sizeof(mote_mesh),
                      .vertices = calloc(quads, 4 * sizeof(mote_vertex)),
                      .indices = calloc(quads, 6 * sizeof(int32_t)),
                      .batches = calloc(quads, sizeof(mote_batch)),
                      .quads = calloc(quads, sizeof(mote_quad)),
                      .vertex_room = 4 * quads,
                      .index_room = 6 * quads,
                      .run_room = quads,
                      .quad_room = quads};
  mote_rgba* stock = calloc(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE * sizeof(mote_rgba));
  const bool has_memory = stock && mesh->vertices && mesh->indices && mesh->batches && mesh->quads;
  if (has_memory) {
    mote_make_stock_texture(stock);
    drawer->textures[MOTE_TEXTURE_STOCK] = upload(stock, MOTE_STOCK_SIDE, MOTE_STOCK_SIDE);
  }
  free(stock);
  return has_memory ? make_pipelines(drawer) : fail(drawer, "mote_gl_open", "out of memory");
}

static void delete_pipeline(const mote_gl_pipeline* pipeline) {
  glDeleteProgram(pipeline->program);
  glDeleteVertexArrays(1, &pipeline->vertex_array);
  glDeleteBuffers(1, &pipeline->buffer);
}

void mote_gl_close(mote_gl* drawer) {
  delete_pipeline(&drawer->triangles);
  delete_pipeline(&drawer->quads);
  glDeleteBuffers(1, &drawer->index_buffer);
  glDeleteTextures(1, &drawer->textures[MOTE_TEXTURE_STOCK]);
  for (size_t i = 0; i < drawer->image_count; ++i) {
    glDeleteTextures(1, &drawer->images[i].texture);
    free(drawer->images[i].path);
  }
  free(drawer->images);
  free(drawer->mesh.vertices);
  free(drawer->mesh.indices);
  free(drawer->mesh.batches);
  free(drawer->mesh.quads);
  *drawer = (mote_gl){{0}};
}

/* A path keeps its place, since instances may play on with an image that no source names any more. */
static mote_gl_image* place_for(mote_gl* drawer, const char* path) {
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (strcmp(drawer->images[i].path, path) == 0) return &drawer->images[i];
  }
  mote_gl_image* images = realloc(drawer->images, (drawer->image_count + 1) * sizeof *images);
  if (images == NULL) return NULL;
  drawer->images = images;
  const size_t bytes = strlen(path) + 1;
  char* copy = malloc(bytes);
  if (copy == NULL) return NULL;
  images[drawer->image_count] = (mote_gl_image){memcpy(copy, path, bytes)};
  return &images[drawer->image_count++];
}

static bool load_image(mote_gl* drawer, mote_world* world, mote_gl_image* place, mote_gl_decoder decode) {
  const void* bytes = NULL;
  size_t count = 0;
  if (mote_read_image(world, place->path, &bytes, &count) != MOTE_OK)
    return fail(drawer, place->path, mote_error(world));
  int width = 0, height = 0;
  mote_rgba* pixels = decode(bytes, count, &width, &height);
  if (pixels == NULL) return fail(drawer, place->path, "it cannot be decoded");

  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
  const bool fits = width <= most && height <= most;
  const mote_image image = {sizeof image, place->path, width,
                            height,       NULL,        (uint64_t)(place - drawer->images)};
  const bool taken = fits && mote_set_image(world, &image) == MOTE_OK;
  if (taken) {
    glDeleteTextures(1, &place->texture);
    place->texture = mote_gl_make_texture(pixels, width, height);
  }
  free(pixels);
  return taken || fail(drawer, place->path, fits ? mote_error(world) : "it is too large for a texture");
}

bool mote_gl_load_images(mote_gl* drawer, mote_world* world, mote_gl_decoder decode) {
  bool all_loaded = true;
  const mote_image* wanted = NULL;
  for (size_t i = 0; (wanted = mote_image_at(world, i)) != NULL; ++i) {
    mote_gl_image* place = place_for(drawer, wanted->path);
    if (place == NULL) return fail(drawer, wanted->path, "out of memory");
    all_loaded &= load_image(drawer, world, place, decode);
  }
  return all_loaded;
}

static void use_pipeline(const mote_gl_pipeline* pipeline) {
  glUseProgram(pipeline->program);
  glBindVertexArray(pipeline->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, pipeline->buffer);
}

static void fill_buffers(const mote_gl* drawer) {
  const mote_mesh* mesh = &drawer->mesh;
  use_pipeline(&drawer->triangles);
  glUniform2f(drawer->triangles.screen_uniform, mesh->screen.x, mesh->screen.y);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(mote_vertex)), mesh->vertices,
               GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(int32_t)), mesh->indices,
               GL_STREAM_DRAW);
  use_pipeline(&drawer->quads);
  glUniform2f(drawer->quads.screen_uniform, mesh->screen.x, mesh->screen.y);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->quad_count * sizeof(mote_quad)), mesh->quads,
               GL_STREAM_DRAW);
}

static bool draw_batch(mote_gl* drawer, const mote_batch* batch) {
  if (batch->texture == MOTE_TEXTURE_IMAGE) {
    if (batch->image >= drawer->image_count)
      return fail(drawer, "mote_gl_draw", "an image was set by another drawer");
    glBindTexture(GL_TEXTURE_2D, drawer->images[batch->image].texture);
    set_filter(batch->pixel_art ? GL_NEAREST : GL_LINEAR);
  } else {
    glBindTexture(GL_TEXTURE_2D, drawer->textures[batch->texture]);
  }
  glBlendFuncSeparate(batch->blend == MOTE_BLEND_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                      batch->blend == MOTE_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA,
                      GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

  if (batch->quad_count == 0) {
    use_pipeline(&drawer->triangles);
    glDrawElements(GL_TRIANGLES, (GLsizei)batch->index_count, GL_UNSIGNED_INT,
                   in_buffer(batch->first_index * sizeof(int32_t)));
    return true;
  }
  /* Neither version can start a draw at a later instance. */
  use_pipeline(&drawer->quads);
  point_attributes(quad_attributes, QUAD_ATTRIBUTES, sizeof(mote_quad), batch->first_quad);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->quad_count);
  return true;
}

bool mote_gl_draw(mote_gl* drawer, mote_world* world, mote_vec2 screen) {
  mote_mesh* mesh = &drawer->mesh;
  mesh->screen = screen;
  if (mote_draw_vertices(world, mesh) != MOTE_OK) return fail(drawer, "mote_gl_draw", mote_error(world));

  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glActiveTexture(GL_TEXTURE0);
  fill_buffers(drawer);
  bool drawn = true;
  for (uint32_t i = 0; i < mesh->run_count && drawn; ++i) drawn = draw_batch(drawer, &mesh->batches[i]);
  glBindVertexArray(0);
  glUseProgram(0);
  return drawn;
}
