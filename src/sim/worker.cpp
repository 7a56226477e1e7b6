#include "sim/worker.h"

#include <algorithm>

namespace mote::sim {

using kernel::kGroupLanes;

namespace {

// One more than is used, so that registers do not all fall in the same cache sets.
constexpr size_t groups_for(uint32_t lanes) { return (lanes + kGroupLanes - 1) / kGroupLanes + 1; }

template <class T>
void grow_to(Vector<T>& items, size_t size) {
  if (items.size() < size) items.resize(size);
}

}  // namespace

void Worker::reserve(const WorkerNeeds& needs) {
  grow_to(slots_, needs.registers);
  grow_to(narrow_, needs.registers);
  for (size_t i = 0; i < slots_.size(); ++i) slots_[i].narrow = narrow_[i].words.data();
  grow_to(wide_, needs.temporaries * groups_for(kernel::kMostLanes));
  log_.reserve(needs.log_words);
}

void Worker::set_owner(uint32_t owner) {
  const kernel::Constant constant{owner};
  simd_->set_constants({&constant, 1}, *block_.context, slots_.data());
}

void Worker::bind(const kernel::Kernel& kernel, const kernel::Context& context, uint32_t lanes,
                  const kernel::LaneFunctions& simd) {
  kernel_ = &kernel;
  simd_ = &simd;
  lanes_ = lanes;
  last_owner_ = 0;
  block_.slots = slots_.data();
  block_.context = &context;
  block_.wanted_next = extra_.data();
  block_.absent = &kNoLanes.bits;
  simd.set_constants(kernel.constants, context, slots_.data() + kernel.columns);
  Group* wide = wide_.data();
  for (size_t i = kernel.columns + kernel.constants.size(); i < kernel.registers;
       ++i, wide += groups_for(lanes)) {
    slots_[i].view = {slots_[i].narrow, 0};
    slots_[i].wide = wide->words.data();
  }
}

void Worker::run_on_page(uint32_t* storage, uint32_t count, uint32_t owner, kernel::Columns upcoming) {
  const bool same_owner = owner != 0 && owner == last_owner_;
  const size_t stored = kernel_->columns - 1;
  const size_t lanes = lanes_;
  kernel::Slot* slots = slots_.data();
  const auto point = [](kernel::Slot& slot, uint32_t* column) {
    slot.view = {column, kGroupLanes};
    slot.wide = column;
  };
  for (size_t i = same_owner ? 1 : 0; i < stored; ++i) point(slots[i], storage + i * lanes);
  point(slots[stored], extra_.data());
  if (owner != 0 && !same_owner) set_owner(owner);
  last_owner_ = owner;
  block_.count = count;
  const kernel::Prologue& prologue = kernel_->prologue;
  if (prologue.length != 0 && (!same_owner || prologue.by_cohort)) simd_->run_prologue(*kernel_, block_);
  if (upcoming.count != 0) return simd_->run_fetching(*kernel_, block_, upcoming);
  simd_->run(kernel_->code.subspan(prologue.length), block_);
}

void Worker::update(uint32_t* storage, Page& header, const LaneSet& absent, kernel::Columns upcoming) {
  block_.absent = &absent.bits;
  run_on_page(storage, header.count, header.owner, upcoming);
  header.ticked = header.count - absent.count;
  if (block_.dying_count != 0) header.dying = {block_.dying, block_.dying_count};
}

void Worker::run_on_records(std::span<const uint32_t> records) {
  if (records.size() == 1) {
    set_owner(records[0]);
  } else {
    std::copy(records.begin(), records.end(), extra_.begin());
    slots_[0].view = {extra_.data(), kGroupLanes};
  }
  block_.count = static_cast<uint32_t>(records.size());
  simd_->run(kernel_->code, block_);
}

void Worker::log_lanes(uint32_t first_place, const LaneSet& idle) {
  LaneBits acting;
  const size_t lanes = simd_->find_true(result(kernel_->any_action), block_.count, acting);
  if (lanes == 0) return;
  const size_t logged = log_.size();
  log_.resize(logged + lanes * kernel_->log_words);
  uint32_t* next = log_.data() + logged;
  const kernel::Slot* slots = slots_.data();
  const std::span<const kernel::Action> actions = kernel_->actions;
  const kernel::Context& context = *block_.context;
  for_each_lane(acting, [&](uint32_t lane) {
    if (idle.has(lane)) return;
    kernel::Meter* meter = context.meters.empty() ? nullptr : &context.meter_of(slots[0].view[lane]);
    if (meter != nullptr && meter->left() < 0) return;
    int64_t work = 0;
    for (uint32_t i = 0; i < actions.size(); ++i) {
      if (slots[actions[i].mask].view[lane] == 0) continue;
      *next++ = i;
      *next++ = first_place + lane;
      *next++ = slots[0].view[lane];
      for (const kernel::Register argument : actions[i].arguments) *next++ = slots[argument].view[lane];
      work += kernel::kActionWork;
    }
    if (meter != nullptr) meter->spend(work);
  });
  log_.resize(static_cast<size_t>(next - log_.data()));
}

}  // namespace mote::sim
