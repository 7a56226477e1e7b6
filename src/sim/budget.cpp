#include "sim/budget.h"

#include <algorithm>
#include <utility>

#include "base/sorting.h"

namespace mote::sim {
namespace {

// More than any tick can spend, and little enough that sums of it do not overflow.
constexpr uint64_t kMostWorkLimit = uint64_t{1} << 60;

}  // namespace

Budget::Budget(uint64_t limit, uint32_t slots, Memory* memory)
    : limit_(std::min(limit, kMostWorkLimit)),
      accounts_(memory),
      meters_(memory),
      opened_(memory),
      planners_(memory),
      metered_(memory),
      suspects_(memory),
      overspenders_(memory) {
  accounts_.reserve(slots);
  meters_.reserve(slots);
  for (Vector<uint32_t>* list : {&opened_, &planners_, &metered_, &suspects_, &overspenders_})
    list->reserve(slots);
}

void Budget::begin_tick(size_t slots, size_t playing) {
  for (const uint32_t slot : opened_) accounts_[slot] = {};
  opened_.clear();
  if (accounts_.size() < slots) {
    accounts_.resize(slots);
    meters_.resize(slots);
  }
  safe_ = limit_ / 2 / std::max<size_t>(playing, 1);
  used_ = counted_ = taken_ = 0;
}

uint64_t Budget::take_used() { return used_ - std::exchange(taken_, used_); }

void Budget::spend(uint32_t slot, uint64_t work) {
  Account& account = open(slot);
  if (account.overspent) return;
  account.spent += work;
  counted_ += work;
  used_ += work;
}

void Budget::settle() {
  if (counted_ + planned_ > limit_) shed_dearest(opened_, [&] { return counted_ + planned_ > limit_; });
  if (used_ + planned_ > ceiling()) shed_dearest(planners_, [&] { return used_ + planned_ > ceiling(); });
  for (const uint32_t slot : planners_) spend(slot, std::exchange(accounts_[slot].planned, 0));
  planners_.clear();
  planned_ = 0;
}

template <class Needed>
void Budget::shed_dearest(std::span<const uint32_t> slots, Needed needed) {
  const auto price = [&](uint32_t slot) { return accounts_[slot].spent + accounts_[slot].planned; };
  suspects_.clear();
  for (const uint32_t slot : slots) {
    if (!accounts_[slot].overspent && price(slot) > safe_) suspects_.push_back(slot);
  }
  sort_few(suspects_.begin(), suspects_.end(),
           [&](uint32_t a, uint32_t b) { return std::pair(price(a), a) > std::pair(price(b), b); });
  for (const uint32_t slot : suspects_) {
    if (needed()) condemn(slot);
  }
}

void Budget::condemn(uint32_t slot) {
  Account& account = accounts_[slot];
  account.overspent = true;
  counted_ -= account.spent;
  planned_ -= std::exchange(account.planned, 0);
  overspenders_.push_back(slot);
}

void Budget::add_lanes(uint32_t slot, uint32_t lanes) {
  Account& account = open(slot);
  if (account.lanes == 0 && lanes != 0) metered_.push_back(slot);
  account.lanes += lanes;
}

void Budget::plan_lanes(uint64_t eighths_a_lane, uint64_t overhead) {
  for (const uint32_t slot : metered_)
    plan(slot, std::exchange(accounts_[slot].lanes, 0) * eighths_a_lane / 8 + overhead / metered_.size());
  metered_.clear();
}

// A quarter of what is left is shared by heads, and the rest by lanes.
std::span<kernel::Meter> Budget::start_meters() {
  const auto less = [](uint64_t a, uint64_t b) { return a - std::min(a, b); };
  const uint64_t left = std::min(less(ceiling(), used_), limit_);
  uint64_t lanes = 0;
  for (const uint32_t slot : metered_) lanes += accounts_[slot].lanes;
  for (const uint32_t slot : metered_) {
    Account& account = accounts_[slot];
    const uint64_t share = left / 4 / metered_.size() + (left - left / 4) / lanes * account.lanes;
    account.allowed = std::min(std::max(share, less(safe_, account.spent)), less(limit_, account.spent));
    meters_[slot].set(account.overspent ? -1 : static_cast<int64_t>(account.allowed));
  }
  return meters_;
}

void Budget::read_meters() {
  for (const uint32_t slot : metered_) {
    Account& account = accounts_[slot];
    const int64_t left = meters_[slot].left();
    account.lanes = 0;
    spend(slot, account.allowed - static_cast<uint64_t>(std::max<int64_t>(left, 0)));
    if (left < 0 && !account.overspent) condemn(slot);
  }
  metered_.clear();
}

}  // namespace mote::sim
