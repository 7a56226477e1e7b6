#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <vector>

#include "kernel/lanes.h"
#include "sim/lane_bits.h"

namespace mote::sim {
namespace {

TEST(LaneSets, CompactingKeepsTheOrderOfEachColumnOnEveryInstructionSet) {
  constexpr uint32_t kColumns = 3;
  constexpr uint32_t kStride = kernel::kMostLanes;
  std::mt19937 random(1);
  for (uint32_t count = 1; count <= kStride; ++count) {
    LaneSet removed;
    const auto one_in = static_cast<uint32_t>(1 + random() % 24);
    for (uint32_t lane = 0; lane < count; ++lane) {
      if (random() % one_in == 0) removed.add(lane);
    }
    for (const kernel::Isa isa : kernel::available_isas()) {
      std::vector<uint32_t> page(kColumns * kStride + kernel::kGroupLanes);
      std::iota(page.begin(), page.end(), 0U);
      kernel::lane_functions(isa).compact(page.data(), kStride, kColumns, count, removed.bits);
      for (uint32_t first = 0; first < kColumns * kStride; first += kStride) {
        std::vector<uint32_t> wanted;
        for (uint32_t lane = 0; lane < count; ++lane) {
          if (!removed.has(lane)) wanted.push_back(first + lane);
        }
        ASSERT_EQ(std::vector(&page[first], &page[first + wanted.size()]), wanted)
            << isa.name << ", " << count;
      }
    }
  }
}

}  // namespace
}  // namespace mote::sim
