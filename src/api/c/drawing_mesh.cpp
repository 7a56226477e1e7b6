#include <algorithm>
#include <cstddef>

#include "api/c/drawing.h"
#include "base/float_mode.h"
#include "draw/shaders.h"
#include "draw/vertices.h"

using namespace mote;
using namespace mote::api;

namespace {

// The host's arrays are written in place.
static_assert(sizeof(mote_vertex) == sizeof(draw::Vertex) &&
              offsetof(mote_vertex, uv) == offsetof(draw::Vertex, uv));
static_assert(sizeof(mote_run) == sizeof(draw::Run) &&
              offsetof(mote_run, texture) == offsetof(draw::Run, texture));
static_assert(MOTE_BLEND_ADD == static_cast<int>(draw::Blend::Add) &&
              MOTE_TEXTURE_SPRITES == static_cast<int>(draw::Texture::Sprites) &&
              MOTE_TEXTURE_GLYPHS == static_cast<int>(draw::Texture::Glyphs));
static_assert(sizeof(mote_batch) == sizeof(draw::MeshBatch) &&
              offsetof(mote_batch, pixel_art) == offsetof(draw::MeshBatch, pixel_art));
static_assert(sizeof(mote_quad) == 32 && offsetof(mote_quad, tail_color) == offsetof(draw::Quad, tail_color));
static_assert(MOTE_BLEND_PREMULTIPLIED == static_cast<int>(draw::Blend::Premultiplied) &&
              MOTE_BLEND_MULTIPLY == static_cast<int>(draw::Blend::Multiply) &&
              MOTE_BLEND_SCREEN == static_cast<int>(draw::Blend::Screen));
static_assert(MOTE_TEXTURE_STOCK == static_cast<int>(draw::Texture::Stock) &&
              MOTE_TEXTURE_IMAGE == static_cast<int>(draw::Texture::Image));
static_assert(MOTE_SHAPES_SIDE == draw::kShapesSide && MOTE_STOCK_SIDE == draw::kStockSide);

mote_result check_mesh(mote_world& world, const mote_mesh& mesh) {
  if (mesh.vertices == nullptr || mesh.indices == nullptr ||
      (mesh.runs == nullptr && mesh.batches == nullptr)) {
    return world.fail(MOTE_BAD_ARGUMENT, "a mesh needs `vertices`, `indices` and `runs` or `batches`");
  }
  if (mesh.runs != nullptr && mesh.batches != nullptr)
    return world.fail(MOTE_BAD_ARGUMENT, "a mesh has `runs` or `batches`, and not both");
  if (mesh.quads != nullptr && mesh.batches == nullptr)
    return world.fail(MOTE_BAD_ARGUMENT, "`quads` need `batches` in place of `runs`");
  if (std::max({mesh.vertex_room, mesh.index_room, mesh.run_room, mesh.quad_room}) > INT32_MAX) {
    return world.fail(MOTE_BAD_ARGUMENT, "a mesh has room for fewer than 2^31 of each");
  }
  if (!is_finite(to_vec2(mesh.camera)) || !is_finite(to_vec2(mesh.scale)) ||
      !is_finite(to_vec2(mesh.screen))) {
    return world.fail(MOTE_BAD_ARGUMENT, "the mesh's camera, scale or screen is NaN or infinite");
  }
  if (const mote_result refusal = check_sides(world, mesh.sprites.columns, mesh.sprites.rows)) return refusal;
  return check_sides(world, mesh.glyphs.columns, mesh.glyphs.rows);
}

template <bool kNarrow>
int32_t ask_for_tile(void* mesh, char32_t glyph) {
  return static_cast<mote_mesh*>(mesh)->tile_of_glyph(static_cast<mote_mesh*>(mesh)->user, glyph, kNarrow);
}

draw::Atlases atlases_of(mote_mesh& mesh) {
  const bool mapped = mesh.tile_of_glyph != nullptr;
  return {{mesh.sprites.columns, mesh.sprites.rows},
          {mesh.glyphs.columns, mesh.glyphs.rows},
          mapped ? ask_for_tile<false> : nullptr,
          &mesh,
          mapped ? ask_for_tile<true> : nullptr};
}

template <class Ours>
std::span<Ours> span_of(void* first, uint32_t room) {
  return {static_cast<Ours*>(first), first != nullptr ? room : 0};
}

mote_result fill_mesh(mote_world& world, mote_mesh& mesh) {
  draw::Scene scene;
  draw::View view;
  if (const mote_result refusal = check_mesh(world, mesh)) return refusal;
  if (const mote_result refusal = read_view(world, mesh.camera, mesh.scale, view)) return refusal;
  if (const mote_result refusal = read_scene(world, mesh.options, scene)) return refusal;
  const draw::Mesh memory{span_of<draw::Vertex>(mesh.vertices, mesh.vertex_room),
                          {mesh.indices, mesh.index_room},
                          span_of<draw::Run>(mesh.runs, mesh.run_room),
                          span_of<draw::MeshBatch>(mesh.batches, mesh.run_room),
                          span_of<draw::Quad>(mesh.quads, mesh.quad_room)};
  const draw::MeshCounts counts =
      draw::draw_vertices(scene, view, to_vec2(mesh.screen), atlases_of(mesh), memory);
  mesh.vertex_count = counts.vertices;
  mesh.index_count = counts.indices;
  mesh.run_count = counts.runs;
  mesh.quad_count = counts.quads;
  mesh.dropped = counts.dropped;
  return finish_drawing(world, counts.effort);
}

}  // namespace

mote_result mote_draw_vertices(mote_world* world, mote_mesh* mesh) {
  return enter(world, Does::Look, [&]() -> mote_result {
    mote_mesh whole{};
    if (const mote_result refusal = read_struct(*world, mesh, "mesh", whole)) return refusal;
    whole.vertex_count = whole.index_count = whole.run_count = whole.quad_count = whole.dropped = 0;
    write_back(whole, mesh);
    const mote_result result = fill_mesh(*world, whole);
    write_back(whole, mesh);
    return result;
  });
}

const mote_rgba* mote_shapes_texture() {
  return reinterpret_cast<const mote_rgba*>(draw::shapes_texture().data());
}

mote_result mote_make_stock_texture(mote_rgba* pixels) {
  if (pixels == nullptr) return MOTE_BAD_ARGUMENT;
  const FloatMode mode;
  draw::make_stock_texture(
      {reinterpret_cast<draw::Rgba*>(pixels), size_t{draw::kStockSide} * draw::kStockSide});
  return MOTE_OK;
}

const char* mote_shader_source(mote_shader shader) {
  switch (shader) {
    case MOTE_SHADER_TRIANGLES: return draw::kTriangleShader;
    case MOTE_SHADER_QUADS: return draw::kQuadShader;
    case MOTE_SHADER_FRAGMENT: return draw::kFragmentShader;
    default: return nullptr;
  }
}
