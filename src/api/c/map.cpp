#include "api/c/handle.h"

using namespace mote;
using namespace mote::api;

namespace {

mote_result set_grid(mote_world* world, Grid Terrain::* which, const mote_grid* given) {
  return enter(world, Does::Steer, [&]() -> mote_result {
    Terrain terrain = world->engine.world().terrain();
    terrain.*which = {};
    mote_grid grid{};
    if (given != nullptr) {
      if (const mote_result refusal = read_struct(*world, given, "grid", grid)) return refusal;
      if (grid.first == nullptr) return fail_on_null(*world, "grid->first");
      if (const mote_result refusal = check_sides(*world, grid.width, grid.height)) return refusal;
      const size_t cell_stride = or_default(grid.cell_stride, 1);
      if (cell_stride > kMostStride || grid.row_stride > kMostStride) return fail_on_stride(*world);
      terrain.*which = {static_cast<const uint8_t*>(grid.first), grid.width, grid.height, cell_stride,
                        or_default(grid.row_stride, cell_stride * static_cast<size_t>(grid.width))};
      (terrain.*which).inverted = grid.inverted;
    }
    if (which == &Terrain::walls) terrain.open_corners = grid.open_corners;
    world->engine.set_terrain(terrain);
    return MOTE_OK;
  });
}

const mote_grid* to_c_grid(const Grid& grid, mote_grid& answer) {
  answer = {sizeof answer,    grid.bytes,      grid.width,   grid.height,
            grid.cell_stride, grid.row_stride, grid.inverted};
  return grid.bytes != nullptr ? &answer : nullptr;
}

}  // namespace

mote_result mote_set_bounds(mote_world* world, mote_rect bounds) {
  return enter(world, Does::Steer, [&]() -> mote_result {
    if (const mote_result refusal = check_rect(*world, bounds)) return refusal;
    world->engine.set_bounds(to_rect(bounds));
    return MOTE_OK;
  });
}

mote_result mote_set_walls(mote_world* world, const mote_grid* walls) {
  return set_grid(world, &Terrain::walls, walls);
}

mote_result mote_set_sight(mote_world* world, const mote_grid* sight) {
  return set_grid(world, &Terrain::sight, sight);
}

const mote_map* mote_get_map(mote_world* world) {
  return look(world, [&] {
    Answers& answers = world->answers;
    const Terrain& terrain = world->shown().world().terrain();
    const Rect bounds = world->shown().bounds();
    answers.map = {{bounds.x, bounds.y, bounds.width, bounds.height},
                   to_c_grid(terrain.walls, answers.walls),
                   to_c_grid(terrain.sight, answers.sight)};
    answers.walls.open_corners = terrain.open_corners;
    return &answers.map;
  });
}
