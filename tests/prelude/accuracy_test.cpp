// The functions of effects against the C library in doubles. The plain evaluator shares their formulas, so it
// cannot judge them. Those of scripts are in tests/script/arithmetic_test.cpp.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "base/float_mode.h"
#include "base/random.h"
#include "kernel/one_lane.h"

namespace mote::kernel::one_lane {
namespace {

constexpr int kSamples = 40'000;
constexpr double kUnitInLastPlace = 0x1p-23;  // Relative, at its largest.

class Accuracy : public testing::Test {
 protected:
  float between(double low, double high) {
    return static_cast<float>(low + (high - low) * static_cast<double>(mix64(++draws_) >> 11) * 0x1p-53);
  }
  // Spread evenly over the powers of two.
  float size(double least_power, double most_power) { return std::exp2(between(least_power, most_power)); }
  float sign() { return between(0, 1) < 0.5F ? -1.0F : 1.0F; }

  template <class Error>
  static double worst(Error error) {
    double most = 0;
    for (int i = 0; i < kSamples && !std::isnan(most); ++i) {
      const double next = error();
      if (!(next <= most)) most = next;
    }
    return most;
  }
  static double relative(float ours, double exact) { return std::fabs(ours / exact - 1) / kUnitInLastPlace; }

 private:
  FloatMode mode_;
  uint64_t draws_ = 0;
};

TEST_F(Accuracy, SinAndCos) {
  const auto error_up_to = [&](double most) {
    return worst([&] {
      const float angle = between(-most, most);
      return std::max(std::fabs(Sin(angle) - std::sin(double{angle})),
                      std::fabs(Cos(angle) - std::cos(double{angle})));
    });
  };
  EXPECT_LT(error_up_to(7), 1.2e-7);
  EXPECT_LT(error_up_to(8000), 1.2e-7);
  EXPECT_LT(error_up_to(100'000), 2e-6);
  EXPECT_LT(worst([&] {
              const float x = size(-120, 0);
              return relative(Sin(x), std::sin(double{x}));
            }),
            1);
  EXPECT_LE(worst([&] {
              const float x = size(16, 127);
              return std::max(std::fabs(Sin(x)), std::fabs(Cos(x)));
            }),
            1);
}

TEST_F(Accuracy, Exp) {
  EXPECT_LT(worst([&] {
              const float x = between(-87, 88.7);
              return relative(Exp(x), std::exp(double{x}));
            }),
            1);
}

TEST_F(Accuracy, Ln) {
  for (const double spread : {0.5, 126.0})
    EXPECT_LT(worst([&] {
                const float x = size(-spread, spread);
                return x == 1 ? 0 : relative(Ln(x), std::log(double{x}));
              }),
              1.5);
}

TEST_F(Accuracy, Pow) {
  const auto error_up_to = [&](double most, bool whole) {
    return worst([&] {
      const float y = whole ? std::round(between(-most, most)) : between(-most, most);
      const float x = size(-120 / most, 120 / most) * (whole ? sign() : 1);
      return relative(Pow(x, y), std::pow(double{x}, double{y}));
    });
  };
  for (const double most : {1.0, 4.0, 15.0, 100.0}) {
    EXPECT_LT(error_up_to(most, false), 2 + 0.7 * most) << most;
    EXPECT_LT(error_up_to(most, true), 2 + 0.7 * most) << most;
  }
}

TEST_F(Accuracy, Atan2) {
  for (const double spread : {2.0, 60.0}) {
    EXPECT_LT(worst([&] {
                const float y = size(-spread, spread) * sign();
                const float x = size(-spread, spread) * sign();
                return relative(Atan2(y, x), std::atan2(double{y}, double{x}));
              }),
              2.5);
  }
}

TEST_F(Accuracy, Edges) {
  EXPECT_TRUE(std::isnan(Sin(kInfinity)) && std::isnan(Cos(kNotANumber)) && std::isnan(Exp(kNotANumber)) &&
              std::isnan(Ln(-1)) && std::isnan(Pow(-2, 0.5F)) && std::isnan(Atan2(kNotANumber, 1)));
  EXPECT_EQ(Exp(89), kInfinity);
  EXPECT_EQ(Exp(-kInfinity), 0);
  EXPECT_EQ(Ln(0), -kInfinity);
  EXPECT_EQ(Ln(1), 0);
  EXPECT_EQ(Pow(0, 0), 1);
  EXPECT_EQ(Pow(0, -0.5F), kInfinity);
  EXPECT_EQ(Pow(-3, 5), -243);
  EXPECT_EQ(Atan2(0, 0), 0);
  EXPECT_EQ(Atan2(0, -1), std::numbers::pi_v<float>);
}

}  // namespace
}  // namespace mote::kernel::one_lane
