#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game_library.h"
#include "game_scene.h"

namespace mote::bench {

struct Repertoire {
  bool first_effects = false;  // The first release's library, from its frozen copy.
  std::string only;            // With none, it cycles through all the one-shot effects of its space.
};

// Mote as a game has it, through mote.h. It throws if anything is refused or dropped.
class GameWorld final : public ParticleSystem {
 public:
  // Of `options`, the seed and the capacities are set here.
  GameWorld(const GameLibrary& library, const Staging& staging, const Repertoire& repertoire,
            mote_options options);

  void play(mote_vec2 origin, mote_vec2 target) override;
  void advance(double seconds) override;
  void draw(Picture& picture) override;
  int instances() const override { return instances_; }
  uint32_t particles() const override;
  uint64_t hash() const;

 private:
  void expect(mote_result result) const { mote_.expect(world_.get(), result); }
  void load(const Repertoire& repertoire);
  void set_map();

  GameLibrary mote_;
  Output output_;
  std::unique_ptr<mote_world, decltype(&mote_destroy)> world_;
  std::vector<std::string> effects_;
  size_t plays_ = 0;
  int instances_ = 0;
};

}  // namespace mote::bench
