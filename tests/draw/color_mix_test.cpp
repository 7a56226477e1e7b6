#include "sim/color_mix.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace mote::sim {
namespace {

TEST(ColorMix, GivesTheNearestColourButForAHundredthOfAStep) {
  for (uint32_t i = 0; i < 5000; ++i) {
    const Color from = derive(1, i) | 1, to = derive(2, i) | 1;
    const float t = static_cast<float>(derive(3, i) % 100'001) / (i % 2 == 0 ? 100'000.0F : 20'000.0F);
    const Color mixed = ColorMix(from, to).at(MixShare(t));
    for (const auto channel : {red, green, blue, alpha}) {
      const double start = channel(from);
      ASSERT_NEAR(channel(mixed), std::clamp(start + (channel(to) - start) * t, 0.0, 255.0), 0.51) << i;
    }
    ASSERT_EQ(ColorMix(from, to).at(MixShare(0)), from);
    ASSERT_EQ(ColorMix(from, to).at(MixShare(1)), to);
  }
}

TEST(ColorMix, KeepsTheHueOnTheWayToAndFromNoColour) {
  EXPECT_EQ(ColorMix(0xff8040ff, kTransparent).at(MixShare(0.5F)), 0xff804080U);
  EXPECT_EQ(ColorMix(kTransparent, 0xff8040ff).at(MixShare(0.25F)), 0xff804040U);
}

}  // namespace
}  // namespace mote::sim
