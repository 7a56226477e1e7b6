#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace mote {

// Where a world's memory comes from. Running out throws std::bad_alloc, which the C API turns into a code.
using Memory = std::pmr::memory_resource;

// Memory that is handed out piece by piece and freed at once. It runs no destructors.
class Arena {
 public:
  explicit Arena(Memory* upstream = std::pmr::new_delete_resource()) : blocks_(kFirstBlockBytes, upstream) {}

  template <class T>
  T* make(const T& value = T{}) {
    return std::construct_at(allocate<T>(1), value);
  }

  template <class T>
  std::span<T> array(size_t count) {
    T* items = allocate<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <class Range>
  auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::begin(range))>;
    T* items = allocate<T>(std::size(range));
    std::uninitialized_copy(std::begin(range), std::end(range), items);
    return std::span<T>(items, std::size(range));
  }

  // The copy is followed by a NUL, so that its data() can go to C.
  std::string_view text(std::string_view source) {
    const std::span<char> bytes = array<char>(source.size() + 1);
    source.copy(bytes.data(), source.size());
    return {bytes.data(), source.size()};
  }

  Memory* memory() { return &blocks_; }
  Memory* upstream() const { return blocks_.upstream_resource(); }

 private:
  static constexpr size_t kFirstBlockBytes = 16384;

  template <class T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return count == 0 ? nullptr : std::pmr::polymorphic_allocator<T>(&blocks_).allocate(count);
  }

  std::pmr::monotonic_buffer_resource blocks_;
};

}  // namespace mote
