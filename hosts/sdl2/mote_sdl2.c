#include "mote_sdl2.h"

/* Fails to compile if the two ever stop sharing a layout. */
typedef char mote_sdl2_vertices_match[sizeof(mote_vertex) == sizeof(SDL_Vertex) ? 1 : -1];

bool mote_sdl2_open(mote_sdl2* drawer, SDL_Renderer* renderer, uint32_t particles) {
  *drawer = (mote_sdl2){renderer};
  if (particles > INT32_MAX / 12) return SDL_SetError("too many particles for one mesh") == 0;
  /* A particle of cells is two quads. */
  drawer->mesh = (mote_mesh){.size = sizeof(mote_mesh),
                             .vertices = SDL_calloc(particles, 8 * sizeof(mote_vertex)),
                             .indices = SDL_calloc(particles, 12 * sizeof(int32_t)),
                             .runs = SDL_calloc(particles, 2 * sizeof(mote_run)),
                             .vertex_room = 8 * particles,
                             .index_room = 12 * particles,
                             .run_room = 2 * particles};
  if (!drawer->mesh.vertices || !drawer->mesh.indices || !drawer->mesh.runs) return SDL_OutOfMemory() == 0;

  SDL_Texture* shapes = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                          MOTE_SHAPES_SIDE, MOTE_SHAPES_SIDE);
  drawer->textures[MOTE_TEXTURE_SHAPES] = shapes;
  return shapes != NULL && SDL_SetTextureScaleMode(shapes, SDL_ScaleModeLinear) == 0 &&
         SDL_UpdateTexture(shapes, NULL, mote_shapes_texture(), MOTE_SHAPES_SIDE * (int)sizeof(mote_rgba)) ==
             0;
}

void mote_sdl2_close(mote_sdl2* drawer) {
  if (drawer->textures[MOTE_TEXTURE_SHAPES]) SDL_DestroyTexture(drawer->textures[MOTE_TEXTURE_SHAPES]);
  SDL_free(drawer->mesh.vertices);
  SDL_free(drawer->mesh.indices);
  SDL_free(drawer->mesh.runs);
  *drawer = (mote_sdl2){0};
}

/* SDL checks every vertex that it is given, so each run gets only its own. */
static bool draw_run(mote_sdl2* drawer, mote_run run) {
  int32_t* indices = drawer->mesh.indices + run.first_index;
  int32_t first = INT32_MAX, last = 0;
  for (uint32_t i = 0; i < run.index_count; ++i) {
    first = SDL_min(first, indices[i]);
    last = SDL_max(last, indices[i]);
  }
  for (uint32_t i = 0; i < run.index_count; ++i) indices[i] -= first;

  SDL_Texture* texture = drawer->textures[run.texture];
  SDL_SetTextureBlendMode(texture, run.blend == MOTE_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
  return SDL_RenderGeometry(drawer->renderer, texture, (const SDL_Vertex*)drawer->mesh.vertices + first,
                            last - first + 1, indices, (int)run.index_count) == 0;
}

bool mote_sdl2_draw(mote_sdl2* drawer, mote_world* world) {
  mote_mesh* mesh = &drawer->mesh;
  SDL_Rect viewport;
  SDL_RenderGetViewport(drawer->renderer, &viewport);
  mesh->screen = (mote_vec2){(float)viewport.w, (float)viewport.h};
  if (mote_draw_vertices(world, mesh) != MOTE_OK) return SDL_SetError("%s", mote_error(world)) == 0;

  for (uint32_t run = 0; run < mesh->run_count; ++run) {
    if (!draw_run(drawer, mesh->runs[run])) return false;
  }
  return true;
}
