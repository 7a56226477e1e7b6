#include <algorithm>
#include <cstddef>

#include "api/c/drawing.h"
#include "draw/light.h"

using namespace mote;
using namespace mote::api;

namespace {

// The host's arrays are written in place.
static_assert(sizeof(mote_tile) == sizeof(draw::Tile) && offsetof(mote_tile, bg) == offsetof(draw::Tile, bg));
static_assert(sizeof(mote_touched_cell) == sizeof(draw::TouchedCell));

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

mote_result check_drawn_area(mote_world& world, mote_rect area) {
  if (const mote_result refusal = check_sides(world, area.width, area.height)) return refusal;
  return check_rect(world, area);
}

}  // namespace

mote_result mote_draw_cells(mote_world* world, const mote_cell_buffer* buffer) {
  return enter(world, Does::Look, [&]() -> mote_result {
    mote_cell_buffer whole{};
    draw::CellBuffer cells;
    draw::Scene scene;
    if (const mote_result refusal = read_struct(*world, buffer, "buffer", whole)) return refusal;
    if (const mote_result refusal = read_buffer(*world, whole, cells)) return refusal;
    if (const mote_result refusal = read_scene(*world, whole.options, scene)) return refusal;
    return finish_drawing(*world, draw::draw_cells(scene, cells));
  });
}

mote_result mote_list_cells(mote_world* world, mote_rect area, const mote_touched_cell** cells,
                            size_t* count) {
  return mote_list_cells_with(world, area, nullptr, cells, count);
}

mote_result mote_list_cells_with(mote_world* world, mote_rect area, const mote_draw_options* options,
                                 const mote_touched_cell** cells, size_t* count) {
  if (count != nullptr) *count = 0;
  return enter(world, Does::Look, [&]() -> mote_result {
    if (cells == nullptr || count == nullptr)
      return fail_on_null(*world, cells == nullptr ? "cells" : "count");
    draw::Scene scene;
    if (const mote_result refusal = check_drawn_area(*world, area)) return refusal;
    if (const mote_result refusal = read_scene(*world, options, scene)) return refusal;
    const draw::Effort effort = draw::list_cells(scene, to_rect(area), world->listed_cells);
    *cells = reinterpret_cast<const mote_touched_cell*>(world->listed_cells.cells().data());
    *count = world->listed_cells.cells().size();
    return finish_drawing(*world, effort);
  });
}

mote_result mote_draw_light(mote_world* world, mote_rect area, const mote_draw_options* options, float* rgb) {
  static_assert(sizeof(draw::Light) == 3 * sizeof(float));
  return enter(world, Does::Look, [&]() -> mote_result {
    if (rgb == nullptr) return fail_on_null(*world, "rgb");
    draw::Scene scene;
    if (const mote_result refusal = check_drawn_area(*world, area)) return refusal;
    if (const mote_result refusal = read_scene(*world, options, scene)) return refusal;
    const size_t count = static_cast<size_t>(area.width) * static_cast<size_t>(area.height);
    return finish_drawing(
        *world, draw::draw_light(scene, to_rect(area), {reinterpret_cast<draw::Light*>(rgb), count}));
  });
}
