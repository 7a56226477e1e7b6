// The formulas for a single lane, in plain C++: for constant folding, and for the tests' plain evaluator.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/real.h"

namespace mote::kernel {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

// `divisor` is not zero.
constexpr int32_t wrapping_divide(int32_t dividend, int32_t divisor) {
  return divisor == -1 ? static_cast<int32_t>(0U - static_cast<uint32_t>(dividend)) : dividend / divisor;
}

namespace one_lane {

using F = Real;
using M = bool;

struct I {
  I(int32_t number) : value(number) {}
  uint32_t word() const { return static_cast<uint32_t>(value); }
  int32_t value;
};

inline I wrapped(uint32_t word) { return static_cast<int32_t>(word); }
inline I operator+(I a, I b) { return wrapped(a.word() + b.word()); }
inline I operator-(I a, I b) { return wrapped(a.word() - b.word()); }
inline I operator*(I a, I b) { return wrapped(a.word() * b.word()); }
inline I operator&(I a, I b) { return a.value & b.value; }
inline I operator|(I a, I b) { return a.value | b.value; }
inline I operator^(I a, I b) { return a.value ^ b.value; }
inline bool operator<(I a, I b) { return a.value < b.value; }
inline bool operator==(I a, I b) { return a.value == b.value; }

inline F pick(M which, F yes, F no) { return which ? yes : no; }
inline I pick(M which, I yes, I no) { return which ? yes : no; }
inline bool all(M truth) { return truth; }
inline F lesser(F a, F b) { return a < b ? a : b; }
inline F greater(F a, F b) { return b < a ? a : b; }
inline F zero_if_finite(F a) { return a - a; }  // NOLINT(misc-redundant-expression): or else NaN
inline F square_root(F a) { return std::sqrt(a); }
inline F round_down(F a) { return std::floor(a); }
inline F convert(I a) { return static_cast<float>(a.value); }
inline I truncate(F in_range) { return static_cast<int32_t>(in_range); }
inline I bits_of(F a) { return std::bit_cast<int32_t>(a); }
inline F float_of_bits(I a) { return std::bit_cast<float>(a.value); }
inline I divide_lanes(I a, I b) { return wrapping_divide(a.value, b.value); }
inline I shift_left(I a, I n) { return wrapped(a.word() << n.value); }
inline I shift_right_signed(I a, I n) { return a.value >> n.value; }
template <int kBits>
I shift_left(I a) {
  return wrapped(a.word() << kBits);
}
template <int kBits>
I shift_right(I a) {
  return wrapped(a.word() >> kBits);
}

#define MOTE_LANE inline
#include "kernel/formulas-inl.h"
#undef MOTE_LANE

}  // namespace one_lane
}  // namespace mote::kernel
