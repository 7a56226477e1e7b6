#pragma once

#include <cstddef>
#include <cstdint>

namespace mote::tool {

// Without --capacity, room grows as the effect needs it, up to these.
inline constexpr uint32_t kParticleCeiling = 1U << 24;
inline constexpr uint32_t kEmitterCeiling = 1U << 17;
// A script's input cannot be played again into a larger world, so its room is fixed.
inline constexpr uint32_t kScriptParticles = 1U << 18;
inline constexpr uint32_t kScriptDrawCalls = 1U << 18;

inline constexpr int32_t kScriptTickRate = 60;

inline constexpr uint32_t kMostCapacity = 1U << 26;
inline constexpr uint32_t kMostThreads = 64;
inline constexpr int64_t kMostWork = 1'000'000'000'000'000;
// Without --work, a world that has room for many particles may spend this much on each.
inline constexpr uint64_t kWorkForAParticle = 250;
inline constexpr size_t kMostSourceBytes = size_t{4} << 20;
inline constexpr size_t kMostImageFileBytes = size_t{32} << 20;
inline constexpr size_t kMostRecordingBytes = size_t{256} << 20;

// Without --ticks, a command ends at whichever comes first.
inline constexpr uint32_t kTickLimit = 10'000;
inline constexpr uint64_t kParticleTickLimit = 50'000'000;
inline constexpr uint64_t kWorkLimit = 20'000'000'000;

}  // namespace mote::tool
