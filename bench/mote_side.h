// Mote's own entrants. All run from .mote files, through the engine that the C API wraps.
#pragma once

#include <functional>
#include <string>

#include "api/engine.h"
#include "contender.h"
#include "peers/peers.h"

namespace mote::bench {

std::string read_project_file(const std::string& path);

// An engine with one file of the project loaded. It throws if anything is refused or dropped.
class Scene {
 public:
  Scene(const std::string& path, const api::Options& options);
  // Plays the file's first effect with its `alive` parameter set, in a world with just enough room.
  static std::unique_ptr<Scene> steady(const std::string& path, int alive, sim::Tasks tasks = {});

  void play(const sim::Play& play);
  Columns columns() const;
  Census census() const;

  api::Engine engine;
};

// Ticks a scene, without drawing.
std::unique_ptr<Native> ticking(std::shared_ptr<Scene> scene);
// Each effect of bench/effects/crowd.mote, played `copies` times with `amount` times its particles.
Entrant mote_crowd(int copies, int amount);
Entrant mote_blast(int radius);
Entrant mote_pool(int slots);

// Does `work` once a tick. It counts for `items`.
Entrant repeating(std::function<void()> work, uint64_t items = 1);

}  // namespace mote::bench
