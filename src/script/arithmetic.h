// Arithmetic on 64-bit numbers that gives the same bits on every machine.
#pragma once

#include <cmath>
#include <cstdint>

namespace mote::script {

// Truncates and saturates; NaN gives 0.
inline int64_t to_int64(double value) {
  if (std::fabs(value) < 0x1p63) return static_cast<int64_t>(value);
  if (std::isnan(value)) return 0;
  return value > 0 ? INT64_MAX : INT64_MIN;
}

constexpr bool can_divide(int64_t dividend, int64_t divisor) {
  return divisor != 0 && (divisor != -1 || dividend != INT64_MIN);
}

// `b` if either is NaN.
constexpr double smaller(double a, double b) { return a < b ? a : b; }
constexpr double larger(double a, double b) { return a > b ? a : b; }

// What fmod gives, in a time that hardly depends on how far apart the two are.
double float_remainder(double a, double b);

// Each is within two units in the last place, and treats zeros, infinities and NaN as C does.
double sine(double angle);
double cosine(double angle);
double arc_tangent(double y, double x);
double exponential(double x);
double logarithm(double x);
double power(double x, double y);

}  // namespace mote::script
