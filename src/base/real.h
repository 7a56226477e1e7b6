// The floats of effects, which are never denormal. Where FloatMode has the processor see to that, all this
// is plain `float`. Elsewhere, as in WebAssembly, each result is flushed in software.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#if defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__)
#define MOTE_FLUSHES_IN_SOFTWARE 0
#else
#define MOTE_FLUSHES_IN_SOFTWARE 1
#endif

namespace mote {

#if MOTE_FLUSHES_IN_SOFTWARE

// For the result of one operation or conversion. A denormal becomes the zero of its sign.
constexpr float settled(float result) {
  const auto bits = std::bit_cast<uint32_t>(result);
  return (bits & 0x7f800000) == 0 ? std::bit_cast<float>(bits & 0x80000000) : result;
}

// For a chain of them: arithmetic that has a Real on either side gives one, settled.
class Real {
 public:
  constexpr Real(float value) : value_(value) {}
  constexpr operator float() const { return value_; }

 private:
  float value_;
};

template <class A, class B>
concept EitherReal = std::is_same_v<A, Real> || std::is_same_v<B, Real>;

#define MOTE_REAL_OPERATOR(sign)                                      \
  template <class A, EitherReal<A> B>                                 \
  constexpr Real operator sign(A a, B b) {                            \
    return settled(static_cast<float>(a) sign static_cast<float>(b)); \
  }
MOTE_REAL_OPERATOR(+)
MOTE_REAL_OPERATOR(-)
MOTE_REAL_OPERATOR(*)
MOTE_REAL_OPERATOR(/)
#undef MOTE_REAL_OPERATOR

#else

constexpr float settled(float result) { return result; }
using Real = float;

#endif

}  // namespace mote
