// What the lanes' walks over the map share between instruction sets.
#pragma once

#include <cstdlib>

#include "kernel/lanes.h"
#include "kernel/sweep.h"

namespace mote::kernel {

// A walk's first steps are in its operation's cost.
inline constexpr uint32_t kFreeSteps = 2;

// Gathers one owner's charges, so that threads seldom meet on its meter.
class Tab {
 public:
  explicit Tab(Block& block) : block_(block), metered_(!block.context->meters.empty()) {}
  ~Tab() { pay(); }
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;

  // An instance whose meter has run out walks no more.
  bool has_credit(size_t lane) {
    if (!metered_) return true;
    const uint32_t owner = block_.slots[0].view[lane];
    if (meter_ == nullptr || owner != owner_) {
      pay();
      owner_ = owner;
      meter_ = &block_.context->meter_of(owner);
      left_ = meter_->left();
    }
    return steps_ * block_.context->step_work <= left_;
  }
  void add(uint32_t steps) { steps_ += std::max(steps, kFreeSteps) - kFreeSteps; }

 private:
  void pay() {
    if (!metered_) block_.unmetered_steps += static_cast<uint64_t>(steps_);
    if (meter_ != nullptr && steps_ != 0) meter_->spend(steps_ * block_.context->step_work);
    steps_ = 0;
  }

  Block& block_;
  bool metered_;
  Meter* meter_ = nullptr;
  uint32_t owner_ = 0;
  int64_t left_ = 0;
  int64_t steps_ = 0;
};

// A quick proof that a line between two cells of the grid meets nothing, as most do not.
class OpenFloor {
 public:
  explicit OpenFloor(const Grid& walls)
      : bytes_(walls.bytes),
        across_(static_cast<ptrdiff_t>(walls.cell_stride)),
        down_(static_cast<ptrdiff_t>(walls.row_stride)),
        inverted_(walls.inverted) {}

  // The cells of `line_cell`, from step `first` to step `last`. If they are open, `end` is the last of them.
  bool along_line(Cell a, Cell b, int32_t first, int32_t last, Cell& end) const {
    const Cell span{std::abs(b.x - a.x), std::abs(b.y - a.y)};
    const Cell sign{b.x < a.x ? -1 : 1, b.y < a.y ? -1 : 1};
    const bool steep = span.y > span.x;
    const int32_t twice_steps = 2 * std::max({span.x, span.y, 1});
    const int32_t twice_drift = 2 * std::min(span.x, span.y);
    const ptrdiff_t forward = steep ? sign.y * down_ : sign.x * across_;
    const ptrdiff_t sideways = steep ? sign.x * across_ : sign.y * down_;
    int32_t rest = first * twice_drift + twice_steps / 2;
    int32_t aside = first == 0 ? 0 : rest / twice_steps;
    rest -= aside * twice_steps;
    const uint8_t* here = at(a) + first * forward + aside * sideways;
    // A tie at either end is settled by cells that are not looked at here.
    uint32_t blocked = wall(here) | (rest == 0 ? 1 : 0);
    for (int32_t step = first; step < last; ++step) {
      rest += twice_drift;
      const int32_t turns = rest >= twice_steps ? 1 : 0;
      rest -= twice_steps & -turns;
      aside += turns;
      const ptrdiff_t shift = sideways & -static_cast<ptrdiff_t>(turns);
      blocked |= (wall(here + forward) & wall(here + shift)) | wall(here + forward + shift);
      here += forward + shift;
    }
    end = {a.x + sign.x * (steep ? aside : last), a.y + sign.y * (steep ? last : aside)};
    return blocked == 0 && rest != 0;
  }

 private:
  const uint8_t* at(Cell cell) const { return bytes_ + cell.x * across_ + cell.y * down_; }
  uint32_t wall(const uint8_t* byte) const { return (*byte != 0) != inverted_ ? 1 : 0; }

  const uint8_t* bytes_;
  ptrdiff_t across_;
  ptrdiff_t down_;
  bool inverted_;
};

}  // namespace mote::kernel
