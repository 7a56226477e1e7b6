#include "draw/shadows.h"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "base/random.h"

namespace mote::draw {
namespace {

using Shares = std::map<std::pair<int32_t, int32_t>, int32_t>;

// Follows each ray of one eighth on its own, a cell at a time.
void follow_rays(const Terrain& terrain, Cell source, int32_t reach, Cell outward, Cell sideways,
                 Shares& shares) {
  const auto offset = [&](int32_t depth, int32_t side) {
    return std::pair(depth * outward.x + side * sideways.x, depth * outward.y + side * sideways.y);
  };
  const auto wall = [&](int32_t depth, int32_t side) {
    const auto [dx, dy] = offset(depth, side);
    return terrain.wall({source.x + dx, source.y + dy});
  };
  std::array<bool, 64> stopped{};
  for (int32_t depth = 1; depth <= reach; ++depth) {
    std::map<int32_t, std::pair<int32_t, int32_t>> open_and_all;
    for (int32_t ray = 0; bool& is_stopped : stopped) {
      const int32_t side = ((2 * ray++ + 1) * depth + 64) / 128;
      is_stopped = is_stopped || wall(depth, side) ||
                   (!terrain.open_corners && side > 0 && wall(depth - 1, side) && wall(depth, side - 1));
      open_and_all[side].first += is_stopped ? 0 : 1;
      ++open_and_all[side].second;
    }
    for (const auto& [side, rays] : open_and_all) {
      if (depth * depth + side * side > (reach + 1) * (reach + 1)) continue;
      shares[offset(depth, side)] += (side == 0 || side == depth ? 64 : 128) * rays.first / rays.second;
    }
  }
}

int32_t share_of(const Terrain& terrain, Cell source, Shares& floors, int32_t dx, int32_t dy) {
  const auto seen_floor = [&](int32_t x, int32_t y) {
    return terrain.seen({source.x + x, source.y + y}) ? floors[{x, y}] : 0;
  };
  if (!terrain.wall({source.x + dx, source.y + dy})) return floors[{dx, dy}];
  const Cell nearer{dx - std::clamp(dx, -1, 1), dy - std::clamp(dy, -1, 1)};
  return std::max({seen_floor(nearer.x, dy), seen_floor(dx, nearer.y), seen_floor(nearer.x, nearer.y)});
}

TEST(Shadows, AreThoseOfRaysFollowedOneByOne) {
  constexpr int32_t kWide = 150, kHigh = 21;
  const std::vector<kernel::Isa> isas = kernel::available_isas();
  for (uint32_t seed = 0; seed < 12; ++seed) {
    std::vector<uint8_t> bytes(size_t{2} * kWide * kHigh);
    for (uint32_t i = 0; i < bytes.size(); ++i)
      bytes[i] = derive(seed, i) % 100 < 4 + 2 * seed ? static_cast<uint8_t>(0x80 >> i % 8) : uint8_t{0};
    const size_t stride = 1 + seed % 2;
    const Terrain terrain{
        {bytes.data(), kWide, kHigh, stride, stride * kWide},
        {seed % 3 == 0 ? nullptr : bytes.data() + 7, kWide - 9, kHigh, 1, kWide, nullptr, true},
        seed % 4 == 3};
    Shadows shadows(terrain, light_loops(isas[seed % isas.size()]));
    for (uint32_t lamp = 0; lamp < 6; ++lamp) {
      const uint32_t roll = derive(lamp, seed);
      const Cell source{static_cast<int32_t>(roll % (kWide + 4)) - 2,
                        static_cast<int32_t>(roll / 999 % (kHigh + 4)) - 2};
      const int32_t reach = lamp == 0 && seed < 3 ? Shadows::kMostReach : static_cast<int32_t>(3 + 2 * lamp);
      if (terrain.wall(source) || !shadows.cast(source, reach)) continue;
      Shares floors{{{0, 0}, Shadows::kWhole}};
      for (const int32_t x : {-1, 1}) {
        for (const int32_t y : {-1, 1}) {
          follow_rays(terrain, source, reach, {x, 0}, {0, y}, floors);
          follow_rays(terrain, source, reach, {0, y}, {x, 0}, floors);
        }
      }
      for (int32_t dy = -reach; dy <= reach; ++dy) {
        for (int32_t dx = -reach; dx <= reach; ++dx) {
          if (!terrain.seen({source.x + dx, source.y + dy})) continue;
          ASSERT_EQ(*shadows.shares(dx, dy), share_of(terrain, source, floors, dx, dy))
              << seed << " " << lamp << " " << dx << "," << dy;
        }
      }
    }
  }
}

}  // namespace
}  // namespace mote::draw
