#pragma once

#include <cstddef>
#include <cstdint>

namespace mote::tool {

// Without --capacity, room grows as the effect needs it, up to these.
inline constexpr uint32_t kParticleCeiling = 1U << 24;
inline constexpr uint32_t kEmitterCeiling = 1U << 17;
// A script's input cannot be played again into a larger world, so its room is fixed.
inline constexpr uint32_t kScriptParticles = 1U << 18;
inline constexpr size_t kScriptDrawCalls = size_t{1} << 18;

inline constexpr uint32_t kMostCapacity = 1U << 26;
inline constexpr uint32_t kMostThreads = 64;

// Without --ticks, a command ends at whichever comes first.
inline constexpr uint32_t kTickLimit = 10'000;
inline constexpr uint64_t kParticleTickLimit = 50'000'000;

}  // namespace mote::tool
