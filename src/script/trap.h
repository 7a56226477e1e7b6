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

// What is left of one call's steps.
struct Budget {
  static constexpr uint64_t kBytesPerStep = 8;

  int64_t left = 0;
  int64_t limit = 0;

  void charge(uint64_t steps) {
    left -= static_cast<int64_t>(steps);
    if (left < 0) trap();
  }
  void charge_bytes(uint64_t bytes) { charge(bytes / kBytesPerStep); }
  [[noreturn]] void trap() const;
};

}  // namespace mote::script
