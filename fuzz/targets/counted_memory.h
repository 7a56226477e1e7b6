#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "mote/mote.h"

namespace mote::fuzz {

// A host's allocator that keeps count, and can be told to refuse.
struct CountedMemory {
  size_t held = 0;
  uint64_t requests = 0;
  uint64_t refused_request = UINT64_MAX;

  mote_allocator allocator() {
    const auto allocate = [](void* user, size_t bytes, size_t alignment) -> void* {
      auto& memory = *static_cast<CountedMemory*>(user);
      if (memory.requests++ == memory.refused_request) return nullptr;
      memory.held += bytes;
      return ::operator new(bytes, std::align_val_t{alignment});
    };
    const auto release = [](void* user, void* block, size_t bytes, size_t alignment) {
      static_cast<CountedMemory*>(user)->held -= bytes;
      ::operator delete(block, std::align_val_t{alignment});
    };
    return {allocate, release, this};
  }
};

}  // namespace mote::fuzz
