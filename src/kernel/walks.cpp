#include "kernel/walks.h"

#include <algorithm>
#include <bit>

namespace mote::kernel {
namespace {

using WalkInputs = std::array<uint32_t, kMostInputs>;

// Gathers one owner's charges, so that threads seldom meet on its meter.
class Tab {
 public:
  explicit Tab(const Context& context) : context_(context) {}
  ~Tab() { pay(); }
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;

  bool has_credit(uint32_t owner) {
    if (context_.meters.empty()) return true;
    if (meter_ == nullptr || owner != owner_) {
      pay();
      owner_ = owner;
      meter_ = &context_.meter_of(owner);
      left_ = meter_->left();
    }
    return owed_ <= left_;
  }
  void add(uint64_t steps) { owed_ += static_cast<int64_t>(steps) * context_.step_work; }

 private:
  void pay() {
    if (meter_ != nullptr && owed_ != 0) meter_->spend(owed_);
    owed_ = 0;
  }

  const Context& context_;
  Meter* meter_ = nullptr;
  uint32_t owner_ = 0;
  int64_t left_ = 0;
  int64_t owed_ = 0;
};

void put_swept(const Swept& swept, const std::array<uint32_t*, 3>& out, size_t lane) {
  out[0][lane] = std::bit_cast<uint32_t>(swept.end.x);
  out[1][lane] = std::bit_cast<uint32_t>(swept.end.y);
  out[2][lane] = swept.flags;
}

}  // namespace

// Each lane pays for its own walk, even one that was worked out for another: how lanes lie must not matter.
void walk_lanes(Walk walk, std::span<const View> in, const std::array<uint32_t*, 3>& out, bool same,
                Block& block) {
  const Context& context = *block.context;
  const View owners = block.slots[0].view;
  const View wanted = in.back();
  const size_t inputs = in.size() - 1;
  Tab tab(context);
  WalkInputs last{};
  Swept swept;
  bool known = false;
  for (size_t lane = 0; lane < block.count; ++lane) {
    const bool present = ((*block.absent)[lane / 64] >> lane % 64 & 1) == 0;
    if (!present || wanted[lane] == 0 || !tab.has_credit(owners[lane])) {
      if (!same) put_swept({}, out, lane);
      continue;
    }
    if (!same || !known) {
      WalkInputs words{};
      for (size_t i = 0; i < inputs; ++i) words[i] = in[i][lane];
      if (!known || words != last) swept = walk(context.terrain, words.data());
      last = words;
      known = true;
    }
    if (same && (swept.steps == 0 || context.meters.empty())) break;
    tab.add(swept.steps);
    if (!same) put_swept(swept, out, lane);
  }
  if (same) put_swept(swept, out, 0);
}

}  // namespace mote::kernel
