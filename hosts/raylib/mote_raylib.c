#include "mote_raylib.h"

#include <math.h>
#include <raymath.h>
#include <rlgl.h>
#include <stdlib.h>
#include <string.h>

static bool fail(const char* what, const char* reason) {
  TraceLog(LOG_WARNING, "MOTE: %s: %s", what, reason);
  return false;
}

static Texture2D upload(Image image) {
  const Texture2D texture = LoadTextureFromImage(image);
  SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
  SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
  return texture;
}

Texture2D mote_raylib_make_texture(Image* image) {
  ImageAlphaPremultiply(image);
  return upload(*image);
}

bool mote_raylib_open(mote_raylib* drawer, uint32_t particles) {
  *drawer = (mote_raylib){{{0}}};
  if (particles > INT32_MAX / 12) return fail("mote_raylib_open", "too many particles for one mesh");
  const uint32_t quads = 2 * particles; /* One of cells has a background and a glyph. */
  mote_mesh* mesh = &drawer->mesh;
  *mesh = (mote_mesh){.size = sizeof(mote_mesh),
                      .vertices = calloc(quads, 4 * sizeof(mote_vertex)),
                      .indices = calloc(quads, 6 * sizeof(int32_t)),
                      .batches = calloc(quads, sizeof(mote_batch)),
                      .vertex_room = 4 * quads,
                      .index_room = 6 * quads,
                      .run_room = quads};
  mote_rgba* stock = calloc(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE * sizeof(mote_rgba));
  const bool has_memory = stock && mesh->vertices && mesh->indices && mesh->batches;
  if (has_memory) {
    mote_make_stock_texture(stock);
    drawer->textures[MOTE_TEXTURE_STOCK] =
        upload((Image){stock, MOTE_STOCK_SIDE, MOTE_STOCK_SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
  }
  free(stock);
  return has_memory ? drawer->textures[MOTE_TEXTURE_STOCK].id != 0
                    : fail("mote_raylib_open", "out of memory");
}

void mote_raylib_close(mote_raylib* drawer) {
  UnloadTexture(drawer->textures[MOTE_TEXTURE_STOCK]);
  for (size_t i = 0; i < drawer->image_count; ++i) {
    UnloadTexture(drawer->images[i].texture);
    free(drawer->images[i].path);
  }
  free(drawer->images);
  free(drawer->mesh.vertices);
  free(drawer->mesh.indices);
  free(drawer->mesh.batches);
  *drawer = (mote_raylib){{{0}}};
}

/* A path keeps its place, since instances may play on with an image that no source names any more. */
static mote_raylib_image* place_for(mote_raylib* drawer, const char* path) {
  for (size_t i = 0; i < drawer->image_count; ++i) {
    if (strcmp(drawer->images[i].path, path) == 0) return &drawer->images[i];
  }
  mote_raylib_image* images = realloc(drawer->images, (drawer->image_count + 1) * sizeof *images);
  if (images == NULL) return NULL;
  drawer->images = images;
  const size_t bytes = strlen(path) + 1;
  char* copy = malloc(bytes);
  if (copy == NULL) return NULL;
  images[drawer->image_count] = (mote_raylib_image){memcpy(copy, path, bytes)};
  return &images[drawer->image_count++];
}

static bool load_image(mote_raylib* drawer, mote_world* world, mote_raylib_image* place) {
  const void* bytes = NULL;
  size_t count = 0;
  if (mote_read_image(world, place->path, &bytes, &count) != MOTE_OK)
    return fail(place->path, mote_error(world));
  const char* extension = GetFileExtension(place->path);
  if (extension == NULL || count > INT32_MAX) return fail(place->path, "it is no image");
  Image decoded = LoadImageFromMemory(extension, bytes, (int)count);
  if (decoded.data == NULL) return fail(place->path, "it cannot be decoded");

  const mote_image image = {sizeof image,   place->path, decoded.width,
                            decoded.height, NULL,        (uint64_t)(place - drawer->images)};
  const bool taken = mote_set_image(world, &image) == MOTE_OK;
  if (taken) {
    UnloadTexture(place->texture);
    place->texture = mote_raylib_make_texture(&decoded);
  }
  UnloadImage(decoded);
  return taken || fail(place->path, mote_error(world));
}

bool mote_raylib_load_images(mote_raylib* drawer, mote_world* world) {
  bool all_loaded = true;
  const mote_image* wanted = NULL;
  for (size_t i = 0; (wanted = mote_image_at(world, i)) != NULL; ++i) {
    mote_raylib_image* place = place_for(drawer, wanted->path);
    if (place == NULL) return fail(wanted->path, "out of memory");
    all_loaded &= load_image(drawer, world, place);
  }
  return all_loaded;
}

/* What the present camera shows of the present target, in whole units. */
static Rectangle visible_area(void) {
  const Matrix to_world = MatrixInvert(MatrixMultiply(
      MatrixMultiply(rlGetMatrixTransform(), rlGetMatrixModelview()), rlGetMatrixProjection()));
  const Vector2 middle = {to_world.m12, to_world.m13};
  const Vector2 reach = {fabsf(to_world.m0) + fabsf(to_world.m4), fabsf(to_world.m1) + fabsf(to_world.m5)};
  const Vector2 corner = {floorf(middle.x - reach.x), floorf(middle.y - reach.y)};
  return (Rectangle){corner.x, corner.y, ceilf(middle.x + reach.x) - corner.x,
                     ceilf(middle.y + reach.y) - corner.y};
}

static void put_vertex(const mote_vertex* vertex, Rectangle area) {
  rlColor4ub(vertex->color.r, vertex->color.g, vertex->color.b, vertex->color.a);
  rlTexCoord2f(vertex->uv.x, vertex->uv.y);
  rlVertex2f(vertex->position.x + area.x, vertex->position.y + area.y);
}

/* Only quads keep their texture in raylib's batches. Two triangles that make a fan are one, and any other
 * repeats a corner. */
static void put_triangles(const mote_mesh* mesh, const mote_batch* batch, Rectangle area) {
  const int32_t* next = mesh->indices + batch->first_index;
  const int32_t* end = next + batch->index_count;
  rlBegin(RL_QUADS);
  while (next < end) {
    const bool is_fan = end - next >= 6 && next[3] == next[0] && next[4] == next[2];
    for (int i = 0; i < 3; ++i) put_vertex(&mesh->vertices[next[i]], area);
    put_vertex(&mesh->vertices[next[is_fan ? 5 : 2]], area);
    next += is_fan ? 6 : 3;
  }
  rlEnd();
}

static bool draw_batch(const mote_raylib* drawer, const mote_batch* batch, Rectangle area) {
  const bool is_image = batch->texture == MOTE_TEXTURE_IMAGE;
  if (is_image && batch->image >= drawer->image_count)
    return fail("mote_raylib_draw", "an image was set by another drawer");
  const Texture2D texture =
      is_image ? drawer->images[batch->image].texture : drawer->textures[batch->texture];
  if (is_image) SetTextureFilter(texture, batch->pixel_art ? TEXTURE_FILTER_POINT : TEXTURE_FILTER_BILINEAR);
  rlSetBlendFactorsSeparate(
      batch->blend == MOTE_BLEND_MULTIPLY ? RL_DST_COLOR : RL_ONE,
      batch->blend == MOTE_BLEND_SCREEN ? RL_ONE_MINUS_SRC_COLOR : RL_ONE_MINUS_SRC_ALPHA, RL_ONE,
      RL_ONE_MINUS_SRC_ALPHA, RL_FUNC_ADD, RL_FUNC_ADD);
  BeginBlendMode(BLEND_CUSTOM_SEPARATE);
  rlSetTexture(texture.id);
  put_triangles(&drawer->mesh, batch, area);
  rlSetTexture(0);
  rlDrawRenderBatchActive();
  return true;
}

bool mote_raylib_draw(mote_raylib* drawer, mote_world* world) {
  /* Mote leaves out what lies beyond a screen whose corner is 0, 0, so the area is moved there and back. */
  mote_mesh* mesh = &drawer->mesh;
  const Rectangle area = visible_area();
  const mote_vec2 camera = mesh->camera;
  mesh->camera.x += area.x / (mesh->scale.x == 0 ? 1 : mesh->scale.x);
  mesh->camera.y += area.y / (mesh->scale.y == 0 ? 1 : mesh->scale.y);
  mesh->screen = (mote_vec2){area.width, area.height};
  const mote_result result = mote_draw_vertices(world, mesh);
  mesh->camera = camera;
  if (result != MOTE_OK) return fail("mote_raylib_draw", mote_error(world));

  rlDrawRenderBatchActive();
  rlDisableBackfaceCulling(); /* Flipped shapes and ribbons face either way. */
  bool drawn = true;
  for (uint32_t i = 0; i < mesh->run_count && drawn; ++i) drawn = draw_batch(drawer, &mesh->batches[i], area);
  rlEnableBackfaceCulling();
  EndBlendMode();
  return drawn;
}
