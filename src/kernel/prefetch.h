#pragma once

namespace mote::kernel {

// Into the second-level cache, which can wait for about twice as many lines at once as the first.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory, 0, 1);
#endif
}

}  // namespace mote::kernel
