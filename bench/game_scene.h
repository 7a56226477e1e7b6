// A game's frames: effects are played at seeded places, simulated and drawn.
#pragma once

#include <memory>
#include <string>

#include "contender.h"
#include "stage.h"

namespace mote::bench {

struct Staging {
  Output output = Output::Cells;
  int instances = 10;     // The most that play at once. One that ends is replaced.
  int frames_apart = 1;   // From one chance to play to the next.
  bool surveyed = false;  // The census covers what is drawn, and not only the count.

  uint32_t particle_room() const { return 16384 + 3000 * static_cast<uint32_t>(instances); }
};

class GameScene final : public Contender {
 public:
  GameScene(std::shared_ptr<ParticleSystem> system, const Staging& staging, Clock clock = thread_seconds);

  // Only the particle system's calls are timed.
  Lap run(int frames) override;
  // The means over the last lap.
  Census census() override { return census_; }

 private:
  void play_some();
  float random(float low, float high);

  std::shared_ptr<ParticleSystem> system_;
  Staging staging_;
  Clock clock_;
  Picture picture_;
  Census census_;
  int frame_ = 0;
  uint32_t rolls_ = 0;
};

}  // namespace mote::bench
