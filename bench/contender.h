#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace mote::bench {

// What a contender has in the air, to show that it does the same work as the others.
struct Census {
  double live = 0;
  double x = 0;  // The means.
  double y = 0;
  double ink = 0;  // If it draws: the light of all that it draws, times the size.

  void add(double at_x, double at_y) {
    live += 1;
    x += (at_x - x) / live;
    y += (at_y - y) / live;
  }
};

struct Lap {
  double seconds = 0;
  double items = 0;            // What the time is divided by: mostly particles, summed over the ticks.
  double drawing_seconds = 0;  // Of `seconds`, in a game's frames.

  double nanoseconds() const { return seconds * 1e9 / items; }
};

// One implementation of a workload.
class Contender {
 public:
  virtual ~Contender() = default;
  virtual Lap run(int ticks) = 0;
  virtual Census census() = 0;
};

using Entrant = std::unique_ptr<Contender>;

// The processor time of this thread, which is what Lua's os.clock measures too.
double thread_seconds();
double wall_seconds();
using Clock = double (*)();

// One that runs in this process.
class Native : public Contender {
 public:
  Lap run(int ticks) final {
    const double start = clock_();
    uint64_t items = 0;
    for (int i = 0; i < ticks; ++i) items += tick();
    return {clock_() - start, static_cast<double>(items)};
  }
  void use_wall_clock() { clock_ = wall_seconds; }

 protected:
  // Returns how many items it worked on.
  virtual uint64_t tick() = 0;

 private:
  Clock clock_ = thread_seconds;
};

}  // namespace mote::bench
