// Each eighth of the circle has 64 rays, one to a bit. A wall takes away the rays that cross it, and a floor
// is lit by the share of its own that are left, which makes the edge of a shadow soft and lets nothing bend.
#include "draw/shadows.h"

#include <algorithm>
#include <bit>

namespace mote::draw {
namespace {

constexpr int32_t kRays = 64;

struct Crossing {
  uint64_t rays = 0;
  uint32_t count = 0;
};

// For the cell `depth` out and `side` across, at depth * (depth + 1) / 2 + side.
constexpr auto kCrossings = [] {
  std::array<Crossing, size_t{Shadows::kMostReach + 1} * (Shadows::kMostReach + 2) / 2> crossings;
  for (int32_t depth = 1; depth <= Shadows::kMostReach; ++depth) {
    for (int32_t ray = 0; ray < kRays; ++ray) {
      const int32_t place = depth * (depth + 1) / 2 + ((2 * ray + 1) * depth + kRays) / (2 * kRays);
      crossings[static_cast<size_t>(place)].rays |= uint64_t{1} << ray;
      ++crossings[static_cast<size_t>(place)].count;
    }
  }
  return crossings;
}();

int32_t toward_zero(int32_t offset) { return offset - (offset > 0 ? 1 : 0) + (offset < 0 ? 1 : 0); }

}  // namespace

bool Shadows::cast(const Terrain& terrain, Cell source, int32_t reach) {
  if (terrain.walls.bytes == nullptr || !copy_walls(terrain.walls, source, reach)) return false;
  shares_[kMiddle] = kWhole;
  // From within a wall it would shine out of both sides.
  if (walls_[kMiddle] != 0) return true;
  for (const ptrdiff_t across : {-1, 1}) {
    for (const ptrdiff_t down : {-kSide, kSide}) {
      light_floors(across, down, reach, terrain.open_corners);
      light_floors(down, across, reach, terrain.open_corners);
    }
  }
  light_faces(terrain, source, reach);
  return true;
}

bool Shadows::copy_walls(const Grid& given, Cell source, int32_t reach) {
  const Grid walls = given;
  const int32_t left = std::max(-reach, -source.x);
  const int32_t right = std::min(reach, walls.width - 1 - source.x);
  uint8_t any = 0;
  for (int32_t dy = -reach; dy <= reach; ++dy) {
    uint8_t* row = &walls_[kMiddle] + ptrdiff_t{dy} * kSide;
    std::fill(row - reach, row + reach + 1, uint8_t{0});
    std::fill_n(&shares_[kMiddle] + ptrdiff_t{dy} * kSide - reach, 2 * reach + 1, uint8_t{0});
    if (source.y + dy < 0 || source.y + dy >= walls.height) continue;
    for (int32_t dx = left; dx <= right; ++dx) {
      row[dx] = walls.is_set_within({source.x + dx, source.y + dy}) ? 1 : 0;
      any |= row[dx];
    }
  }
  return any != 0;
}

void Shadows::light_floors(ptrdiff_t outward, ptrdiff_t sideways, int32_t reach, bool open_corners) {
  const uint8_t* walls = &walls_[kMiddle];
  uint8_t* shares = &shares_[kMiddle];
  const Crossing* crossings = kCrossings.data();
  uint64_t open = ~uint64_t{0};
  for (int32_t depth = 1; depth <= reach && open != 0; ++depth) {
    crossings += depth;
    const int32_t room = (reach + 1) * (reach + 1) - depth * depth;
    for (int32_t side = 0; side <= depth && side * side <= room; ++side) {
      const ptrdiff_t at = depth * outward + side * sideways;
      const auto [rays, count] = crossings[side];
      const uint64_t left = open & rays;
      if (left == 0) continue;
      const bool pinched = (walls[at - outward] & walls[at - sideways]) != 0 && side > 0 && !open_corners;
      if (walls[at] != 0 || pinched) {
        open &= ~rays;
        continue;
      }
      // A cell on the border of two eighths gets half from each.
      const uint32_t whole = side == 0 || side == depth ? kWhole / 2 : kWhole;
      const uint32_t share =
          left == rays ? whole : whole * static_cast<uint32_t>(std::popcount(left)) / count;
      shares[at] = static_cast<uint8_t>(shares[at] + share);
    }
  }
}

// A wall is as bright as the floor before it, if that is seen: a face that is turned away shows no light.
void Shadows::light_faces(const Terrain& terrain, Cell source, int32_t reach) {
  const uint8_t* walls = &walls_[kMiddle];
  uint8_t* shares = &shares_[kMiddle];
  const auto floor_share = [&](int32_t dx, int32_t dy) -> uint8_t {
    const int32_t at = dy * kSide + dx;
    return shares[at] != 0 && walls[at] == 0 && terrain.seen({source.x + dx, source.y + dy}) ? shares[at] : 0;
  };
  for (int32_t dy = -reach; dy <= reach; ++dy) {
    for (int32_t dx = -reach; dx <= reach; ++dx) {
      if (walls[dy * kSide + dx] == 0) continue;
      const Cell nearer{toward_zero(dx), toward_zero(dy)};
      shares[dy * kSide + dx] =
          std::max({floor_share(nearer.x, dy), floor_share(dx, nearer.y), floor_share(nearer.x, nearer.y)});
    }
  }
}

}  // namespace mote::draw
