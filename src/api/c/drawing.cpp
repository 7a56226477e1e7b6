#include <algorithm>
#include <cstddef>

#include "api/c/handle.h"
#include "draw/vertices.h"

using namespace mote;
using namespace mote::api;

namespace {

// The host's arrays are written in place.
static_assert(sizeof(mote_tile) == sizeof(draw::Tile) && offsetof(mote_tile, bg) == offsetof(draw::Tile, bg));
static_assert(sizeof(mote_touched_cell) == sizeof(draw::TouchedCell));
static_assert(sizeof(mote_vertex) == sizeof(draw::Vertex) &&
              offsetof(mote_vertex, uv) == offsetof(draw::Vertex, uv));
static_assert(sizeof(mote_run) == sizeof(draw::Run) &&
              offsetof(mote_run, texture) == offsetof(draw::Run, texture));
static_assert(MOTE_BLEND_ADD == static_cast<int>(draw::Blend::Add) &&
              MOTE_TEXTURE_SPRITES == static_cast<int>(draw::Texture::Sprites) &&
              MOTE_TEXTURE_GLYPHS == static_cast<int>(draw::Texture::Glyphs));
static_assert(MOTE_SHAPES_SIDE == draw::kShapesSide);

mote_result read_plane(mote_world& world, const mote_plane& given, ptrdiff_t field_bytes, int32_t width,
                       draw::Plane& plane) {
  constexpr auto kMost = static_cast<ptrdiff_t>(kMostStride);
  if (given.first == nullptr)
    return world.fail(MOTE_BAD_ARGUMENT, "a buffer needs `tiles`, or all three planes");
  if (std::min(given.cell_stride, given.row_stride) < -kMost ||
      std::max(given.cell_stride, given.row_stride) > kMost) {
    return fail_on_stride(world);
  }
  const ptrdiff_t cell_stride = or_default(given.cell_stride, field_bytes);
  plane = {static_cast<uint8_t*>(given.first), cell_stride,
           or_default(given.row_stride, cell_stride * width)};
  return MOTE_OK;
}

mote_result read_buffer(mote_world& world, mote_cell_buffer given, draw::CellBuffer& buffer) {
  if (const mote_result refusal = check_sides(world, given.width, given.height)) return refusal;
  if (const mote_result refusal =
          check_rect(world, {given.camera.x, given.camera.y, given.width, given.height})) {
    return refusal;
  }
  if (given.tiles != nullptr) {
    given.glyph = {&given.tiles->glyph, sizeof(mote_tile)};
    given.fg = {&given.tiles->fg, sizeof(mote_tile)};
    given.bg = {&given.tiles->bg, sizeof(mote_tile)};
    given.without_alpha = false;
  }
  buffer = {.width = given.width,
            .height = given.height,
            .has_alpha = !given.without_alpha,
            .camera = {given.camera.x, given.camera.y}};
  const ptrdiff_t color_bytes = buffer.has_alpha ? 4 : 3;
  if (const mote_result refusal = read_plane(world, given.glyph, 4, given.width, buffer.glyph))
    return refusal;
  if (const mote_result refusal = read_plane(world, given.fg, color_bytes, given.width, buffer.fg))
    return refusal;
  return read_plane(world, given.bg, color_bytes, given.width, buffer.bg);
}

mote_result check_mesh(mote_world& world, const mote_mesh& mesh) {
  if (mesh.vertices == nullptr || mesh.indices == nullptr || mesh.runs == nullptr) {
    return world.fail(MOTE_BAD_ARGUMENT, "a mesh needs `vertices`, `indices` and `runs`");
  }
  if (std::max({mesh.vertex_room, mesh.index_room, mesh.run_room}) > INT32_MAX) {
    return world.fail(MOTE_BAD_ARGUMENT, "a mesh has room for fewer than 2^31 of each");
  }
  if (!is_finite(to_vec2(mesh.camera)) || !is_finite(to_vec2(mesh.scale)) ||
      !is_finite(to_vec2(mesh.screen))) {
    return world.fail(MOTE_BAD_ARGUMENT, "the mesh's camera, scale or screen is NaN or infinite");
  }
  if (const mote_result refusal = check_sides(world, mesh.sprites.columns, mesh.sprites.rows)) return refusal;
  return check_sides(world, mesh.glyphs.columns, mesh.glyphs.rows);
}

draw::Atlases atlases_of(const mote_mesh& mesh) {
  return {{mesh.sprites.columns, mesh.sprites.rows}, {mesh.glyphs.columns, mesh.glyphs.rows}};
}

}  // namespace

mote_result mote_draw_cells(mote_world* world, const mote_cell_buffer* buffer) {
  return enter(world, Does::Look, [&]() -> mote_result {
    draw::CellBuffer cells;
    mote_cell_buffer whole{};
    if (const mote_result refusal = read_struct(*world, buffer, "buffer", whole)) return refusal;
    if (const mote_result refusal = read_buffer(*world, whole, cells)) return refusal;
    draw::draw_cells(world->shown().scene(), cells);
    return MOTE_OK;
  });
}

mote_result mote_list_cells(mote_world* world, mote_rect area, const mote_touched_cell** cells,
                            size_t* count) {
  if (count != nullptr) *count = 0;
  return enter(world, Does::Look, [&]() -> mote_result {
    if (cells == nullptr || count == nullptr)
      return fail_on_null(*world, cells == nullptr ? "cells" : "count");
    if (const mote_result refusal = check_sides(*world, area.width, area.height)) return refusal;
    if (const mote_result refusal = check_rect(*world, area)) return refusal;
    world->listed_cells.clear();
    draw::list_cells(world->shown().scene(), to_rect(area), world->listed_cells);
    *cells = reinterpret_cast<const mote_touched_cell*>(world->listed_cells.cells().data());
    *count = world->listed_cells.cells().size();
    return MOTE_OK;
  });
}

mote_result mote_draw_vertices(mote_world* world, mote_mesh* mesh) {
  return enter(world, Does::Look, [&]() -> mote_result {
    mote_mesh whole{};
    if (const mote_result refusal = read_struct(*world, mesh, "mesh", whole)) return refusal;
    mesh->vertex_count = mesh->index_count = mesh->run_count = mesh->dropped = 0;
    if (const mote_result refusal = check_mesh(*world, whole)) return refusal;
    const draw::View view{to_vec2(mesh->camera),
                          {or_default(mesh->scale.x, 1), or_default(mesh->scale.y, 1)}};
    const draw::Mesh memory{{reinterpret_cast<draw::Vertex*>(mesh->vertices), mesh->vertex_room},
                            {mesh->indices, mesh->index_room},
                            {reinterpret_cast<draw::Run*>(mesh->runs), mesh->run_room}};
    const draw::MeshCounts counts =
        draw::draw_vertices(world->shown().scene(), view, to_vec2(mesh->screen), atlases_of(whole), memory);
    mesh->vertex_count = counts.vertices;
    mesh->index_count = counts.indices;
    mesh->run_count = counts.runs;
    mesh->dropped = counts.dropped;
    return MOTE_OK;
  });
}

const mote_rgba* mote_shapes_texture() {
  return reinterpret_cast<const mote_rgba*>(draw::shapes_texture().data());
}
