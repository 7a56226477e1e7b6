#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "base/random.h"

namespace mote::oracle {

// Choices for generated programs and calls. A fuzzer's bytes make the first of them, and a seed the rest.
class Dice {
 public:
  explicit Dice(uint32_t seed, std::span<const uint8_t> bytes = {}) : seed_(seed), bytes_(bytes) {}

  // From 0 up to, and never, `count`.
  uint32_t below(size_t count) {
    if (bytes_.empty()) return static_cast<uint32_t>(derive(seed_, rolls_++) % count);
    uint32_t roll = 0;
    for (size_t covered = 1; covered < count && !bytes_.empty(); covered *= 256) {
      roll = roll << 8 | bytes_.front();
      bytes_ = bytes_.subspan(1);
    }
    return static_cast<uint32_t>(roll % count);
  }
  int32_t between(int32_t low, int32_t high) {
    return low + static_cast<int32_t>(below(static_cast<size_t>(high - low) + 1));
  }
  bool one_in(uint32_t count) { return below(count) == count - 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  bool has_bytes() const { return !bytes_.empty(); }

 private:
  uint32_t seed_;
  uint32_t rolls_ = 0;
  std::span<const uint8_t> bytes_;
};

}  // namespace mote::oracle
