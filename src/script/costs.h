// What running code is charged in work, of which a unit is about a nanosecond. Steps are worked out as a
// script is compiled, for whole loops and functions; work is counted as it runs, and so follows its branches
// and operands.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "base/rules.h"
#include "script/slot.h"

namespace mote::script {

// Some processors take a hundred cycles or more to multiply or divide with a denormal number.
inline constexpr int64_t kDenormalWork = 16;

constexpr bool is_denormal(Slot bits) { return 2 * bits - 1 < (Slot{1} << 53) - 1; }

// Once a script's arrays outgrow the nearer caches, a read of memory that it has not read lately is charged
// by their size. It is a guess, since the processor overlaps such reads unless each depends on the last.
class RecentReads {
 public:
  void forget() { pages_ = {}; }
  void set_bytes_in_use(uint64_t bytes) {
    miss_work_ =
        bytes < kCachedBytes ? 0 : static_cast<int64_t>(std::min(bytes / kBytesPerMissWork, kMostMissWork));
  }

  bool matter() const { return miss_work_ != 0; }
  int64_t work_of_read(size_t slot) {
    const auto page = static_cast<uint32_t>(slot / kPageSlots);
    return std::exchange(pages_[page * 0x9e3779b9U >> 24], page) == page ? kHitWork : miss_work_;
  }

 private:
  static constexpr uint64_t kCachedBytes = 1 << 20;
  static constexpr uint64_t kBytesPerMissWork = 1 << 17;
  static constexpr uint64_t kMostMissWork = 80;
  static constexpr int64_t kHitWork = 2;
  static constexpr size_t kPageSlots = 512;

  std::array<uint32_t, 256> pages_{};
  int64_t miss_work_ = 0;
};

// Of a PureFunction.
struct CallCost {
  // Which operands matter.
  enum class Kind : uint16_t { Flat, OneFloat, TwoFloats, Angle, Blend };

  uint16_t work = 0;
  Kind kind = Kind::Flat;
};

CallCost cost_of(PureFunction function);
int64_t work_of_uneven_call(CallCost cost, Slot a, Slot b, Slot result, Rules& touched);

// Also notes in `touched` a corrected rule that the call may depend on.
inline int64_t work_of_call(CallCost cost, Slot a, Slot b, Slot result, Rules& touched) {
  return cost.kind == CallCost::Kind::Flat ? cost.work : work_of_uneven_call(cost, a, b, result, touched);
}

}  // namespace mote::script
