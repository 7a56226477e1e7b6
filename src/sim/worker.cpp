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
  grow_to(wide_, needs.temporaries * groups_for(kernel::kMostLanes));
  log_.reserve(needs.log_words);
}

void Worker::fill_narrow(size_t slot, uint32_t word) {
  narrow_[slot].words.fill(word);
  slots_[slot].view = {slots_[slot].narrow, 0};
}

void Worker::bind(const kernel::Kernel& kernel, const kernel::Context& context, uint32_t lanes,
                  const kernel::LaneFunctions& simd) {
  kernel_ = &kernel;
  simd_ = &simd;
  lanes_ = lanes;
  block_.slots = slots_.data();
 block_.context = &context;
 block_.upcoming = block_.upcoming_end = extra_.data();
  const size_t first_temporary = kernel.columns + kernel.constants.size();
  for (size_t i = 0; i < kernel.registers; ++i) {
    uint32_t* narrow = narrow_[i].words.data();
    uint32_t* wide =
        i < first_temporary ? nullptr : wide_[(i - first_temporary) * groups_for(lanes)].words.data();
    slots_[i] = {{narrow, 0}, wide, narrow};
  }
  for (size_t i = 0; i < kernel.constants.size(); ++i) {
    const kernel::Constant constant = kernel.constants[i];
    fill_narrow(kernel.columns + i, constant.is_uniform ? context.uniforms[constant.value] : constant.value);
  }
}

void Worker::run_on_page(uint32_t* storage, uint32_t count, uint32_t owner, std::span<const uint32_t> upcoming) {
  const size_t stored = kernel_->columns - 1;
  for (size_t i = 0; i <= stored; ++i) {
    slots_[i].wide = i < stored ? storage + i * lanes_ : extra_.data();
    slots_[i].view = {slots_[i].wide, kGroupLanes};
  }
  if (owner != 0) fill_narrow(0, owner);
  block_.count = count;
  block_.upcoming = upcoming.empty() ? storage : upcoming.data();
  block_.upcoming_end = block_.upcoming + upcoming.size();
  simd_->run(*kernel_, block_);
}

void Worker::run_on_records(std::span<const uint32_t> records) {
  if (records.size() == 1) {
    fill_narrow(0, records[0]);
  } else {
    std::copy(records.begin(), records.end(), extra_.begin());
    slots_[0].view = {extra_.data(), kGroupLanes};
  }
  block_.count = static_cast<uint32_t>(records.size());
  simd_->run(*kernel_, block_);
}

void Worker::log_actions(uint32_t first_place, const LaneSet& idle) {
  LaneBits acting;
  if (kernel_->actions.empty() || simd_->find_true(result(kernel_->any_action), block_.count, acting) == 0)
    return;
  for_each_lane(acting, [&](uint32_t lane) {
    if (idle.has(lane)) return;
    for (uint32_t i = 0; i < kernel_->actions.size(); ++i) {
      const kernel::Action& action = kernel_->actions[i];
      if (result(action.mask)[lane] == 0) continue;
      log_.push_back(i);
      log_.push_back(first_place + lane);
      log_.push_back(result(0)[lane]);
      for (const kernel::Register argument : action.arguments) log_.push_back(result(argument)[lane]);
    }
  });
}

}  // namespace mote::sim
