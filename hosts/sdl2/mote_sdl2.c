#include "mote_sdl2.h"

/* Fails to compile if the two ever stop sharing a layout. */
typedef char mote_sdl2_vertices_match[sizeof(mote_vertex) == sizeof(SDL_Vertex) ? 1 : -1];

static bool fail(const char* reason) {
  SDL_SetError("%s", reason);
  return false;
}

static SDL_BlendMode blend_mode(uint8_t blend) {
  if (blend == MOTE_BLEND_ALPHA) return SDL_BLENDMODE_BLEND;
  if (blend == MOTE_BLEND_ADD) return SDL_BLENDMODE_ADD;
  return SDL_ComposeCustomBlendMode(
      blend == MOTE_BLEND_MULTIPLY ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE,
      blend == MOTE_BLEND_SCREEN ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
      SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
      SDL_BLENDOPERATION_ADD);
}

static SDL_Texture* upload(SDL_Renderer* renderer, const void* pixels, int width, int height, int pitch) {
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  if (texture == NULL) return NULL;
  if (SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear) == 0 &&
      SDL_UpdateTexture(texture, NULL, pixels, pitch) == 0) {
    return texture;
  }
  SDL_DestroyTexture(texture);
  return NULL;
}

SDL_Texture* mote_sdl2_make_texture(SDL_Renderer* renderer, SDL_Surface* surface) {
  SDL_Surface* rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
  if (rgba == NULL) return NULL;
  for (ptrdiff_t y = 0; y < rgba->h; ++y) {
    uint8_t* pixel = (uint8_t*)rgba->pixels + y * rgba->pitch;
    for (int x = 0; x < rgba->w; ++x, pixel += 4) {
      for (int i = 0; i < 3; ++i) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    }
  }
  SDL_Texture* texture = upload(renderer, rgba->pixels, rgba->w, rgba->h, rgba->pitch);
  SDL_FreeSurface(rgba);
  return texture;
}

static bool make_own_textures(mote_sdl2* drawer) {
  mote_rgba* pixels = SDL_calloc(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE * sizeof(mote_rgba));
  if (pixels == NULL) return fail("out of memory");
  mote_make_stock_texture(pixels);
  SDL_Texture* stock =
      upload(drawer->renderer, pixels, MOTE_STOCK_SIDE, MOTE_STOCK_SIDE, 4 * MOTE_STOCK_SIDE);
  SDL_free(pixels);
  drawer->textures[MOTE_TEXTURE_STOCK] = stock;
  drawer->textures[MOTE_TEXTURE_SHAPES] = upload(drawer->renderer, mote_shapes_texture(), MOTE_SHAPES_SIDE,
                                                 MOTE_SHAPES_SIDE, 4 * MOTE_SHAPES_SIDE);
  if (stock == NULL || drawer->textures[MOTE_TEXTURE_SHAPES] == NULL) return false;
  drawer->has_all_blends = SDL_SetTextureBlendMode(stock, blend_mode(MOTE_BLEND_SCREEN)) == 0;
  return true;
}

bool mote_sdl2_open(mote_sdl2* drawer, SDL_Renderer* renderer, uint32_t particles) {
  *drawer = (mote_sdl2){renderer};
  if (particles > INT32_MAX / 12) return fail("too many particles for one mesh");
  const uint32_t quads = 2 * particles; /* One of cells has a background and a glyph. */
  drawer->mesh = (mote_mesh){.size = sizeof(mote_mesh),
                             .vertices = SDL_calloc(quads, 4 * sizeof(mote_vertex)),
                             .indices = SDL_calloc(quads, 6 * sizeof(int32_t)),
                             .vertex_room = 4 * quads,
                             .index_room = 6 * quads,
                             .run_room = quads};
  drawer->runs = SDL_calloc(quads, sizeof(mote_run));
  drawer->batches = SDL_calloc(quads, sizeof(mote_batch));
  if (!drawer->mesh.vertices || !drawer->mesh.indices || !drawer->runs || !drawer->batches)
    return fail("out of memory");
  return make_own_textures(drawer);
}

void mote_sdl2_close(mote_sdl2* drawer) {
  if (drawer->textures[MOTE_TEXTURE_SHAPES]) SDL_DestroyTexture(drawer->textures[MOTE_TEXTURE_SHAPES]);
  if (drawer->textures[MOTE_TEXTURE_STOCK]) SDL_DestroyTexture(drawer->textures[MOTE_TEXTURE_STOCK]);
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (drawer->images[i].texture) SDL_DestroyTexture(drawer->images[i].texture);
    SDL_free(drawer->images[i].path);
  }
  SDL_free(drawer->images);
  SDL_free(drawer->mesh.vertices);
  SDL_free(drawer->mesh.indices);
  SDL_free(drawer->runs);
  SDL_free(drawer->batches);
  *drawer = (mote_sdl2){0};
}

/* A path keeps its place, since instances may play on with an image that no source names any more. */
static mote_sdl2_image* place_for(mote_sdl2* drawer, const char* path) {
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (SDL_strcmp(drawer->images[i].path, path) == 0) return &drawer->images[i];
  }
  mote_sdl2_image* images = SDL_realloc(drawer->images, (drawer->image_count + 1) * sizeof *images);
  if (images == NULL) return NULL;
  drawer->images = images;
  const size_t bytes = SDL_strlen(path) + 1;
  char* copy = SDL_malloc(bytes);
  if (copy == NULL) return NULL;
  images[drawer->image_count] = (mote_sdl2_image){SDL_memcpy(copy, path, bytes)};
  return &images[drawer->image_count++];
}

static bool load_image(mote_sdl2* drawer, mote_world* world, mote_sdl2_image* place,
                       SDL_Surface*(SDLCALL* decode)(SDL_RWops*, int)) {
  const void* bytes = NULL;
  size_t count = 0;
  if (mote_read_image(world, place->path, &bytes, &count) != MOTE_OK) return fail(mote_error(world));
  if (count == 0 || count > INT32_MAX) return fail("it is no image");
  SDL_Surface* surface = decode(SDL_RWFromConstMem(bytes, (int)count), 1);
  if (surface == NULL) return false;
  const mote_image image = {sizeof image, place->path, surface->w,
                            surface->h,   NULL,        (uint64_t)(place - drawer->images)};
  SDL_Texture* texture = mote_sdl2_make_texture(drawer->renderer, surface);
  SDL_FreeSurface(surface);
  if (texture == NULL) return false;
  if (mote_set_image(world, &image) != MOTE_OK) {
    SDL_DestroyTexture(texture);
    return fail(mote_error(world));
  }
  if (place->texture) SDL_DestroyTexture(place->texture);
  place->texture = texture;
  return true;
}

bool mote_sdl2_load_images(mote_sdl2* drawer, mote_world* world,
                           SDL_Surface*(SDLCALL* decode)(SDL_RWops*, int)) {
  char fault[512] = "";
  const mote_image* wanted = NULL;
  for (size_t i = 0; (wanted = mote_image_at(world, i)) != NULL; ++i) {
    mote_sdl2_image* place = place_for(drawer, wanted->path);
    if (place == NULL) return fail("out of memory");
    if (!load_image(drawer, world, place, decode))
      SDL_snprintf(fault, sizeof fault, "%s: %s", place->path, SDL_GetError());
  }
  return fault[0] == 0 || fail(fault);
}

/* SDL checks every vertex that it is given, so each call gets only its own. */
static bool draw_triangles(mote_sdl2* drawer, SDL_Texture* texture, mote_run run) {
  int32_t* indices = drawer->mesh.indices + run.first_index;
  int32_t first = INT32_MAX, last = 0;
  for (uint32_t i = 0; i < run.index_count; ++i) {
    first = SDL_min(first, indices[i]);
    last = SDL_max(last, indices[i]);
  }
  for (uint32_t i = 0; i < run.index_count; ++i) indices[i] -= first;

  return SDL_SetTextureBlendMode(texture, blend_mode(run.blend)) == 0 &&
         SDL_RenderGeometry(drawer->renderer, texture, (const SDL_Vertex*)drawer->mesh.vertices + first,
                            last - first + 1, indices, (int)run.index_count) == 0;
}

static bool draw_batch(mote_sdl2* drawer, const mote_batch* batch) {
  const mote_run run = {batch->first_index, batch->index_count, batch->blend};
  if (batch->texture != MOTE_TEXTURE_IMAGE)
    return draw_triangles(drawer, drawer->textures[batch->texture], run);
  if (batch->image >= drawer->image_count) return fail("an image was set by another drawer");

  SDL_Texture* texture = drawer->images[batch->image].texture;
  const SDL_ScaleMode wanted = batch->pixel_art ? SDL_ScaleModeNearest : SDL_ScaleModeLinear;
  SDL_ScaleMode present = wanted;
  SDL_GetTextureScaleMode(texture, &present);
  if (present != wanted) {
    SDL_RenderFlush(drawer->renderer); /* Or the change would reach what is still queued. */
    SDL_SetTextureScaleMode(texture, wanted);
  }
  return draw_triangles(drawer, texture, run);
}

bool mote_sdl2_draw(mote_sdl2* drawer, mote_world* world) {
  const bool has_atlases = drawer->textures[MOTE_TEXTURE_SPRITES] || drawer->textures[MOTE_TEXTURE_GLYPHS];
  const bool in_batches = drawer->has_all_blends && (drawer->premultiplied_atlases || !has_atlases);
  mote_mesh* mesh = &drawer->mesh;
  mesh->batches = in_batches ? drawer->batches : NULL;
  mesh->runs = in_batches ? NULL : drawer->runs;
  SDL_Rect viewport;
  SDL_RenderGetViewport(drawer->renderer, &viewport);
  mesh->screen = (mote_vec2){(float)viewport.w, (float)viewport.h};
  if (mote_draw_vertices(world, mesh) != MOTE_OK) return fail(mote_error(world));

  for (uint32_t i = 0; i < mesh->run_count; ++i) {
    const bool drawn =
        in_batches ? draw_batch(drawer, &drawer->batches[i])
                   : draw_triangles(drawer, drawer->textures[drawer->runs[i].texture], drawer->runs[i]);
    if (!drawn) return false;
  }
  return true;
}
