// Mote's own entrants. All run from .mote files, through the engine that the C API wraps.
#pragma once

#include <functional>
#include <string>

#include "api/engine.h"
#include "contender.h"
#include "peers/peers.h"

namespace mote::bench {

inline const std::string kSwarm = "bench/effects/swarm.mote";

std::string read_project_file(const std::string& path);

// An engine with one file of the project loaded. It throws if anything is refused or dropped.
class Scene {
 public:
  Scene(kernel::Isa isa, const std::string& path, const api::Options& options);
  // Plays the file's first effect with its `alive` parameter set, in a world with just enough room.
  static std::unique_ptr<Scene> steady(kernel::Isa isa, const std::string& path, int alive,
                                       sim::Tasks tasks = {});

  void play(const sim::Play& play);
  Columns columns() const;
  Census census() const;

  api::Engine engine;
};

// Ticks a scene, without drawing.
std::unique_ptr<Native> ticking(std::shared_ptr<Scene> scene);
// Ticks a fountain and writes it as quads.
Entrant ticking_to_quads(std::shared_ptr<Scene> scene);
// Each effect of bench/effects/crowd.mote, played `copies` times with `amount` times its particles.
Entrant mote_crowd(kernel::Isa isa, int copies, int amount);
Entrant mote_blast(kernel::Isa isa, int radius);
// A file of bench/scripts/, which has `resize` and `census`.
Entrant mote_script(kernel::Isa isa, const std::string& name, int slots);

// Does `work` once a tick. It counts for `items`.
Entrant repeating(std::function<void()> work, uint64_t items = 1);

}  // namespace mote::bench
