#pragma once

#include <memory>
#include <optional>

#include "base/vector.h"
#include "sim/world.h"

namespace mote::sim {

// When it is full the oldest event gives way, so a host that never polls loses nothing that it wants.
class EventQueue {
 public:
  EventQueue(uint32_t capacity, Memory* memory) : ring_(memory), capacity_(capacity) {}

  void reserve() { ring_.reserve(capacity_); }

  void push(const Event& event) {
    if (waiting_ == capacity_) {
      ++dropped_;
      if (!poll()) return;
    }
    const size_t at = (first_ + waiting_++) % capacity_;
    if (at == ring_.size()) ring_.emplace_back();
    ring_[at] = event;
  }

  std::optional<Event> poll() {
    if (waiting_ == 0) return std::nullopt;
    const Event event = ring_[first_];
    first_ = --waiting_ == 0 ? 0 : (first_ + 1) % capacity_;
    return event;
  }

  template <class Unwanted>
  void withdraw(Unwanted unwanted) {
    size_t kept = 0;
    for (size_t i = 0; i < waiting_; ++i) {
      if (!unwanted(waiting(i))) waiting(kept++) = waiting(i);
    }
    waiting_ = kept;
    if (waiting_ == 0) first_ = 0;
  }

  // Copies the waiting events' names out of the programs that raised them, which may then be unloaded.
  void keep_names() {
    size_t bytes = 0;
    for (size_t i = 0; i < waiting_; ++i) bytes += waiting(i).name.size() + 1;
    auto names =
        std::allocate_shared<Vector<char>>(ring_.get_allocator(), bytes, '\0', ring_.get_allocator());
    char* next = names->data();
    for (size_t i = 0; i < waiting_; ++i) {
      std::string_view& name = waiting(i).name;
      name = {next, name.copy(next, name.size())};
      next += name.size() + 1;
    }
    names_ = std::move(names);
  }

  uint64_t dropped() const { return dropped_; }
  void count_dropped() { ++dropped_; }

 private:
  Event& waiting(size_t i) { return ring_[(first_ + i) % capacity_]; }

  Vector<Event> ring_;
  std::shared_ptr<const Vector<char>> names_;
  size_t capacity_;
  size_t first_ = 0;
  size_t waiting_ = 0;
  uint64_t dropped_ = 0;
};

}  // namespace mote::sim
