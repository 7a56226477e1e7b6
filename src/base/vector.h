#pragma once

#include <type_traits>
#include <vector>

#include "base/arena.h"

namespace mote {

// Unlike std::pmr's allocator it goes along when its container is copied or moved, so that a struct of
// Vectors can be copied as a whole without leaving the host's memory.
template <class T>
struct Allocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Allocator(Memory* source) : memory(source) {}
  template <class Other>
  Allocator(const Allocator<Other>& other) : memory(other.memory) {}

  T* allocate(size_t count) { return std::pmr::polymorphic_allocator<T>(memory).allocate(count); }
  void deallocate(T* items, size_t count) {
    std::pmr::polymorphic_allocator<T>(memory).deallocate(items, count);
  }
  friend bool operator==(const Allocator&, const Allocator&) = default;

  Memory* memory;
};

// Room is reserved ahead, and so stays untouched, and costs nothing, until it is used.
template <class T>
using Vector = std::vector<T, Allocator<T>>;

}  // namespace mote
