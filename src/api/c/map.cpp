#include "api/c/handle.h"

using namespace mote;
using namespace mote::api;

namespace {

mote_result set_grid(mote_world* world, Grid Terrain::* which, const mote_grid* given) {
  return enter(world, Does::Steer, [&]() -> mote_result {
    Terrain terrain = world->engine.world().terrain();
    terrain.*which = {};
    if (given != nullptr) {
      if (const mote_result refusal = check_struct(*world, given, "grid")) return refusal;
      if (given->first == nullptr) return fail_on_null(*world, "grid->first");
      if (const mote_result refusal = check_sides(*world, given->width, given->height)) return refusal;
      const size_t cell_stride = or_default(given->cell_stride, 1);
      if (cell_stride > kMostStride || given->row_stride > kMostStride) return fail_on_stride(*world);
      terrain.*which = {static_cast<const uint8_t*>(given->first), given->width, given->height, cell_stride,
                        or_default(given->row_stride, cell_stride * static_cast<size_t>(given->width))};
    }
    world->engine.set_terrain(terrain);
    return MOTE_OK;
  });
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
