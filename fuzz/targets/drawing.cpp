#include "targets/drawing.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "base/utf8.h"
#include "targets/promises.h"

namespace mote::fuzz {
namespace {

constexpr int32_t kMostGlyphSide = 256;

void require_glyph(uint32_t glyph) {
  require(glyph == 0 || (glyph <= 0x10ffff && !is_control(glyph)), "a drawn glyph is no control character");
}

const uint8_t* solid_glyph(void* user, uint32_t /*glyph*/, int32_t width, int32_t height) {
  require(std::min(width, height) >= 0 && std::max(width, height) <= kMostGlyphSide,
          "a glyph's box is bounded");
  auto& bytes = *static_cast<std::vector<uint8_t>*>(user);
  bytes = std::vector<uint8_t>(static_cast<size_t>(width) * static_cast<size_t>(height), 200);
  return bytes.data();
}

bool is_sound(const mote_run& run, const mote_mesh& mesh) {
  return run.first_index + run.index_count <= mesh.index_count && run.blend <= MOTE_BLEND_ADD &&
         run.texture <= MOTE_TEXTURE_GLYPHS;
}

bool is_sound(const mote_batch& batch, const mote_mesh& mesh) {
  return batch.first_index + batch.index_count <= mesh.index_count &&
         batch.first_vertex + batch.vertex_count <= mesh.vertex_count &&
         batch.first_quad + batch.quad_count <= mesh.quad_count &&
         (batch.quad_count == 0 || batch.index_count == 0) && batch.blend >= MOTE_BLEND_PREMULTIPLIED &&
         batch.blend <= MOTE_BLEND_SCREEN && batch.texture <= MOTE_TEXTURE_IMAGE;
}

void require_sound_mesh(const mote_mesh& mesh) {
  bool fits = mesh.vertex_count <= mesh.vertex_room && mesh.index_count <= mesh.index_room &&
              mesh.run_count <= mesh.run_room && mesh.quad_count <= mesh.quad_room;
  for (uint32_t i = 0; fits && i < mesh.index_count; ++i)
    fits = static_cast<uint32_t>(mesh.indices[i]) < mesh.vertex_count;
  for (uint32_t i = 0; fits && i < mesh.run_count; ++i)
    fits = mesh.runs != nullptr ? is_sound(mesh.runs[i], mesh) : is_sound(mesh.batches[i], mesh);
  require(fits, "a mesh points only at what it holds, with the blends and textures that were asked for");
}

}  // namespace

void draw_cells(mote_world* world, mote_rect area, const mote_draw_options* options) {
  std::vector<mote_tile> tiles(static_cast<size_t>(area.width * area.height), {'.'});
  mote_cell_buffer buffer{sizeof buffer, area.width, area.height, tiles.data(), {area.x, area.y}};
  buffer.options = options;
  checked(world, mote_draw_cells(world, &buffer));
  for (const mote_tile& tile : tiles) {
    if (tile.glyph != '.') require_glyph(tile.glyph);
  }
}

void list_cells(mote_world* world, mote_rect area, const mote_draw_options* options) {
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  checked(world, options != nullptr ? mote_list_cells_with(world, area, options, &cells, &count)
                                    : mote_list_cells(world, area, &cells, &count));
  for (const mote_touched_cell& touched : std::span(cells, count)) {
    const int64_t x = int64_t{touched.cell.x} - area.x;
    const int64_t y = int64_t{touched.cell.y} - area.y;
    require(x >= 0 && x < area.width && y >= 0 && y < area.height, "a listed cell is in the area");
    require_glyph(touched.tile.glyph);
  }
}

void draw_light(mote_world* world, mote_rect area, const mote_draw_options* options) {
  std::vector<float> light(static_cast<size_t>(3 * area.width * area.height), NAN);
  if (checked(world, mote_draw_light(world, area, options, light.data())) != MOTE_OK) return;
  require(std::ranges::all_of(light, [](float value) { return value >= 0 && std::isfinite(value); }),
          "every cell gets an amount of light");
}

void draw_vertices(mote_world* world, Shapes kind, uint32_t room, mote_vec2 camera, mote_vec2 scale,
                   const mote_draw_options* options) {
  std::vector<mote_vertex> vertices(4 * room + 1);
  std::vector<int32_t> indices(6 * room + 1);
  std::vector<mote_run> runs(room / 4 + 1);
  std::vector<mote_batch> batches(runs.size());
  std::vector<mote_quad> quads(room / 2 + 1);
  mote_mesh mesh{.size = sizeof mesh,
                 .vertices = vertices.data(),
                 .indices = indices.data(),
                 .runs = kind == Shapes::Runs ? runs.data() : nullptr,
                 .vertex_room = static_cast<uint32_t>(vertices.size()),
                 .index_room = static_cast<uint32_t>(indices.size()),
                 .run_room = static_cast<uint32_t>(runs.size()),
                 .camera = camera,
                 .scale = scale,
                 .screen = room % 2 == 0 ? mote_vec2{64, 48} : mote_vec2{},
                 .sprites = {3, 2},
                 .glyphs = {16, 16},
                 .options = options,
                 .batches = kind == Shapes::Runs ? nullptr : batches.data(),
                 .quads = kind == Shapes::Quads ? quads.data() : nullptr,
                 .quad_room = kind == Shapes::Quads ? static_cast<uint32_t>(quads.size()) : 0};
  if (room % 3 == 0)
    mesh.tile_of_glyph = [](void*, uint32_t glyph, bool) { return static_cast<int32_t>(glyph % 300) - 9; };
  checked(world, mote_draw_vertices(world, &mesh));
  require_sound_mesh(mesh);
}

void draw_pixels(mote_world* world, mote_vec2 camera, mote_vec2 scale, const mote_draw_options* options) {
  constexpr int32_t kWidth = 37;
  constexpr int32_t kHeight = 23;
  std::vector<mote_rgba> pixels(size_t{kWidth} * kHeight);
  std::vector<uint8_t> glyph;
  const mote_canvas canvas{.size = sizeof canvas,
                           .pixels = pixels.data(),
                           .width = kWidth,
                           .height = kHeight,
                           .camera = camera,
                           .scale = scale,
                           .glyph_bitmap = solid_glyph,
                           .user = &glyph,
                           .options = options};
  checked(world, mote_draw_pixels(world, &canvas));
  require_plain_text(mote_last_drawing(world)->effect);
}

void draw_all(mote_world* world) {
  constexpr mote_rect kArea{-4, -4, 21, 13};
  draw_cells(world, kArea);
  list_cells(world, kArea);
  draw_light(world, kArea);
  draw_vertices(world, Shapes::Runs, 64, {}, {8, 8});
  draw_vertices(world, Shapes::Quads, 63, {}, {8, 8});
  draw_pixels(world, {-8, -8}, {});
}

void set_images(mote_world* world, int32_t width, int32_t height) {
  const bool small = std::min(width, height) >= 0 && std::max(width, height) <= 32;
  const std::vector<mote_rgba> pixels(small ? static_cast<size_t>(width * height) : 0, {200, 100, 50, 150});
  for (size_t i = 0; const mote_image* wanted = mote_image_at(world, i); ++i) {
    const std::string path = wanted->path;
    const void* bytes = nullptr;
    size_t count = 0;
    checked(world, mote_read_image(world, path.c_str(), &bytes, &count));
    const mote_image image{sizeof image, path.c_str(), width, height, small ? pixels.data() : nullptr, i};
    checked(world, mote_set_image(world, &image));
  }
}

}  // namespace mote::fuzz
