#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote::script {

// Thrown to stop a call from the host, and caught where that call began. It owns no memory.
class Trap {
 public:
  // The pieces are text and whole numbers.
  template <class... Pieces>
  explicit Trap(const Pieces&... pieces) {
    (message_.add(pieces), ...);
  }

  template <class... Pieces>
  Trap with_hint(const Pieces&... pieces) const {
    Trap trap = *this;
    (trap.hint_.add(pieces), ...);
    return trap;
  }

  std::string_view message() const { return message_.view(); }
  std::string_view hint() const { return hint_.view(); }

 private:
  // What does not fit is cut off.
  class Text {
   public:
    void add(std::string_view text);
    void add(int64_t number);
    std::string_view view() const { return {bytes_.data(), size_}; }

   private:
    std::array<char, 400> bytes_{};
    size_t size_ = 0;
  };

  Text message_;
  Text hint_;
};

[[noreturn]] void trap_bad_index(int64_t index, int64_t length);

// What is left of one call's steps, and of its work. See costs.h for how they differ.
struct Budget {
  static constexpr uint64_t kBytesPerStep = 8;
  static constexpr uint64_t kBytesPerWork = 8;
  static constexpr uint64_t kWorkPerStep = 4;

  int64_t left = 0;
  int64_t limit = 0;
  int64_t work_left = INT64_MAX;  // Unlimited between calls.
  int64_t work_limit = 0;

  void charge(uint64_t steps, uint64_t work) {
    left -= static_cast<int64_t>(steps);
    work_left -= static_cast<int64_t>(work);
    if (left < 0 || work_left < 0) trap();
  }
  void charge(uint64_t steps) { charge(steps, steps * kWorkPerStep); }
  void charge_bytes(uint64_t bytes) { charge(bytes / kBytesPerStep, bytes / kBytesPerWork); }
  void charge_work(uint64_t work) { charge(0, work); }
  [[noreturn]] void trap() const;
};

}  // namespace mote::script
