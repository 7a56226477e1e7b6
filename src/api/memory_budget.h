#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "base/arena.h"

namespace mote::api {

// Passes requests on until they add up to a limit.
class MemoryBudget : public Memory {
 public:
  struct Exceeded : std::bad_alloc {};

  MemoryBudget(size_t limit, Memory* upstream) : limit_(limit), upstream_(upstream) {}

  size_t used() const { return used_; }
  uint64_t ever_taken() const { return ever_taken_; }

 private:
  void* do_allocate(size_t bytes, size_t alignment) override {
    if (bytes > limit_ - used_) throw Exceeded();
    void* block = upstream_->allocate(bytes, alignment);
    used_ += bytes;
    ever_taken_ += bytes;
    return block;
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    upstream_->deallocate(block, bytes, alignment);
    used_ -= bytes;
  }
  bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

  size_t limit_;
  size_t used_ = 0;
  uint64_t ever_taken_ = 0;
  Memory* upstream_;
};

}  // namespace mote::api
