#include "script/arithmetic.h"

#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "base/random.h"
#include "script/slot.h"

namespace mote::script {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

// Neighbouring doubles are 1 apart. Zeros of different sign, and a NaN and a number, are far apart.
uint64_t distance(double a, double b) {
  if (std::isnan(a) && std::isnan(b)) return 0;
  return std::max(slot_of(a), slot_of(b)) - std::min(slot_of(a), slot_of(b));
}

// Compares with the system's library, which is good to about one unit itself, and hashes our own results.
uint64_t compare_with_libm(uint64_t hash, double x, double y) {
  const std::array<std::pair<double, double>, 6> results{{{sine(x), std::sin(x)},
                                                          {cosine(x), std::cos(x)},
                                                          {exponential(x), std::exp(x)},
                                                          {logarithm(x), std::log(x)},
                                                          {arc_tangent(y, x), std::atan2(y, x)},
                                                          {power(x, y), std::pow(x, y)}}};
  for (size_t i = 0; i < results.size(); ++i) {
    const auto [ours, theirs] = results[i];
    EXPECT_LE(distance(ours, theirs), 2U) << "function " << i << " of " << std::hexfloat << x << ", " << y;
    hash = hash_next(hash, std::isnan(ours) ? 0 : slot_of(ours));
  }
  return hash;
}

TEST(Arithmetic, IsCloseToLibmAndTheSameEverywhere) {
  const auto number = [](uint64_t n, int spread) {
    const uint64_t bits = mix64(n);
    const double size = std::ldexp(1 + static_cast<double>(bits >> 12) * 0x1p-52,
                                   static_cast<int>((bits >> 1) & 2047) % (2 * spread) - spread);
    return (bits & 1) == 0 ? size : -size;
  };
  uint64_t hash = 0;
  for (uint64_t n = 0; n < 60'000 && !HasFailure(); ++n) {
    const std::array spreads{2, 10, 30, 1023};
    hash = compare_with_libm(hash, number(2 * n, spreads[n % 4]), number(2 * n + 1, spreads[n / 4 % 4]));
  }
  EXPECT_EQ(hash, 0xa028e76d3bcdd10dU);
}

TEST(Arithmetic, TreatsEdgesAsCDoes) {
  const std::array edges{0.0,   0.5,   1.0,  2.0,    3.0,     1.5707963267948966, 3.141592653589793,
                         709.7, 744.0, 1e22, 5e-324, 1.7e308, kEndless,           kEndless - kEndless};
  for (const double x : edges) {
    for (const double y : edges) {
      for (const int signs : {0, 1, 2, 3}) compare_with_libm(0, signs % 2 == 0 ? x : -x, signs < 2 ? y : -y);
    }
  }
}

TEST(Arithmetic, TheRemainderIsFmodsToTheBit) {
  const auto expect_same = [](double a, double b) {
    EXPECT_EQ(distance(float_remainder(a, b), std::fmod(a, b)), 0U) << std::hexfloat << a << " % " << b;
  };
  const std::array edges{0.0,       -0.0,
                         1.0,       -3.0,
                         0.1,       4096.0,
                         5e-324,    1e-310,
                         0x1p-1022, 0x1.fffffffffffffp1023,
                         kEndless,  kEndless - kEndless};
  for (const double a : edges) {
    for (const double b : edges) expect_same(a, b);
  }
  for (uint64_t n = 0; n < 20'000 && !HasFailure(); ++n) {
    const double b = as_float(mix64(2 * n) >> (n % 5 == 0 ? n % 64 : 0));
    expect_same(as_float(mix64(2 * n + 1)), b);
    expect_same(b * static_cast<double>(mix64(n) >> n % 64), b);
  }
}

TEST(Arithmetic, WholePowersAreExact) {
  double expected = 1;
  for (int n = 0; n <= 22; ++n, expected *= 10) EXPECT_EQ(power(10, n), expected);
  EXPECT_EQ(power(-3, 5), -243);
  EXPECT_EQ(power(2, -1074), 5e-324);
  EXPECT_EQ(power(49, 0.5), 7);
}

}  // namespace
}  // namespace mote::script
