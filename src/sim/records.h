#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "base/vector.h"
#include "kernel/prefetch.h"
#include "kernel/record.h"

namespace mote::sim {

using kernel::Record;

enum class Phase : uint32_t {
  New,       // Its setup runs at its next turn.
  Deferred,  // Made by a trigger earlier in this tick, so it sits out one turn.
  Blocked,   // Waits for the instance before it in a `then`.
  Waiting,   // For its delay.
  Running,
  Done,     // Its descendants still need it.
  Retired,  // Its last dead are still drawn.
};

inline Phase phase_of(Record record) { return static_cast<Phase>(record[kernel::kPhase]); }
inline void set_phase(Record record, Phase phase) { record[kernel::kPhase] = static_cast<uint32_t>(phase); }

// Records in the order that they were made, linked through kNext.
struct RecordList {
  uint32_t first = 0;
  uint32_t last = 0;
};

// The records of all instances and emitters, all as wide as the widest type that has been loaded.
class Records {
 public:
  Records(uint32_t capacity, Memory* memory);

  void reserve(uint32_t record_words);

  Record operator[](uint32_t record) { return Record(words_.data() + size_t{record} * width_); }
  uint32_t word(uint32_t record, uint32_t word) const { return words_[size_t{record} * width_ + word]; }

  // A record whose first `words` words are zero, or 0 if there is no room.
  uint32_t take(uint32_t words);
  void give_back(uint32_t record);
  void append(RecordList& list, uint32_t record);

  // Calls `keep` on each record of the list, in order, and unlinks those for which it returns false.
  template <class Keep>
  void filter(RecordList& list, Keep keep) {
    uint32_t last = 0;
    for (uint32_t record = list.first, next = 0; record != 0; record = next) {
      next = word(record, kernel::kNext);
      if (keep(record)) {
        last = record;
      } else {
        (last == 0 ? list.first : (*this)[last][kernel::kNext]) = next;
      }
    }
    list.last = last;
  }

  // Lists are walked in much the same order every step, so each record remembers which came a little after
  // it, and that one is fetched ahead of time.
  void note_visit(uint32_t record) {
    const uint32_t* later = words_.data() + size_t{visited_after_[record]} * width_;
    for (uint32_t word = 0; word < kernel::kFirstVariable; word += 16) kernel::prefetch(later + word);
    visited_after_[std::exchange(recent_[visits_++ % recent_.size()], record)] = record;
  }

  const uint32_t* data() const { return words_.data(); }
  uint32_t width() const { return width_; }
  uint32_t ever_used() const { return ever_used_; }
  uint32_t in_use() const { return in_use_; }
  uint32_t capacity() const { return capacity_; }

 private:
  Vector<uint32_t> words_;
  Vector<uint32_t> visited_after_;
  std::array<uint32_t, 8> recent_{};
  uint32_t visits_ = 0;
  uint32_t capacity_;
  uint32_t width_ = 0;
  uint32_t ever_used_ = 1;
  uint32_t in_use_ = 0;
  uint32_t first_free_ = 0;
};

// Whether an instance's origin is the one that the host moves.
inline bool goes_with_root(const Records& records, uint32_t instance) {
  for (; records.word(instance, kernel::kParent) != 0; instance = records.word(instance, kernel::kParent)) {
    if (records.word(instance, kernel::kFollowsOrigin) == 0) return false;
  }
  return true;
}

}  // namespace mote::sim
