#include "api/entry_log.h"

#include <algorithm>

namespace mote::api {

EntryLog::EntryLog(size_t room, Memory* memory) : memory_(memory) {
  if (room > 0) room_ = {static_cast<uint8_t*>(memory->allocate(room, 1)), room};
}

EntryLog::~EntryLog() {
  if (!room_.empty()) memory_->deallocate(room_.data(), room_.size(), 1);
}

size_t EntryLog::drop_oldest() {
  const size_t gone = end_of(0);
  std::ranges::copy(bytes(gone, size_), room_.begin());
  size_ -= gone;
  --count_;
  for (size_t i = 0; i < count_; ++i) {
    stretches_[i] = stretches_[i + 1];
    stretches_[i].begin -= gone;
    stretches_[i].entries -= gone;
  }
  return gone;
}

EntryLog::Saved EntryLog::save() const {
  const std::span<const uint8_t> used = bytes(0, size_);
  return {{used.begin(), used.end(), memory_}, stretches_, count_};
}

void EntryLog::restore(const Saved& saved) {
  std::ranges::copy(saved.bytes, room_.begin());
  size_ = saved.bytes.size();
  stretches_ = saved.stretches;
  count_ = saved.count;
}

}  // namespace mote::api
