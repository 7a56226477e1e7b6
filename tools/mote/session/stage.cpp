#include "session/stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "draw/pixels.h"
#include "input/fault.h"
#include "input/files.h"
#include "sim/world.h"

namespace mote::tool {
namespace {

constexpr draw::Tile kBlackTile{U' ', {0, 0, 0}, {0, 0, 0}};

int64_t area_of(Size size) { return int64_t{size.width} * size.height; }
Vec2 point_of(Cell cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }

Size checked_size(Size size, Atom space) {
  if (is_within_limits(size, space)) return size;
  const bool cells = space == Atom::Cells;
  throw Fault(
      fmt::format("a size of {}x{} is too large", size.width, size.height),
      fmt::format("the limit is {} {} a side, and {} in all", cells ? kMostGridSide : draw::kMostImageSide,
                  cells ? "cells" : "pixels", cells ? kMostGridCells : draw::kMostImagePixels),
      kExitUsage);
}

// Grown to hold the points that the options name, with room around them.
Size size_for_points(const Options& options, Atom space, Size usual) {
  std::vector<Vec2> points = options.targets;
  if (options.origin) points.push_back(*options.origin);
  if (options.target) points.push_back(*options.target);
  const auto margin = static_cast<float>(usual.height) / 2;
  Size size = usual;
  for (const Vec2 point : points) {
    if (cell_of(point).x >= usual.width) size.width = std::max(size.width, to_int32(point.x + margin));
    if (cell_of(point).y >= usual.height) size.height = std::max(size.height, to_int32(point.y + margin));
  }
  return is_within_limits(size, space) ? size : usual;
}

// The usual shot is along the middle row, and short enough for a blast of that radius to fit.
int32_t usual_distance(Size size, Atom space) {
  if (space == Atom::Pixels) return size.width / 4;
  return std::clamp(std::min(size.height / 2 - 1, size.width / 3), 1, 12);
}

void aim(const Options& options, Stage& stage) {
  const int32_t distance = usual_distance(stage.size, stage.space);
  const int32_t lead = stage.space == Atom::Cells ? distance / 2 : 0;
  const Cell middle{stage.size.width / 2 - lead, stage.size.height / 2};
  const Map no_map;
  const Map& map = stage.map ? *stage.map : no_map;
  stage.origin = options.origin.value_or(point_of(map.origin.value_or(middle)));
  stage.target = {stage.origin.x + static_cast<float>(distance), stage.origin.y};
  if (map.target) stage.target = point_of(*map.target);
  if (!options.targets.empty()) stage.target = options.targets[0];
  stage.target = options.target.value_or(stage.target);
  stage.targets = options.targets;
}

size_t checked_cell_count(Size size) {
  if (area_of(size) <= kMostGridCells) return static_cast<size_t>(area_of(size));
  throw Fault(fmt::format("{}x{} is too large to compose as cells", size.width, size.height),
              fmt::format("the limit is {} in all; choose a smaller --size, or --no-cells", kMostGridCells),
              kExitUsage);
}

}  // namespace

bool is_within_limits(Size size, Atom space) {
  const bool cells = space == Atom::Cells;
  return std::min(size.width, size.height) > 0 &&
         std::max(size.width, size.height) <= (cells ? kMostGridSide : draw::kMostImageSide) &&
         area_of(size) <= (cells ? kMostGridCells : draw::kMostImagePixels);
}

Stage make_stage(const Options& options, Atom space, Size usual_size) {
  Stage stage{.space = space, .size = size_for_points(options, space, usual_size)};
  const bool dungeon = options.map == "dungeon" && !file_exists(options.map);
  if (!options.map.empty() && !dungeon) {
    stage.map = std::make_shared<Map>(parse_map(options.map, read_file(options.map, kMostMapBytes)));
    stage.size = stage.map->size;
  }
  stage.size = checked_size(options.size.value_or(stage.size), space);
  // Its walls are one unit thick, which among pixels would be too thin to see.
  if (dungeon && space == Atom::Cells) stage.map = std::make_shared<Map>(make_dungeon(stage.size));
  aim(options, stage);
  return stage;
}

CellPicture::CellPicture(const Stage& stage, bool markers)
    : bounds_(stage.bounds()),
      has_map_(stage.map != nullptr),
      backdrop_(checked_cell_count(stage.size), kBlackTile),
      touched_(backdrop_.size()) {
  const Size mapped = has_map_ ? stage.map->size : Size{};
  for (int32_t y = 0; y < std::min(mapped.height, bounds_.height); ++y) {
    for (int32_t x = 0; x < std::min(mapped.width, bounds_.width); ++x) {
      backdrop_[index({x, y})] = stage.map->tiles[stage.map->index({x, y})];
    }
  }
  if (markers) {
    for (const Vec2 point : stage.targets) put_marker(cell_of(point), {U'x', kTargetTile.fg});
    put_marker(cell_of(stage.target), kTargetTile);
    put_marker(cell_of(stage.origin), kOriginTile);
  }
  tiles_ = backdrop_;
}

size_t CellPicture::index(Cell cell) const {
  return static_cast<size_t>(cell.y - bounds_.y) * static_cast<size_t>(bounds_.width) +
         static_cast<size_t>(cell.x - bounds_.x);
}

void CellPicture::put_marker(Cell cell, draw::Tile marker) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= bounds_.width || cell.y >= bounds_.height) return;
  backdrop_[index(cell)] = {marker.glyph, marker.fg, backdrop_[index(cell)].bg};
}

// A recording brings walls of its own, which may change on any tick.
void CellPicture::show_walls(const Terrain& terrain) {
  for (int32_t y = bounds_.y; y < bounds_.y + bounds_.height; ++y) {
    for (int32_t x = bounds_.x; x < bounds_.x + bounds_.width; ++x) {
      tiles_[index({x, y})] = terrain.wall({x, y}) ? kWallTile : kBlackTile;
    }
  }
}

void CellPicture::compose(const draw::Scene& scene) {
  for (const draw::TouchedCell& touched : touched_.cells())
    tiles_[index(touched.cell)] = backdrop_[index(touched.cell)];
  touched_.clear();
  if (!has_map_ && scene.world != nullptr && scene.world->terrain().walls.bytes != nullptr)
    show_walls(scene.world->terrain());
  draw::draw_cells(scene, draw::buffer_of(tiles_, bounds_.width, {bounds_.x, bounds_.y}), &touched_);
}

}  // namespace mote::tool
