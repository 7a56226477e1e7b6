#pragma once

#include <atomic>
#include <cstdint>

namespace mote::kernel {

// What a signal, a new emitter, a start or a shared write costs.
inline constexpr uint32_t kActionWork = 50;

// What is left of one instance's work for one kernel, where the cost shows only as it runs. Threads share it.
// The instance has overspent if it ends below zero, whichever lanes ran first.
class Meter {
 public:
  Meter() = default;
  Meter(const Meter& other) : left_(other.left()) {}
  Meter& operator=(const Meter&) = delete;

  int64_t left() const { return left_.load(std::memory_order_relaxed); }
  void set(int64_t work) { left_.store(work, std::memory_order_relaxed); }
  void spend(int64_t work) { left_.fetch_sub(work, std::memory_order_relaxed); }

 private:
  std::atomic<int64_t> left_ = 0;
};

}  // namespace mote::kernel
