#include <algorithm>

#include "base/random.h"
#include "input/map.h"

namespace mote::tool {
namespace {

constexpr int32_t kLeastWidthForWings = 48;
constexpr int32_t kLeastHeightForWings = 15;

// Starts as solid rock, and carves.
class DungeonBuilder {
 public:
  explicit DungeonBuilder(Size size) : centre_{size.width / 2, size.height / 2} {
    map_.size = size;
    map_.walls.assign(map_.index({0, size.height}), 1);
    map_.tiles.assign(map_.walls.size(), {});
  }

  Map build() {
    const auto [width, height] = map_.size;
    const int32_t wing = width >= kLeastWidthForWings && height >= kLeastHeightForWings ? width / 6 : 0;
    const Rect hall{wing + 1, 1, width - 2 * wing - 2, height - 2};
    carve_hall(hall);
    raise_pillars(hall);
    if (wing > 0) carve_wings(hall, wing);
    paint();
    return std::move(map_);
  }

 private:
  bool inside(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < map_.size.width && cell.y < map_.size.height;
  }
  bool is_floor(Cell cell) const { return inside(cell) && map_.walls[map_.index(cell)] == 0; }

  void fill(Rect area, bool wall) {
    for (int32_t y = area.y; y < area.y + area.height; ++y) {
      for (int32_t x = area.x; x < area.x + area.width; ++x) {
        if (inside({x, y})) map_.walls[map_.index({x, y})] = wall ? 1 : 0;
      }
    }
  }
  void carve(Rect area) { fill(area, false); }

  void carve_hall(Rect hall) {
    const int32_t bevel = std::min({hall.height / 6, hall.width / 12, 4});
    for (int32_t step = 0; step <= bevel; ++step) {
      const int32_t inset = 2 * (bevel - step);
      carve({hall.x + inset, hall.y + step, hall.width - 2 * inset, hall.height - 2 * step});
    }
  }

  // Two rows, clear of the line from origin to target.
  void raise_pillars(Rect hall) {
    if (hall.height < 11) return;
    const int32_t rise = hall.height * 3 / 10;
    const int32_t gap = std::max(8, hall.width / 5);
    for (int32_t run = gap / 2; run < hall.width / 2 - 4; run += gap) {
      for (const int32_t y : {centre_.y - rise, centre_.y + rise}) {
        fill({centre_.x + run - 1, y, 2, 1}, true);
        fill({centre_.x - run - 1, y, 2, 1}, true);
      }
    }
  }

  // Two rooms on each side, joined by a corridor that opens into the hall.
  void carve_wings(Rect hall, int32_t wing) {
    const auto [width, height] = map_.size;
    const int32_t room = wing - 2;
    const int32_t tall = height / 4;
    const int32_t west = 1 + room / 3;
    const int32_t east = width - 2 - room / 3;
    carve({1, 1, room, tall});
    carve({1, height - tall - 1, room - 1, tall - 1});
    carve({west, tall, 1, height - 2 * tall});
    carve({west, centre_.y - 1, hall.x - west, 1});
    carve({width - room, 2, room - 1, tall - 1});
    carve({width - room - 1, height - tall - 2, room, tall + 1});
    carve({east, tall, 1, height - 2 * tall});
    carve({hall.x + hall.width, centre_.y - 1, east - hall.x - hall.width, 1});
  }

  bool touches_floor(Cell cell) const {
    for (int32_t i = 0; i < 9; ++i) {
      if (is_floor({cell.x + i % 3 - 1, cell.y + i / 3 - 1})) return true;
    }
    return false;
  }

  // Stone varies a little, and darkens away from the middle.
  Rgba shade(Rgba color, Cell cell, uint32_t grain) const {
    const int32_t dx = (cell.x - centre_.x) * 200 / map_.size.width;
    const int32_t dy = (cell.y - centre_.y) * 200 / map_.size.height;
    const uint32_t percent = 104 - static_cast<uint32_t>(dx * dx + dy * dy) / 640 +
                             derive(static_cast<uint32_t>(cell.x), static_cast<uint32_t>(cell.y)) % grain;
    const auto scaled = [&](uint8_t channel) {
      return static_cast<uint8_t>(channel * (percent / 8 * 8) / 100);
    };
    return {scaled(color.r), scaled(color.g), scaled(color.b)};
  }

  void paint() {
    for (int32_t y = 0; y < map_.size.height; ++y) {
      for (int32_t x = 0; x < map_.size.width; ++x) {
        const Cell cell{x, y};
        GridTile& tile = map_.tiles[map_.index(cell)];
        if (is_floor(cell)) {
          tile = {kFloorTile.glyph, shade(kFloorTile.fg, cell, 12), kFloorTile.bg};
        } else if (touches_floor(cell)) {
          tile = {kWallTile.glyph, shade(kWallTile.fg, cell, 20), shade(kWallTile.bg, cell, 20)};
        }
      }
    }
  }

  Cell centre_;
  Map map_;
};

}  // namespace

Map make_dungeon(Size size) { return DungeonBuilder(size).build(); }

}  // namespace mote::tool
