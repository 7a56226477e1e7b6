// Each eighth of the circle has 64 rays, one to a bit. A wall takes away the rays that cross it, and a floor
// is lit by the share of its own that are left, which makes the edge of a shadow soft and lets nothing bend.
#include "draw/shadows.h"

#include <algorithm>
#include <span>

namespace mote::draw {
namespace {

constexpr int32_t kRays = 64;

// std::popcount is a call, unless the build may assume the instruction.
constexpr uint64_t count_rays(uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

struct Crossing {
  uint64_t rays = 0;
  uint64_t weight = 0;  // The share that each brings, in 65,536ths.
};

// For the cell `depth` out and `side` across, at depth * (depth + 1) / 2 + side.
constexpr auto kCrossings = [] {
  std::array<Crossing, size_t{Shadows::kMostReach + 1} * (Shadows::kMostReach + 2) / 2> crossings;
  for (int32_t depth = 1; depth <= Shadows::kMostReach; ++depth) {
    for (int32_t ray = 0; ray < kRays; ++ray) {
      const int32_t place = depth * (depth + 1) / 2 + ((2 * ray + 1) * depth + kRays) / (2 * kRays);
      crossings[static_cast<size_t>(place)].rays |= uint64_t{1} << ray;
    }
    for (int32_t side = 0; side <= depth; ++side) {
      const int32_t place = depth * (depth + 1) / 2 + side;
      Crossing& crossing = crossings[static_cast<size_t>(place)];
      // A cell on the border of two eighths gets half from each.
      const uint64_t whole = side == 0 || side == depth ? Shadows::kWhole / 2 : Shadows::kWhole;
      crossing.weight = (whole << 16) / count_rays(crossing.rays) + 1;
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
  light_faces(terrain, source);
  return true;
}

bool Shadows::copy_walls(const Grid& given, Cell source, int32_t reach) {
  const Grid walls = given;
  const int32_t left = std::max(-reach, -source.x);
  const int32_t right = std::min(reach, walls.width - 1 - source.x);
  size_t count = 0;
  for (int32_t dy = -reach; dy <= reach; ++dy) {
    uint8_t* row = &walls_[kMiddle] + ptrdiff_t{dy} * kSide;
    std::fill(row - reach, row + reach + 1, uint8_t{0});
    std::fill_n(&shares_[kMiddle] + ptrdiff_t{dy} * kSide - reach, 2 * reach + 1, uint8_t{0});
    if (source.y + dy < 0 || source.y + dy >= walls.height) continue;
    for (int32_t dx = left; dx <= right; ++dx) {
      const uint8_t wall = walls.is_set_within({source.x + dx, source.y + dy}) ? 1 : 0;
      row[dx] = wall;
      wall_offsets_[count] = {static_cast<int8_t>(dx), static_cast<int8_t>(dy)};
      count += wall;
    }
  }
  wall_count_ = count;
  return count != 0;
}

// Walls lie anyhow, so a branch on them would often be guessed wrong.
void Shadows::light_floors(ptrdiff_t outward, ptrdiff_t sideways, int32_t reach, bool open_corners) {
  const uint8_t* walls = &walls_[kMiddle];
  uint8_t* shares = &shares_[kMiddle];
  const Crossing* crossings = kCrossings.data();
  const uint64_t corners = open_corners ? 0 : 1;
  uint64_t open = ~uint64_t{0};
  for (int32_t depth = 1; depth <= reach && open != 0; ++depth) {
    crossings += depth;
    const int32_t room = (reach + 1) * (reach + 1) - depth * depth;
    for (int32_t side = 0; side <= depth && side * side <= room; ++side) {
      const ptrdiff_t at = depth * outward + side * sideways;
      const auto [rays, weight] = crossings[side];
      const uint64_t pinched = side > 0 ? walls[at - outward] & walls[at - sideways] & corners : 0;
      open &= ~(rays & (0 - (walls[at] | pinched)));
      shares[at] = static_cast<uint8_t>(shares[at] + (count_rays(open & rays) * weight >> 16));
    }
  }
}

// A wall is as bright as the floor before it, if that is seen: a face that is turned away shows no light.
void Shadows::light_faces(const Terrain& terrain, Cell source) {
  const uint8_t* walls = &walls_[kMiddle];
  uint8_t* shares = &shares_[kMiddle];
  const Terrain map = terrain;
  const auto floor_share = [&](int32_t dx, int32_t dy) {
    const int32_t at = dy * kSide + dx;
    return shares[at] * (1 - walls[at]) * (map.seen({source.x + dx, source.y + dy}) ? 1 : 0);
  };
  for (const auto [dx, dy] : std::span(wall_offsets_).first(wall_count_)) {
    const Cell nearer{toward_zero(dx), toward_zero(dy)};
    shares[dy * kSide + dx] = static_cast<uint8_t>(std::max(
        std::max(floor_share(nearer.x, dy), floor_share(dx, nearer.y)), floor_share(nearer.x, nearer.y)));
  }
}

}  // namespace mote::draw
