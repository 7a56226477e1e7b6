#include "sim/records.h"

#include <algorithm>
#include <new>

namespace mote::sim {

Records::Records(uint32_t capacity, Memory* memory)
    : words_(memory), visited_after_(1, 0, memory), capacity_(capacity) {
  reserve(kernel::kFirstVariable);
}

void Records::reserve(uint32_t record_words) {
  // An odd multiple of 8, so that the same word of many records does not crowd into a few cache sets.
  const uint32_t width = std::max(width_, (record_words + 7) / 8 * 8 | 8);
  const uint64_t wanted = (uint64_t{capacity_} + 1) * width;
  // Kernels gather with 32-bit offsets.
  if (wanted > INT32_MAX) throw std::bad_alloc();
  visited_after_.reserve(size_t{capacity_} + 1);
  if (words_.capacity() >= wanted && width == width_) return;
  Vector<uint32_t> wider(words_.get_allocator());
  wider.reserve(static_cast<size_t>(wanted));
  wider.resize(size_t{ever_used_} * width);
  for (size_t record = 0; record < ever_used_; ++record) {
    std::copy_n(words_.data() + record * width_, width_, wider.data() + record * width);
  }
  words_ = std::move(wider);
  width_ = width;
}

uint32_t Records::take(uint32_t words) {
  if (in_use_ == capacity_) return 0;
  ++in_use_;
  if (first_free_ == 0) {
    words_.resize(words_.size() + width_);
    visited_after_.push_back(0);
    return ever_used_++;
  }
  const uint32_t record = first_free_;
  first_free_ = word(record, kernel::kNext);
  std::fill_n(&(*this)[record][0], words, 0);
  return record;
}

void Records::give_back(uint32_t record) {
  (*this)[record][kernel::kNext] = first_free_;
  first_free_ = record;
  --in_use_;
}

void Records::append(RecordList& list, uint32_t record) {
  (*this)[record][kernel::kNext] = 0;
  (list.last == 0 ? list.first : (*this)[list.last][kernel::kNext]) = record;
  list.last = record;
}

}  // namespace mote::sim
