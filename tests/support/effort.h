#pragma once

#include <cstdint>

namespace mote::testing_support {

// A debug build under sanitizers runs kernels a hundred times slower, so there the long tests do less.
#ifdef NDEBUG
inline constexpr bool kOptimised = true;
#else
inline constexpr bool kOptimised = false;
#endif

constexpr uint32_t effort(uint32_t optimised, uint32_t debug) { return kOptimised ? optimised : debug; }

}  // namespace mote::testing_support
