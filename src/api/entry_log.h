#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/arena.h"
#include "sim/world.h"

namespace mote::api {

// The bytes of a recording, in room that is taken at once. They fall into stretches, each of which starts
// with a state that a replay can begin at, so the oldest can give way.
class EntryLog {
 public:
  static constexpr size_t kMostStretches = 8;

  struct Stretch {
    size_t begin = 0;
    size_t entries = 0;  // Where its state ends. One that starts with the world itself has none.
    sim::Flicks time = 0;
    uint64_t ticks = 0;  // Recorded before it.
    uint64_t serial = 0;
  };

  struct Saved {
    std::pmr::vector<uint8_t> bytes;
    std::array<Stretch, kMostStretches> stretches;
    size_t count;
  };

  EntryLog(size_t room, Memory* memory);
  ~EntryLog();
  EntryLog(const EntryLog&) = delete;
  EntryLog& operator=(const EntryLog&) = delete;

  size_t room() const { return room_.size(); }
  size_t size() const { return size_; }
  std::span<const uint8_t> bytes(size_t begin, size_t end) const { return room_.subspan(begin, end - begin); }
  // Write there, and then `resize`.
  std::span<uint8_t> spare() const { return room_.subspan(size_); }
  void resize(size_t size) { size_ = size; }

  std::span<const Stretch> stretches() const { return std::span(stretches_).first(count_); }
  size_t end_of(size_t stretch) const { return stretch + 1 < count_ ? stretches_[stretch + 1].begin : size_; }
  void add_stretch(const Stretch& stretch) { stretches_[count_++] = stretch; }
  // Returns by how many bytes the rest has moved.
  size_t drop_oldest();
  void clear() { size_ = count_ = 0; }

  Saved save() const;
  void restore(const Saved& saved);

 private:
  Memory* memory_;
  std::span<uint8_t> room_;
  size_t size_ = 0;
  std::array<Stretch, kMostStretches> stretches_{};
  size_t count_ = 0;
};

}  // namespace mote::api
