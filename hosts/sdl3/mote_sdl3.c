#include "mote_sdl3.h"

static SDL_Texture* upload(SDL_Renderer* renderer, const void* pixels, int width, int height, int pitch) {
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
  if (texture == NULL || SDL_UpdateTexture(texture, NULL, pixels, pitch)) return texture;
  SDL_DestroyTexture(texture);
  return NULL;
}

SDL_Texture* mote_sdl3_make_texture(SDL_Renderer* renderer, SDL_Surface* surface) {
  SDL_Surface* rgba = SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32);
  if (rgba == NULL) return NULL;
  SDL_Texture* texture = SDL_PremultiplySurfaceAlpha(rgba, false)
                             ? upload(renderer, rgba->pixels, rgba->w, rgba->h, rgba->pitch)
                             : NULL;
  SDL_DestroySurface(rgba);
  return texture;
}

static SDL_Texture* make_stock_texture(SDL_Renderer* renderer) {
  mote_rgba* pixels = SDL_calloc(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE * sizeof(mote_rgba));
  if (pixels == NULL) return NULL;
  mote_make_stock_texture(pixels);
  SDL_Texture* texture = upload(renderer, pixels, MOTE_STOCK_SIDE, MOTE_STOCK_SIDE, 4 * MOTE_STOCK_SIDE);
  SDL_free(pixels);
  return texture;
}

bool mote_sdl3_open(mote_sdl3* drawer, SDL_Renderer* renderer, uint32_t particles) {
  *drawer = (mote_sdl3){renderer};
  if (particles > INT32_MAX / 12) return SDL_SetError("too many particles for one mesh");
  const uint32_t quads = 2 * particles; /* One of cells has a background and a glyph. */
  drawer->mesh = (mote_mesh){.size = sizeof(mote_mesh),
                             .vertices = SDL_calloc(quads, 4 * sizeof(mote_vertex)),
                             .indices = SDL_calloc(quads, 6 * sizeof(int32_t)),
                             .vertex_room = 4 * quads,
                             .index_room = 6 * quads,
                             .run_room = quads};
  drawer->colors = SDL_calloc(quads, 4 * sizeof(SDL_FColor));
  if (!drawer->mesh.vertices || !drawer->mesh.indices || !drawer->colors) return false;

  /* The software renderer takes premultiplied blends, but leaves its triangles unblended. */
  const char* name = SDL_GetRendererName(renderer);
  if (name != NULL && SDL_strcmp(name, SDL_SOFTWARE_RENDERER) == 0) {
    drawer->mesh.runs = SDL_calloc(quads, sizeof(mote_run));
    drawer->textures[MOTE_TEXTURE_SHAPES] =
        upload(renderer, mote_shapes_texture(), MOTE_SHAPES_SIDE, MOTE_SHAPES_SIDE, 4 * MOTE_SHAPES_SIDE);
    return drawer->mesh.runs && drawer->textures[MOTE_TEXTURE_SHAPES];
  }
  drawer->mesh.batches = SDL_calloc(quads, sizeof(mote_batch));
  drawer->textures[MOTE_TEXTURE_STOCK] = make_stock_texture(renderer);
  return drawer->mesh.batches && drawer->textures[MOTE_TEXTURE_STOCK];
}

void mote_sdl3_close(mote_sdl3* drawer) {
  if (drawer->textures[MOTE_TEXTURE_SHAPES]) SDL_DestroyTexture(drawer->textures[MOTE_TEXTURE_SHAPES]);
  if (drawer->textures[MOTE_TEXTURE_STOCK]) SDL_DestroyTexture(drawer->textures[MOTE_TEXTURE_STOCK]);
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (drawer->images[i].texture) SDL_DestroyTexture(drawer->images[i].texture);
    SDL_free(drawer->images[i].path);
  }
  SDL_free(drawer->images);
  SDL_free(drawer->mesh.vertices);
  SDL_free(drawer->mesh.indices);
  SDL_free(drawer->mesh.runs);
  SDL_free(drawer->mesh.batches);
  SDL_free(drawer->colors);
  *drawer = (mote_sdl3){0};
}

/* A path keeps its place, since instances may play on with an image that no source names any more. */
static mote_sdl3_image* place_for(mote_sdl3* drawer, const char* path) {
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (SDL_strcmp(drawer->images[i].path, path) == 0) return &drawer->images[i];
  }
  mote_sdl3_image* images = SDL_realloc(drawer->images, (drawer->image_count + 1) * sizeof *images);
  if (images == NULL) return NULL;
  drawer->images = images;
  images[drawer->image_count] = (mote_sdl3_image){SDL_strdup(path)};
  return images[drawer->image_count].path ? &images[drawer->image_count++] : NULL;
}

static bool load_image(mote_sdl3* drawer, mote_world* world, mote_sdl3_image* place,
                       SDL_Surface*(SDLCALL* decode)(SDL_IOStream*, bool)) {
  const void* bytes = NULL;
  size_t count = 0;
  if (mote_read_image(world, place->path, &bytes, &count) != MOTE_OK)
    return SDL_SetError("%s", mote_error(world));
  if (count == 0) return SDL_SetError("it is no image");
  SDL_Surface* surface = decode(SDL_IOFromConstMem(bytes, count), true);
  if (surface == NULL) return false;
  const mote_image image = {sizeof image, place->path, surface->w,
                            surface->h,   NULL,        (uint64_t)(place - drawer->images)};
  SDL_Texture* texture = mote_sdl3_make_texture(drawer->renderer, surface);
  SDL_DestroySurface(surface);
  if (texture == NULL) return false;
  if (mote_set_image(world, &image) != MOTE_OK) {
    SDL_DestroyTexture(texture);
    return SDL_SetError("%s", mote_error(world));
  }
  if (place->texture) SDL_DestroyTexture(place->texture);
  place->texture = texture;
  return true;
}

bool mote_sdl3_load_images(mote_sdl3* drawer, mote_world* world,
                           SDL_Surface*(SDLCALL* decode)(SDL_IOStream*, bool)) {
  char fault[512] = "";
  const mote_image* wanted = NULL;
  for (size_t i = 0; (wanted = mote_image_at(world, i)) != NULL; ++i) {
    mote_sdl3_image* place = place_for(drawer, wanted->path);
    if (place == NULL) return false;
    if (!load_image(drawer, world, place, decode))
      SDL_snprintf(fault, sizeof fault, "%s: %s", place->path, SDL_GetError());
  }
  return fault[0] == 0 || SDL_SetError("%s", fault);
}

static SDL_BlendMode blend_mode(uint8_t blend) {
  switch (blend) {
    case MOTE_BLEND_ALPHA: return SDL_BLENDMODE_BLEND;
    case MOTE_BLEND_ADD: return SDL_BLENDMODE_ADD;
    case MOTE_BLEND_PREMULTIPLIED: return SDL_BLENDMODE_BLEND_PREMULTIPLIED;
    case MOTE_BLEND_MULTIPLY: return SDL_BLENDMODE_MUL;
    default:
      return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                        SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                        SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
  }
}

/* SDL checks every vertex that it is given, so each call gets only its own. */
static bool draw_triangles(mote_sdl3* drawer, SDL_Texture* texture, mote_run run) {
  int32_t* indices = drawer->mesh.indices + run.first_index;
  int32_t first = INT32_MAX, last = 0;
  for (uint32_t i = 0; i < run.index_count; ++i) {
    first = SDL_min(first, indices[i]);
    last = SDL_max(last, indices[i]);
  }
  for (uint32_t i = 0; i < run.index_count; ++i) indices[i] -= first;

  const mote_vertex* vertices = drawer->mesh.vertices + first;
  for (int32_t i = 0; i <= last - first; ++i) {
    const mote_rgba color = vertices[i].color;
    drawer->colors[i] =
        (SDL_FColor){(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255};
  }
  return SDL_SetTextureBlendMode(texture, blend_mode(run.blend)) &&
         SDL_RenderGeometryRaw(drawer->renderer, texture, &vertices->position.x, sizeof *vertices,
                               drawer->colors, sizeof(SDL_FColor), &vertices->uv.x, sizeof *vertices,
                               last - first + 1, indices, (int)run.index_count, sizeof *indices);
}

static bool draw_batch(mote_sdl3* drawer, const mote_batch* batch) {
  const mote_run run = {batch->first_index, batch->index_count, batch->blend};
  if (batch->texture != MOTE_TEXTURE_IMAGE)
    return draw_triangles(drawer, drawer->textures[batch->texture], run);
  if (batch->image >= drawer->image_count) return SDL_SetError("an image was set by another drawer");
  SDL_Texture* texture = drawer->images[batch->image].texture;
  SDL_SetTextureScaleMode(texture, batch->pixel_art ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR);
  return draw_triangles(drawer, texture, run);
}

bool mote_sdl3_draw(mote_sdl3* drawer, mote_world* world) {
  mote_mesh* mesh = &drawer->mesh;
  SDL_Rect viewport;
  if (!SDL_GetRenderViewport(drawer->renderer, &viewport)) return false;
  mesh->screen = (mote_vec2){(float)viewport.w, (float)viewport.h};
  if (mote_draw_vertices(world, mesh) != MOTE_OK) return SDL_SetError("%s", mote_error(world));

  for (uint32_t i = 0; i < mesh->run_count; ++i) {
    const bool drawn = mesh->batches
                           ? draw_batch(drawer, &mesh->batches[i])
                           : draw_triangles(drawer, drawer->textures[mesh->runs[i].texture], mesh->runs[i]);
    if (!drawn) return false;
  }
  return true;
}
