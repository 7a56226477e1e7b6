#include "api/instance_map.h"

#include <algorithm>
#include <tuple>

#include "api/record_format.h"

namespace mote::api {

void InstanceMap::follow(uint32_t slots) {
  recorded_.resize(slots);
  unnamed_.resize(slots);
}

void InstanceMap::add(sim::Handle instance, std::optional<uint32_t> recorded_slot) {
  if (recorded_slot) {
    if (*recorded_slot < recorded_.size()) recorded_[*recorded_slot] = {.ours = instance, .waiting = true};
  } else if (instance != sim::Handle::None && slot_of(instance) < unnamed_.size()) {
    unnamed_[slot_of(instance)] = {instance, ++plays_};
  }
}

sim::Handle InstanceMap::find(sim::Handle recorded, const sim::World& world, bool adrift, bool to_end) {
  if (slot_of(recorded) >= recorded_.size()) return recorded;
  Pair& pair = recorded_[slot_of(recorded)];
  if (pair.recorded == recorded) return pair.ours;
  const sim::Handle ours = !adrift ? recorded : pair.waiting ? pair.ours : guess(recorded, world, to_end);
  pair = {recorded, ours};
  if (unnamed_[slot_of(ours)].ours == ours) unnamed_[slot_of(ours)] = {};
  return ours;
}

// The same handle if that is free to mean it, or else the latest play that has no name yet.
sim::Handle InstanceMap::guess(sim::Handle recorded, const sim::World& world, bool to_end) const {
  const bool taken = std::ranges::any_of(recorded_, [&](const Pair& pair) { return pair.ours == recorded; });
  if (!taken && world.playing(recorded)) return recorded;
  const auto claim = [&](const Unnamed& unnamed) {
    const kernel::EffectInfo* effect = world.effect_of(unnamed.ours);
    return std::tuple(effect != nullptr, effect != nullptr && to_end && effect->looping, unnamed.play);
  };
  return std::ranges::max_element(unnamed_, {}, claim)->ours;
}

}  // namespace mote::api
