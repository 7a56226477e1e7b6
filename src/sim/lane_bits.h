#pragma once

#include <bit>
#include <cstdint>

#include "kernel/lanes.h"

namespace mote::sim {

using kernel::LaneBits;

inline bool has_lane(const LaneBits& bits, uint32_t lane) { return (bits[lane / 64] >> lane % 64 & 1) != 0; }
inline void add_lane(LaneBits& bits, uint32_t lane) { bits[lane / 64] |= uint64_t{1} << lane % 64; }

template <class Visit>
void for_each_lane(const LaneBits& bits, Visit visit) {
  for (uint32_t word = 0; word < bits.size(); ++word) {
    for (uint64_t rest = bits[word]; rest != 0; rest &= rest - 1) {
      visit(word * 64 + static_cast<uint32_t>(std::countr_zero(rest)));
    }
  }
}

// Some of a page's lanes.
struct LaneSet {
  LaneBits bits{};
  uint32_t count = 0;

  bool has(uint32_t lane) const { return has_lane(bits, lane); }
  void add(uint32_t lane) {
    count += has(lane) ? 0 : 1;
    add_lane(bits, lane);
  }
  // None of them may be in it yet.
  void add(const LaneSet& more) {
    for (size_t i = 0; i < bits.size(); ++i) bits[i] |= more.bits[i];
    count += more.count;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    if (count != 0) for_each_lane(bits, visit);
  }
  LaneSet without(const LaneSet& other) const {
    LaneSet rest = *this;
    for (size_t i = 0; i < bits.size(); ++i) {
      for (uint64_t both = bits[i] & other.bits[i]; both != 0; both &= both - 1) --rest.count;
      rest.bits[i] &= ~other.bits[i];
    }
    return rest;
  }
};

inline constexpr LaneSet kNoLanes;

}  // namespace mote::sim
