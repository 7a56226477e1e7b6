#include "script/arithmetic.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <numbers>

namespace mote::script {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

// A number with twice the precision: the sum of the two.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide kHalfPi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
// The first two have 33 bits, so their products with a whole number below 2^20 are exact.
constexpr std::array kHalfPiPieces{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
// The first has 32 bits.
constexpr Wide kLn2{0x1.62e42fee00000p-1, 0x1.a39ef35793c76p-33};
// The binary digits of 2 / pi after the point.
constexpr std::array<uint32_t, 40> kTwoOverPi{
    0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab, 0xdebbc561,
    0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5, 0x2ebb4484,
    0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f,
    0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b,
    0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab, 0xf0cfbc20, 0x9af4361d};
constexpr std::array<double, 9> kArcTangentOfEighths{0,
                                                     0x1.fd5ba9aac2f6ep-4,
                                                     0x1.f5b75f92c80ddp-3,
                                                     0x1.6f61941e4def1p-2,
                                                     0x1.dac670561bb4fp-2,
                                                     0x1.1e00babdefeb4p-1,
                                                     0x1.4978fa3269ee1p-1,
                                                     0x1.700a7c5784634p-1,
                                                     0x1.921fb54442d18p-1};

// Knuth's exact sum and Dekker's exact product.
Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

Wide halves(double x) {
  const double spread = x * (0x1p27 + 1);
  const double high = spread - (spread - x);
  return {high, x - high};
}

Wide exact_product(double a, double b) {
  const double product = a * b;
  const Wide x = halves(a);
  const Wide y = halves(b);
  return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}

Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + a.high * b.low + a.low * b.high);
}

Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  const Wide rest = a + b * Wide{-quotient};
  return exact_sum(quotient, rest.high / b.high);
}

// 1 / first!, 1 / (first + step)!, ...
template <size_t kCount>
constexpr std::array<double, kCount> inverse_factorials(int first, int step) {
  std::array<double, kCount> terms{};
  double factorial = 1;
  int n = 1;
  for (double& term : terms) {
    for (; n <= first; ++n) factorial *= n;
    term = 1 / factorial;
    first += step;
  }
  return terms;
}

// 1 / first, 1 / (first + 2), ...
template <size_t kCount>
constexpr std::array<double, kCount> inverse_odds(int first) {
  std::array<double, kCount> terms{};
  for (double& term : terms) {
    term = 1.0 / first;
    first += 2;
  }
  return terms;
}

template <size_t kCount>
double polynomial(const std::array<double, kCount>& terms, double x) {
  double sum = terms.back();
  for (size_t i = kCount - 1; i > 0; --i) sum = sum * x + terms[i - 1];
  return sum;
}

// For a number below 2^51.
double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

struct Turned {
  uint64_t quarters = 0;
  Wide rest;  // Within about an eighth of a turn of zero.
};

// 32 digits of 2 / pi, the first of them `first` places after the point.
uint64_t digits_of_two_over_pi(int first) {
  const auto word = [](int i) { return i < 0 ? 0 : uint64_t{kTwoOverPi[static_cast<size_t>(i)]}; };
  const int i = first >> 5;
  return ((word(i) << 32 | word(i + 1)) >> (32 - (first & 31))) & 0xffffffff;
}

// Payne and Hanek's method: the leading digits of 2 / pi only make whole turns, so they are left out.
Turned reduce_huge(double angle) {
  constexpr int kWords = 6;
  int exponent = 0;
  const auto whole = static_cast<uint64_t>(std::ldexp(std::frexp(angle, &exponent), 53));
  const int first = exponent - 53 - 2;
  // In turns, as a binary fraction with its least word first.
  std::array<uint64_t, kWords> turns{};
  for (int half = 0; half < 2; ++half) {
    uint64_t carry = 0;
    for (int i = half; i < kWords; ++i) {
      uint64_t& word = turns[static_cast<size_t>(i)];
      carry += word + ((whole >> (32 * half)) & 0xffffffff) *
                          digits_of_two_over_pi(first + 32 * (kWords - 1 - i + half));
      word = carry & 0xffffffff;
      carry >>= 32;
    }
  }
  const uint64_t quarters = (turns.back() + (1U << 29)) >> 30;
  Wide rest{-static_cast<double>(quarters)};
  for (int i = kWords - 1; i >= 0; --i) {
    rest = rest + Wide{std::ldexp(static_cast<double>(turns[static_cast<size_t>(i)]), 2 - 32 * (kWords - i))};
  }
  return {quarters, rest * kHalfPi};
}

// Of an angle that is finite and not negative.
Turned reduce(double angle) {
  if (angle >= 0x1p20) return reduce_huge(angle);
  const double quarters = nearest_whole(angle * (2 / std::numbers::pi));
  const Wide most = exact_sum(angle - quarters * kHalfPiPieces[0], -quarters * kHalfPiPieces[1]);
  return {static_cast<uint64_t>(quarters), exact_sum(most.high, most.low - quarters * kHalfPiPieces[2])};
}

double sine_of(Turned angle) {
  static constexpr auto kSine = inverse_factorials<8>(3, 2);
  static constexpr auto kCosine = inverse_factorials<8>(4, 2);
  const double x = angle.rest.high;
  const double square = x * x;
  const double value =
      (angle.quarters & 1) == 0
          ? x + (angle.rest.low - x * square * polynomial(kSine, -square))
          : 1 - (square / 2 - (square * square * polynomial(kCosine, -square) - x * angle.rest.low));
  return (angle.quarters & 2) == 0 ? value : -value;
}

// Of a ratio from 0 to 1.
double small_arc_tangent(double ratio) {
  static constexpr auto kTerms = inverse_odds<9>(3);
  const auto eighths = static_cast<size_t>(ratio * 8);
  const double known = static_cast<double>(eighths) / 8;
  const double x = (ratio - known) / (1 + ratio * known);
  return kArcTangentOfEighths[eighths] + (x - x * x * x * polynomial(kTerms, -x * x));
}

double wide_exponential(Wide x) {
  static constexpr auto kTerms = inverse_factorials<13>(2, 1);
  if (x.high > 710) return kInfinity;
  if (x.high < -746) return 0;
  const double doublings = nearest_whole(x.high * std::numbers::log2e);
  const Wide rest = exact_sum(x.high - doublings * kLn2.high, x.low - doublings * kLn2.low);
  const Wide most = exact_sum(1, rest.high);
  const double value =
      most.high + (most.low + rest.low + rest.high * rest.high * polynomial(kTerms, rest.high));
  // In two steps, so that only the last multiplication can round, and no library decides how.
  const int half = static_cast<int>(doublings) / 2;
  return std::ldexp(value, half) * std::ldexp(1.0, static_cast<int>(doublings) - half);
}

// Of a positive, finite number: twice the series of atanh((m - 1) / (m + 1)) for its mantissa m.
Wide wide_logarithm(double x) {
  static constexpr auto kTerms = inverse_odds<12>(5);
  constexpr Wide kThird{1.0 / 3, 0x1p-54 / 3};
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const Wide s = Wide{mantissa - 1} / exact_sum(mantissa, 1);
  const Wide square = s * s;
  const Wide half = s + s * square * (kThird + Wide{square.high * polynomial(kTerms, square.high)});
  return exact_sum(exponent * kLn2.high, exponent * kLn2.low) + Wide{2 * half.high, 2 * half.low};
}

// Exact whenever a double can hold the result.
double whole_power(double x, int times) {
  Wide result{1};
  Wide factor{x};
  for (int left = std::abs(times); left > 0; left /= 2) {
    if (left % 2 == 1) result = result * factor;
    if (left > 1) factor = factor * factor;
  }
  return (times < 0 ? Wide{1} / result : result).high;
}

double power_of_size(double x, double y) {
  if (x == 1) return 1;
  if (x == 0 || x == kInfinity || std::fabs(y) > 0x1p64) return (x > 1) == (y > 0) ? kInfinity : 0;
  if (y == 0.5) return std::sqrt(x);
  int exponent = 0;
  std::frexp(x, &exponent);
  if (y == std::floor(y) && (std::abs(exponent) + 1) * std::fabs(y) < 900)
    return whole_power(x, static_cast<int>(y));
  return wide_exponential(wide_logarithm(x) * Wide{y});
}

// A finite size as `whole` times two to the power of `shift`, in units of the least double.
struct Scaled {
  uint64_t whole = 0;
  uint64_t shift = 0;
};

constexpr uint64_t kLeadingBit = uint64_t{1} << 52;

Scaled scaled(double size) {
  const auto bits = std::bit_cast<uint64_t>(size);
  return bits < kLeadingBit ? Scaled{bits, 0}
                            : Scaled{kLeadingBit | bits % kLeadingBit, bits / kLeadingBit - 1};
}

double size_of(Scaled number) {
  if (number.whole == 0) return 0;
  const uint64_t up = std::min(static_cast<uint64_t>(std::countl_zero(number.whole) - 11), number.shift);
  return std::bit_cast<double>((number.whole << up) + (number.shift - up) * kLeadingBit);
}

// Of numbers below the modulus, which is below 2^53. Doubles give the quotient to within a few units.
uint64_t product_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
  const auto real = [](uint64_t whole) { return static_cast<double>(static_cast<int64_t>(whole)); };
  const auto quotient = static_cast<uint64_t>(static_cast<int64_t>(real(a) * real(b) / real(modulus)));
  return (a * b - quotient * modulus + 8 * modulus) % modulus;
}

uint64_t power_of_two_modulo(uint64_t exponent, uint64_t modulus) {
  constexpr int kBitsAtOnce = 6;
  int left = std::max(64 - std::countl_zero(exponent) - kBitsAtOnce, 0);
  uint64_t power = (uint64_t{1} << (exponent >> left)) % modulus;
  while (left-- > 0) {
    power = product_modulo(power, power, modulus) << ((exponent >> left) & 1);
    if (power >= modulus) power -= modulus;
  }
  return power;
}

}  // namespace

double float_remainder(double a, double b) {
  if (!std::isfinite(a) || std::isnan(b) || b == 0) return kNotANumber;
  if (std::fabs(a) < std::fabs(b)) return a;
  const Scaled dividend = scaled(std::fabs(a));
  const Scaled divisor = scaled(std::fabs(b));
  const uint64_t apart = dividend.shift - divisor.shift;
  const uint64_t rest = apart <= 11
                            ? (dividend.whole << apart) % divisor.whole
                            : product_modulo(dividend.whole % divisor.whole,
                                             power_of_two_modulo(apart, divisor.whole), divisor.whole);
  return std::copysign(size_of({rest, divisor.shift}), a);
}

double sine(double angle) {
  if (!std::isfinite(angle)) return kNotANumber;
  const double value = sine_of(reduce(std::fabs(angle)));
  return std::signbit(angle) ? -value : value;
}

double cosine(double angle) {
  if (!std::isfinite(angle)) return kNotANumber;
  Turned turned = reduce(std::fabs(angle));
  ++turned.quarters;
  return sine_of(turned);
}

double arc_tangent(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return kNotANumber;
  const double rise = std::fabs(y);
  const double run = std::fabs(x);
  const bool steep = rise > run;
  const double level_ratio = rise == 0 ? 0 : 1;
  const double small = small_arc_tangent(rise == run ? level_ratio : smaller(rise, run) / larger(rise, run));
  double angle = small;
  if (steep) {
    angle = kHalfPi.high + (kHalfPi.low + (std::signbit(x) ? small : -small));
  } else if (std::signbit(x)) {
    angle = 2 * kHalfPi.high + (2 * kHalfPi.low - small);
  }
  return std::copysign(angle, y);
}

double exponential(double x) { return std::isnan(x) ? kNotANumber : wide_exponential({x}); }

double logarithm(double x) {
  if (x == 0) return -kInfinity;
  if (!(x > 0)) return kNotANumber;
  return x == kInfinity ? kInfinity : wide_logarithm(x).high;
}

double power(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (std::isnan(x) || std::isnan(y)) return kNotANumber;
  const bool whole = y == std::floor(y);
  if (x < 0 && x != -kInfinity && !whole) return kNotANumber;
  const double size = power_of_size(std::fabs(x), y);
  const bool odd = whole && y / 2 != std::floor(y / 2);
  return std::signbit(x) && odd ? -size : size;
}

}  // namespace mote::script
