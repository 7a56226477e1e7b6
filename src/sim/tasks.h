#pragma once

#include <cstddef>
#include <cstdint>

#include "base/float_mode.h"

namespace mote::sim {

// The host's threads. `run` calls `task(context, i)` once for each i below `count`, in any order and on any
// threads, and returns when all have.
struct Tasks {
  uint32_t threads = 1;
  void (*run)(void* user, void (*task)(void* context, uint32_t index), void* context,
              uint32_t count) = nullptr;
  void* user = nullptr;

  // Calls work(share) for each share, in Mote's floating-point mode.
  template <class Work>
  void share_out(size_t shares, Work work) const {
    const auto task = [](void* context, uint32_t share) {
      const FloatMode mode;
      (*static_cast<Work*>(context))(share);
    };
    run(user, task, &work, static_cast<uint32_t>(shares));
  }
};

}  // namespace mote::sim
