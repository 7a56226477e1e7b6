#pragma once

#include <optional>

#include "base/vector.h"
#include "sim/world.h"

namespace mote::api {

// Which of a replay's instances a recorded handle means. They are the same until the replay is adrift: an
// instance that ends at another tick frees its slot at another, and later plays then get other handles.
class InstanceMap {
 public:
  explicit InstanceMap(Memory* memory) : recorded_(memory), unnamed_(memory) {}

  // Until this is called, every handle means itself.
  void follow(uint32_t slots);

  // The host's own plays. Format 1 does not say which slot one had.
  void add(sim::Handle instance, std::optional<uint32_t> recorded_slot);
  // `to_end` is for a call that ends it, which is most likely meant for one that loops.
  sim::Handle find(sim::Handle recorded, const sim::World& world, bool adrift, bool to_end);

 private:
  struct Pair {
    sim::Handle recorded = sim::Handle::None;
    sim::Handle ours = sim::Handle::None;
    bool waiting = false;  // For the first call that names it.
  };
  struct Unnamed {
    sim::Handle ours = sim::Handle::None;
    uint64_t play = 0;
  };

  sim::Handle guess(sim::Handle recorded, const sim::World& world, bool to_end) const;

  Vector<Pair> recorded_;    // By the recorded slot.
  Vector<Unnamed> unnamed_;  // By our slot: the plays of format 1 that no call has named yet.
  uint64_t plays_ = 0;
};

}  // namespace mote::api
