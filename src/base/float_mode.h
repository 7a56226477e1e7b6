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

  explicit FloatMode(Denormals denormals = Denormals::Flush);
  ~FloatMode();
  FloatMode(const FloatMode&) = delete;
  FloatMode& operator=(const FloatMode&) = delete;

 private:
  uint64_t saved_;
};

}  // namespace mote
