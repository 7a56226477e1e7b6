#include "base/decimal.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/random.h"

namespace mote {
namespace {

// The C library, in its own locale, is the judge.
void expect_nearest(const std::string& text) {
  const double wanted = std::strtod(text.c_str(), nullptr);
  const bool has_digits = text.find_first_of("123456789") < text.find_first_of("eE");
  double number = 7;
  if (std::isinf(wanted) || (wanted == 0 && has_digits)) {
    EXPECT_EQ(parse_double(text, number), std::errc::result_out_of_range) << text;
    EXPECT_EQ(number, 7);
  } else {
    EXPECT_EQ(parse_double(text, number), std::errc{}) << text;
    EXPECT_EQ(std::bit_cast<uint64_t>(number), std::bit_cast<uint64_t>(wanted)) << text;
  }
}

TEST(Decimal, ReadsTheEdgesAsTheNearestDouble) {
  for (const char* text : {"0",
                           "-0.0",
                           "0e999999999999999999999",
                           ".5",
                           "5.",
                           "0.1",
                           "1E+3",
                           "1e22",
                           "1e23",
                           "00012.50",
                           "9007199254740993",
                           "9007199254740995",
                           "1.7976931348623157e308",
                           "1.7976931348623158e308",
                           "1.7976931348623159e308",
                           "2.2250738585072011e-308",
                           "2.2250738585072014e-308",
                           "5e-324",
                           "2.4703282292062327e-324",
                           "2.4703282292062328e-324",
                           "1e-325",
                           "1e400",
                           "1e-400",
                           "1e99999999999999999999",
                           "1e-99999999999999999999"})
    expect_nearest(text);
  expect_nearest("9007199254740993." + std::string(2000, '0'));
  expect_nearest("9007199254740993." + std::string(2000, '0') + "1");
  expect_nearest("0." + std::string(5000, '0') + "25e5001");
}

TEST(Decimal, ReadsRandomAndHalfwayNumbersAsTheNearestDouble) {
  uint64_t state = 0;
  std::array<char, 900> text{};
  for (int i = 0; i < 400; ++i) {
    const auto low =
        std::bit_cast<double>(mix64(++state) % (uint64_t{0x7fe} << 52) >> (i % 16 == 0 ? 11 : 0));
    std::snprintf(text.data(), text.size(), "%.*e", i % 20, low);
    expect_nearest(text.data());
    std::snprintf(text.data(), text.size(), "%.*f", i % 12,
                  static_cast<double>(mix64(++state) % 100'000'000) / 977);
    expect_nearest(text.data());
    if (i % 4 != 0) continue;
    std::snprintf(text.data(), text.size(), "%.780Le",
                  (static_cast<long double>(low) + std::nextafter(low, HUGE_VAL)) / 2);
    expect_nearest(text.data());
  }
}

TEST(Decimal, RefusesOtherText) {
  double number = 0;
  for (const char* text : {"", "-", ".", "e5", "1e", "1e+", "+1", " 1", "1 ", "1,5", "1.2.3", "1e1.5", "--1",
                           "inf", "nan", "0x10"})
    EXPECT_EQ(parse_double(text, number), std::errc::invalid_argument) << text;
}

TEST(Decimal, IgnoresTheRoundingMode) {
  double number = 0;
  std::fesetround(FE_DOWNWARD);
  const std::errc fault = parse_double("0.1", number);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(fault, std::errc{});
  EXPECT_EQ(number, 0x1.999999999999ap-4);
}

}  // namespace
}  // namespace mote
