#pragma once

#include <cstdint>

namespace mote {

// Sets the floating-point mode that Mote's results are defined in, and restores the caller's at the end of
// the scope: round to nearest, no traps.
class FloatMode {
 public:
  // Effects flush denormals to zero, since a velocity worn down by drag would otherwise slow its whole pool.
  // Scripts keep them, as C does.
  enum class Denormals { Flush, Keep };

#ifdef __wasm__
  // It has no other mode than this one, which keeps denormals: see real.h.
  explicit FloatMode(Denormals /*denormals*/ = Denormals::Flush) {}
  ~FloatMode() {}
#else
  explicit FloatMode(Denormals denormals = Denormals::Flush);
  ~FloatMode();
#endif
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

#ifndef __wasm__
 private:
  uint64_t saved_;
#endif
};

}  // namespace mote
