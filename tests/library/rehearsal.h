// Plays one effect from start to end, and notes what it did.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/world.h"

namespace mote::test {

using CellSet = std::set<std::pair<int, int>>;

// Both throw the first diagnostic, be it only a warning.
std::shared_ptr<const kernel::Program> compile_library();
std::shared_ptr<const kernel::Program> compile_text(const std::string& source);

struct Cue {
  Vec2 aim = {};  // From the origin, which is in the middle of the bounds, to the target.
  float size = 1;
  std::optional<Color> tint = {};
  uint32_t seed = 0;
  int stop_after_seconds = 1;   // Only an effect that is marked as looping is stopped.
  std::vector<Cell> area = {};  // Counted from the origin.
  bool in_closed_room = false;  // A small room around the origin, with open floor outside it.
};

struct Notes {
  bool drew = false;
  bool ended = false;         // Within `kMostSeconds` of its start, or of the stop.
  bool drew_at_stop = false;  // It was still playing when it was stopped, and drew in the second before.
  uint64_t dropped = 0;       // Particles and emitters.
  CellSet cells;              // Those drawn, counted from the origin, if the cue has an area.
  // Noted in the closed room:
  bool minds_walls = false;  // A particle had `walls` of `:stop`, `:die` or `:bounce`.
  bool left_room = false;
};

class Rehearsal {
 public:
  static constexpr int kMostSeconds = 20;

  explicit Rehearsal(std::shared_ptr<const kernel::Program> program);

  // Those that `mote list` shows.
  std::vector<const kernel::EffectInfo*> listed() const;
  Notes play(const kernel::EffectInfo& effect, const Cue& cue);
  // The hash of what is drawn on each of the first `ticks`.
  std::vector<uint64_t> hashes(const kernel::EffectInfo& effect, const Cue& cue, int ticks);

 private:
  sim::Handle begin(const kernel::EffectInfo& effect, const Cue& cue);
  void end(sim::Handle instance);
  uint64_t dropped() const;

  sim::World world_;
  std::vector<uint8_t> room_walls_;
};

}  // namespace mote::test
