#pragma once

#include <cstdint>

namespace mote {

inline constexpr uint32_t kGoldenRatio32 = 0x9e3779b9U;

// A bijection that spreads each input bit over all output bits. Constants: Chris Wellons's "lowbias32".
constexpr uint32_t mix(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

// The nth key below `key`. Seeds, identities, ticks and call sites are all chained through this.
constexpr uint32_t derive(uint32_t key, uint32_t n) { return mix(key + (n + 1) * kGoldenRatio32); }

// The SplitMix64 finaliser.
constexpr uint64_t mix64(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

// Adds a word to a hash whose value depends on the order of its words.
constexpr uint64_t hash_next(uint64_t hash, uint64_t word) {
  return mix64(hash + 0x9e3779b97f4a7c15ULL + word);
}

}  // namespace mote
