// The one rule for which cells a particle shows in.
#pragma once

#include <array>
#include <span>

#include "base/atoms.h"
#include "base/terrain.h"

namespace mote::sim {

// What a particle's `walls` and `sight` come to on this map: tests that a vector path can run one at a time.
class Visibility {
 public:
  struct Test {
    const Grid* grid = nullptr;
    bool hides_where_set = false;  // Or else where it is not, and beyond the grid.
  };

  Visibility(Atom walls, Atom sight, const Terrain& terrain) {
    if (walls != Atom::Ignore && terrain.walls.bytes != nullptr) tests_[count_++] = {&terrain.walls, true};
    if (sight == Atom::Any) return;
    if (terrain.sight.bytes != nullptr) {
      tests_[count_++] = {&terrain.sight, sight == Atom::Unseen};
    } else {
      nowhere_ = sight == Atom::Unseen;
    }
  }

  bool nowhere() const { return nowhere_; }
  bool everywhere() const { return !nowhere_ && count_ == 0; }
  // Unless it is `nowhere`, it shows in a cell that none of these hides.
  std::span<const Test> tests() const { return {tests_.data(), count_}; }

  bool shows_in(Cell cell) const {
    for (const Test test : tests()) {
      if (test.grid->is_set(cell) == test.hides_where_set) return false;
    }
    return !nowhere_;
  }

 private:
  std::array<Test, 2> tests_{};
  size_t count_ = 0;
  bool nowhere_ = false;
};

}  // namespace mote::sim
