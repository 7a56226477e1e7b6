#pragma once

#include <cstdint>
#include <span>

#include "base/terrain.h"
#include "base/vector.h"
#include "kernel/meter.h"
#include "kernel/program.h"

namespace mote::sim {

// What things cost, in units of about a nanosecond with 256-bit vectors.
inline constexpr uint64_t kTypeWork = 100;   // Getting to a type that has anything to do.
inline constexpr uint64_t kRecordWork = 40;  // An emitter's or instance's turn.
inline constexpr uint64_t kCellWork = 16;    // Looking a particle's cell up in a set.

// One cell of a walk. A larger map is farther from the processor.
constexpr int64_t work_of_a_step(const Grid& walls) {
  const uint64_t cells = static_cast<uint64_t>(walls.width) * static_cast<uint64_t>(walls.height);
  return cells <= 1 << 16 ? 4 : cells <= 1 << 20 ? 8 : 20;
}

inline uint64_t work_of(const kernel::Kernel& kernel, uint64_t lanes) {
  return kernel.empty() ? 0 : (lanes * (kernel.cost + 8 * kernel.stores.size() + 4) + 7) / 8;
}
// What it costs to run it at all.
inline uint64_t overhead_of(const kernel::Kernel& kernel) {
  return 4 * (kernel.length + kernel.constants.size());
}

// The work of one tick, by the slot of the instance that asked for it.
//
// The instances that survive a tick have spent at most `limit` between them: the dearest overspend until that
// holds. What they spent is gone, so a tick may take as much again, and one hog never harms the rest. Past
// that, only those within half of an even share are still served, so no tick takes more than 2.5 limits.
//
// All counts are of living particles and records, so pages, threads and instruction sets change no verdict.
class Budget {
 public:
  Budget(uint64_t limit, uint32_t slots, Memory* memory);

  void begin_tick(size_t slots, size_t playing);
  // Since it was last asked.
  uint64_t take_used();

  // Work that is known before it is done: plan it, then settle, then do what has not overspent.
  void plan(uint32_t slot, uint64_t work) {
    Account& account = open(slot);
    if (account.overspent || work == 0) return;
    if (account.planned == 0) planners_.push_back(slot);
    account.planned += work;
    planned_ += work;
  }
  // The same for the lanes that were added. The overhead is shared by heads.
  void plan_lanes(uint64_t eighths_a_lane, uint64_t overhead);
  void settle();
  // Takes work without asking whose it is, if the tick is too light for that to matter.
  bool spend_unnamed(uint64_t work) {
    if (used_ + work > limit_ / 4) return false;
    add_unnamed(work);
    return true;
  }
  void add_unnamed(uint64_t work) {
    used_ += work;
    counted_ += work;
  }
  // Work that is done already.
  void spend(uint32_t slot, uint64_t work);

  // Work that shows only as it is done: give each instance's lanes, start the meters, run, then read them.
  // It needs none if the most that its lanes could do leaves the tick light.
  bool needs_meters(uint64_t lanes, uint64_t most_each) const {
    return static_cast<double>(used_) + static_cast<double>(lanes) * static_cast<double>(most_each) >
           static_cast<double>(limit_) / 4;
  }
  void add_lanes(uint32_t slot, uint32_t lanes);
  std::span<kernel::Meter> start_meters();
  void read_meters();

  bool overspent(uint32_t slot) const { return slot < accounts_.size() && accounts_[slot].overspent; }
  // In the order of their verdicts. The caller removes them, and then forgets them.
  std::span<const uint32_t> overspenders() const { return overspenders_; }
  void forget_overspenders() { overspenders_.clear(); }

 private:
  struct Account {
    uint64_t spent = 0;
    uint64_t planned = 0;
    uint64_t allowed = 0;  // What its meter started at.
    uint32_t lanes = 0;
    bool opened = false;
    bool overspent = false;
  };

  Account& open(uint32_t slot) {
    Account& account = accounts_[slot];
    if (!account.opened) opened_.push_back(slot);
    account.opened = true;
    return account;
  }
  uint64_t ceiling() const { return 2 * limit_; }
  template <class Needed>
  void shed_dearest(std::span<const uint32_t> slots, Needed needed);
  void condemn(uint32_t slot);

  uint64_t limit_;
  uint64_t safe_ = 0;     // An instance that spends no more than this never overspends.
  uint64_t used_ = 0;     // By all.
  uint64_t counted_ = 0;  // By those that have not overspent.
  uint64_t planned_ = 0;
  uint64_t taken_ = 0;
  Vector<Account> accounts_;
  Vector<kernel::Meter> meters_;
  Vector<uint32_t> opened_;
  Vector<uint32_t> planners_;
  Vector<uint32_t> metered_;
  Vector<uint32_t> suspects_;
  Vector<uint32_t> overspenders_;
};

}  // namespace mote::sim
