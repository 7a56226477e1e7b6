#include "base/float_mode.h"

#ifndef __wasm__

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#elif !defined(__aarch64__)
#include <cfenv>
#endif

namespace mote {
namespace {

#if defined(__SSE2__) || defined(_M_X64)
constexpr uint64_t kPlainMode = 0x1f80;
constexpr uint64_t kFlushBits = 0x8040;
uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr uint64_t kPlainMode = 0;
constexpr uint64_t kFlushBits = 1U << 24;
uint64_t read_mode() {
  uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
constexpr uint64_t kPlainMode = FE_TONEAREST;
constexpr uint64_t kFlushBits = 0;
uint64_t read_mode() { return static_cast<uint64_t>(std::fegetround()); }
void write_mode(uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

}  // namespace

FloatMode::FloatMode(Denormals denormals) : saved_(read_mode()) {
  write_mode(denormals == Denormals::Flush ? kPlainMode | kFlushBits : kPlainMode);
}

FloatMode::~FloatMode() { write_mode(saved_); }

}  // namespace mote

#endif
