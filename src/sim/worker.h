#pragma once

#include <span>
#include <utility>

#include "base/vector.h"
#include "kernel/lanes.h"
#include "sim/pages.h"

namespace mote::sim {

// What the kernels of the loaded programs need of a worker.
struct WorkerNeeds {
  uint32_t registers = 0;
  uint32_t temporaries = 0;
  size_t log_words = 0;  // For one block.
};

// The registers and the action log of one thread. Kernels change only their own lanes; all else that they do
// is logged, and applied later in lane order, which is why threads and block sizes cannot change a result.
class alignas(64) Worker {
 public:
  explicit Worker(Memory* memory) : slots_(memory), narrow_(memory), wide_(memory), log_(memory) {}

  void reserve(const WorkerNeeds& needs);

  // Readies the registers for blocks of up to `lanes` lanes.
  void bind(const kernel::Kernel& kernel, const kernel::Context& context, uint32_t lanes,
            const kernel::LaneFunctions& simd);

  // The kernel's last column, which no page holds.
  uint32_t* extra_column() { return extra_.data(); }

  // `owner` is that of all lanes, or 0.
  void run_on_page(uint32_t* storage, uint32_t count, uint32_t owner, kernel::Columns upcoming = {});
  // Runs an update, and notes in the header which lanes die of those that are not `absent`. `upcoming` is
  // what the next one will read.
  void update(uint32_t* storage, Page& header, const LaneSet& absent, kernel::Columns upcoming = {});
  void run_on_records(std::span<const uint32_t> records);
  kernel::View result(kernel::Register result) const { return slots_[result].view; }

  // Logs the last run's actions, but not those of the `idle` lanes. A lane's place is `first_place + lane`.
  void log_actions(uint32_t first_place, const LaneSet& idle = kNoLanes) {
    if (!kernel_->actions.empty()) log_lanes(first_place, idle);
  }
  bool log_has_room() const { return log_.capacity() - log_.size() >= size_t{kernel_->log_words} * lanes_; }
  Vector<uint32_t>& log() { return log_; }

  uint64_t take_unmetered_steps() { return std::exchange(block_.unmetered_steps, 0); }

  Pages::Storage spare;  // A page as it was before a run.
  size_t pages_done = 0;

 private:
  struct alignas(64) Group {
    std::array<uint32_t, kernel::kGroupLanes> words;
  };

  void set_owner(uint32_t owner);
  void log_lanes(uint32_t first_place, const LaneSet& idle);

  alignas(64) std::array<uint32_t, kernel::kMostLanes + kernel::kGroupLanes> extra_{};
  Vector<kernel::Slot> slots_;
  Vector<Group> narrow_;
  Vector<Group> wide_;
  Vector<uint32_t> log_;
  const kernel::Kernel* kernel_ = nullptr;
  const kernel::LaneFunctions* simd_ = nullptr;
  kernel::Block block_;
  uint32_t lanes_ = 0;
  uint32_t last_owner_ = 0;  // Whose prologue is in the registers.
};

}  // namespace mote::sim
