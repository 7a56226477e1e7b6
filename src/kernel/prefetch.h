#pragma once

namespace mote::kernel {

// Into the first-level cache. A page is small enough to wait there while the one before it is worked on.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory);
#endif
}

}  // namespace mote::kernel
