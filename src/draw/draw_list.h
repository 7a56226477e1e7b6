#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/arena.h"
#include "base/draw_call.h"

namespace mote::draw {

// What a script drew in one frame. It allocates only when it is made.
class DrawList {
 public:
  static constexpr size_t kUsualCalls = 16384;
  static constexpr size_t kUsualTextBytes = 65536;

  explicit DrawList(size_t most_calls = kUsualCalls, size_t most_text_bytes = kUsualTextBytes,
                    Memory* memory = std::pmr::new_delete_resource());
  DrawList(const DrawList&) = delete;
  DrawList& operator=(const DrawList&) = delete;

  // Keeps the call and a copy of its text, or drops it if either does not fit.
  void add(const DrawCall& call);
  void clear();

  std::span<const DrawCall> calls() const { return calls_; }
  // Since the list was made.
  uint64_t dropped() const { return dropped_; }

 private:
  std::pmr::vector<DrawCall> calls_;
  std::pmr::vector<char> text_;
  size_t most_calls_;
  size_t most_text_bytes_;
  uint64_t dropped_ = 0;
};

}  // namespace mote::draw
