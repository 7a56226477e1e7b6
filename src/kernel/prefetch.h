#pragma once

#include <algorithm>
#include <span>

namespace mote::kernel {

inline constexpr size_t kMostPrefetched = 2048;  // Bytes at once.

// Into the first-level cache. A page is small enough to wait there while the one before it is worked on.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory);
#endif
}

template <class T>
[[gnu::always_inline]] inline void prefetch_all(std::span<const T> items) {
  const std::span<const std::byte> bytes = std::as_bytes(items);
  for (size_t at = 0; at < std::min(bytes.size(), kMostPrefetched); at += 64) prefetch(&bytes[at]);
}

}  // namespace mote::kernel
