#include "session/cell_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/fault.h"

namespace mote::tool {
namespace {

constexpr GridTile kBlackTile{U' ', {0, 0, 0}, {0, 0, 0}};
constexpr mote_draw_options kOnlyParticles{.size = sizeof(mote_draw_options), .without_script = true};

size_t checked_cell_count(Size size) {
  const int64_t cells = int64_t{size.width} * size.height;
  if (cells <= kMostGridCells) return static_cast<size_t>(cells);
  throw Fault(fmt::format("{}x{} is too large to compose as cells", size.width, size.height),
              fmt::format("the limit is {} in all; choose a smaller --size, or --no-cells", kMostGridCells),
              kExitUsage);
}

bool is_set(const mote_grid& grid, Cell cell) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= grid.width || cell.y >= grid.height) return false;
  return static_cast<const uint8_t*>(grid.first)[static_cast<size_t>(cell.y) * grid.row_stride +
                                                 static_cast<size_t>(cell.x) * grid.cell_stride] != 0;
}

}  // namespace

CellPicture::CellPicture(const Stage& stage, const World& world, bool markers)
    : bounds_(stage.bounds()),
      has_map_(stage.map != nullptr),
      backdrop_(checked_cell_count(stage.size), kBlackTile) {
  const Size mapped = has_map_ ? stage.map->size : Size{};
  for (int32_t y = 0; y < std::min(mapped.height, bounds_.height); ++y) {
    for (int32_t x = 0; x < std::min(mapped.width, bounds_.width); ++x) {
      backdrop_[index({x, y})] = stage.map->tiles[stage.map->index({x, y})];
    }
  }
  if (markers && stage.text.empty()) {
    for (const Vec2 point : stage.targets) put_marker(cell_of(point), {U'x', kTargetTile.fg});
    put_marker(cell_of(stage.target), kTargetTile);
    put_marker(cell_of(stage.origin), kOriginTile);
  }
  for (const auto& [cell, tile] : stage.text) backdrop_[index(cell)] = tile;
  if (world.plan().glyphs != MOTE_FONT_UNICODE) {
    for (GridTile& tile : backdrop_) tile.glyph = world.stand_in(tile.glyph);
  }
  tiles_ = backdrop_;
}

size_t CellPicture::index(Cell cell) const {
  return static_cast<size_t>(cell.y - bounds_.y) * static_cast<size_t>(bounds_.width) +
         static_cast<size_t>(cell.x - bounds_.x);
}

void CellPicture::put_marker(Cell cell, GridTile marker) {
  if (cell.x < 0 || cell.y < 0 || cell.x >= bounds_.width || cell.y >= bounds_.height) return;
  backdrop_[index(cell)] = {marker.glyph, marker.fg, backdrop_[index(cell)].bg};
}

// A recording brings walls of its own, which may change on any tick.
void CellPicture::show_walls(const mote_grid& walls) {
  for (int32_t y = bounds_.y; y < bounds_.y + bounds_.height; ++y) {
    for (int32_t x = bounds_.x; x < bounds_.x + bounds_.width; ++x) {
      tiles_[index({x, y})] = is_set(walls, {x, y}) ? kWallTile : kBlackTile;
    }
  }
}

// A stage of pixels may be longer than the longest buffer of cells.
std::vector<mote_rect> CellPicture::parts() const {
  std::vector<mote_rect> all;
  for (int32_t y = 0; y < bounds_.height; y += kMostGridSide) {
    for (int32_t x = 0; x < bounds_.width; x += kMostGridSide) {
      all.push_back({bounds_.x + x, bounds_.y + y, std::min(bounds_.width - x, kMostGridSide),
                     std::min(bounds_.height - y, kMostGridSide)});
    }
  }
  return all;
}

void CellPicture::draw(const World& world) {
  if (const mote_grid* walls = mote_get_map(world.get())->walls; walls != nullptr && !has_map_)
    show_walls(*walls);
  for (const mote_rect part : parts()) {
    GridTile& first = tiles_[index({part.x, part.y})];
    const auto plane = [&](void* field) {
      constexpr auto kStride = static_cast<ptrdiff_t>(sizeof(GridTile));
      return mote_plane{field, kStride, kStride * bounds_.width};
    };
    const mote_cell_buffer buffer{.size = sizeof buffer,
                                  .width = part.width,
                                  .height = part.height,
                                  .camera = {part.x, part.y},
                                  .glyph = plane(&first.glyph),
                                  .fg = plane(&first.fg),
                                  .bg = plane(&first.bg),
                                  .options = &kOnlyParticles};
    world.require(mote_draw_cells(world.get(), &buffer));
  }
}

void CellPicture::clear() { tiles_ = backdrop_; }

void CellPicture::compose(const World& world) {
  clear();
  draw(world);
}

std::span<const Cell> CellPicture::compose_and_list(const World& world) {
  for (const Cell cell : touched_) tiles_[index(cell)] = backdrop_[index(cell)];
  touched_.clear();
  bool listed_all = true;
  for (const mote_rect part : parts()) {
    const mote_touched_cell* cells = nullptr;
    size_t count = 0;
    world.require(mote_list_cells_with(world.get(), part, &kOnlyParticles, &cells, &count));
    listed_all = listed_all && mote_last_drawing(world.get())->left_out == 0;
    for (const mote_touched_cell& listed : std::span(cells, count))
      touched_.push_back({listed.cell.x, listed.cell.y});
  }
  if (!std::exchange(knows_what_changed_, listed_all)) clear();
  draw(world);
  std::ranges::sort(touched_, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  return touched_;
}

}  // namespace mote::tool
