// Bounds the work of one drawing call. A unit is about a nanosecond, and is counted, never timed.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "draw/scene.h"

namespace mote::draw {

// What things cost.
inline constexpr uint64_t kFillWork = 5;     // A pixel or a cell of a shape.
inline constexpr uint64_t kLaneWork = 3;     // A particle, before any of it is filled.
inline constexpr uint64_t kQuadWork = 5;     // And its vertices.
inline constexpr uint64_t kStampWork = 25;   // Those of one that is not drawn in vector lanes.
inline constexpr uint64_t kLetterWork = 20;  // A character of a script's text, likewise.
inline constexpr uint64_t kFigureWork = 50;  // A shape that is scanned or cut to the screen, likewise.

// Who draws: an instance, or the script.
using Spender = sim::Handle;
inline constexpr Spender kScript{};

// At four fifths of the limit, whoever has spent most is barred, so that the others are still drawn. That is
// repeated each time half of what is left is gone. A shape that is begun is finished.
class Budget {
 public:
  explicit Budget(uint64_t limit) : limit_(limit), next_bar_(limit - limit / 5) {}

  // Whose shapes come next.
  void turn_to(Spender spender);
  bool admits() const { return spent_ < limit_ && !tallies_[current_].barred; }
  // Whether someone may not be admitted.
  bool strained() const { return bars_ != 0; }
  // What is left is for particles, and no longer for light.
  bool is_nearly_spent() const { return spent_ > limit_ - limit_ / 10; }

  void charge(uint64_t work) {
    spent_ += work;
    tallies_[current_].spent += work;
    if (spent_ >= next_bar_) bar_heaviest();
  }
  void leave_out(uint64_t shapes) { left_out_ += shapes; }

  // Draws a shape if it is admitted. `draw` gives the work that it did.
  template <class Draw>
  void spend(Draw draw) {
    if (admits()) {
      charge(draw());
    } else {
      ++left_out_;
    }
  }

  Effort effort() const { return {spent_, left_out_, left_out_ != 0 ? first_barred_ : kScript}; }

 private:
  static constexpr size_t kMostBars = 4;

  struct Tally {
    Spender spender = kScript;
    uint64_t spent = 0;
    bool barred = false;
  };

  void bar_heaviest();

  uint64_t limit_;
  uint64_t next_bar_;
  uint64_t spent_ = 0;
  uint64_t left_out_ = 0;
  // A newcomer takes over the smallest tally, so whoever spends a large share is always among these.
  std::array<Tally, 12> tallies_;
  size_t current_ = 0;
  size_t bars_ = 0;
  Spender first_barred_ = kScript;
};

}  // namespace mote::draw
