#include "session/stage.h"

#include <fmt/format.h>

#include <algorithm>

#include "input/fault.h"
#include "input/files.h"
#include "text/text_block.h"

namespace mote::tool {
namespace {

int64_t area_of(Size size) { return int64_t{size.width} * size.height; }
Vec2 point_of(Cell cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }

Size checked_size(Size size, Space space) {
  if (is_within_limits(size, space)) return size;
  const bool cells = space == Space::Cells;
  throw Fault(fmt::format("a size of {}x{} is too large", size.width, size.height),
              fmt::format("the limit is {} {} a side, and {} in all", cells ? kMostGridSide : kMostImageSide,
                          cells ? "cells" : "pixels", cells ? kMostGridCells : kMostImagePixels),
              kExitUsage);
}

// Grown to hold the points that the options name, with room around them.
Size size_for_points(const Options& options, Space space, Size usual) {
  std::vector<Vec2> points = options.targets;
  for (const Cell cell : options.path) points.push_back(point_of(cell));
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
int32_t usual_distance(Size size, Space space) {
  if (space == Space::Pixels) return size.width / 4;
  return std::clamp(std::min(size.height / 2 - 1, size.width / 3), 1, 12);
}

void aim(const Options& options, bool has_text, Stage& stage) {
  const int32_t distance = usual_distance(stage.size, stage.space);
  const int32_t lead = stage.space == Space::Cells && !has_text ? distance / 2 : 0;
  const Cell middle{stage.size.width / 2 - lead, stage.size.height / 2};
  const Map no_map;
  const Map& map = stage.map ? *stage.map : no_map;
  stage.origin = options.origin.value_or(
      point_of(map.origin.value_or(options.path.empty() ? middle : options.path.front())));
  stage.target = {std::min(stage.origin.x + static_cast<float>(distance), float{kMostCoordinate}),
                  stage.origin.y};
  if (map.target) stage.target = point_of(*map.target);
  if (!options.targets.empty()) stage.target = options.targets[0];
  if (!options.path.empty()) stage.target = point_of(options.path.back());
  stage.target = options.target.value_or(stage.target);
  stage.targets = options.targets;
  stage.path = options.path;
}

// Centred on the origin, as nearly as the bounds allow.
void place_text(const TextBlock& text, Stage& stage) {
  const Cell middle = cell_of(stage.origin);
  const Cell corner{
      std::clamp(middle.x - text.size.width / 2, 0, std::max(0, stage.size.width - text.size.width)),
      std::clamp(middle.y - text.size.height / 2, 0, std::max(0, stage.size.height - text.size.height))};
  for (const auto& [cell, tile] : text.cells) {
    const Cell placed{corner.x + cell.x, corner.y + cell.y};
    if (placed.x < stage.size.width && placed.y < stage.size.height) stage.text.push_back({placed, tile});
  }
}

}  // namespace

bool is_within_limits(Size size, Space space) {
  const bool cells = space == Space::Cells;
  return std::min(size.width, size.height) > 0 &&
         std::max(size.width, size.height) <= (cells ? kMostGridSide : kMostImageSide) &&
         area_of(size) <= (cells ? kMostGridCells : kMostImagePixels);
}

Stage make_stage(const Options& options, Space space, Size usual_size, bool needs_text) {
  const std::optional<TextBlock> text =
      space == Space::Cells ? text_to_act_on(options, needs_text) : std::nullopt;
  if (text) {
    constexpr int32_t kMargin = 4;
    usual_size = {std::max(usual_size.width, text->size.width + kMargin),
                  std::max(usual_size.height, text->size.height + kMargin)};
  }
  Stage stage{.space = space, .size = size_for_points(options, space, usual_size)};
  const bool dungeon = options.map == "dungeon" && !file_exists(options.map);
  if (!options.map.empty() && !dungeon) {
    stage.map = std::make_shared<Map>(read_map(options.map, options.walls));
    stage.size = stage.map->size;
    stage.hints = stage.map->hints;
  }
  stage.size = checked_size(options.size.value_or(stage.size), space);
  // Its walls are one unit thick, which among pixels would be too thin to see.
  if (dungeon && space == Space::Cells) stage.map = std::make_shared<Map>(make_dungeon(stage.size));
  aim(options, text.has_value(), stage);
  if (text) place_text(*text, stage);
  return stage;
}

void set_stage(const World& world, const Stage& stage) {
  const Rect bounds = stage.bounds();
  world.require(mote_set_bounds(world.get(), {bounds.x, bounds.y, bounds.width, bounds.height}));
  const auto set_grid = [&](auto set, const std::vector<uint8_t> Map::* flags) {
    if (!stage.map || (*stage.map.*flags).empty()) return world.require(set(world.get(), nullptr));
    const mote_grid grid{sizeof grid, (*stage.map.*flags).data(), stage.map->size.width,
                         stage.map->size.height};
    world.require(set(world.get(), &grid));
  };
  set_grid(mote_set_walls, &Map::walls);
  set_grid(mote_set_sight, &Map::seen);
}

}  // namespace mote::tool
