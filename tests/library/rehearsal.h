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

using Spot = std::pair<int, int>;  // A cell, counted from the origin.
using CellSet = std::set<Spot>;

// Both throw the first diagnostic, be it only a warning.
std::shared_ptr<const kernel::Program> compile_library();
std::shared_ptr<const kernel::Program> compile_text(const std::string& source);

// Compiled once.
const std::shared_ptr<const kernel::Program>& library_program();
// The name of its file in effects/, with no extension.
std::string family_of(const kernel::EffectInfo& effect);

// An effect that takes text is handed a few words around the origin.
struct Cue {
  Vec2 aim = {};  // From the origin, which is in the middle of the bounds, to the target.
  float size = 1;
  std::optional<Color> tint = {};
  uint32_t seed = 0;
  int stop_after_seconds = 1;  // Only an effect that is marked as looping is stopped.
  std::vector<Spot> area = {};
  std::vector<Spot> path = {};
  std::vector<Spot> targets = {};
  std::vector<Spot> walls = {};
  std::optional<CellSet> seen = {};
  int32_t extent = 0;  // Of the bounds, if not the usual.
  bool note_cells = false;
  bool until_impact = false;
  bool in_closed_room = false;  // A small room around the origin, with open floor outside it.
};

struct Notes {
  bool drew = false;
  bool ended = false;         // Within `kMostSeconds` of its start, or of the stop.
  bool drew_at_stop = false;  // It was still playing when it was stopped, and drew in the second before.
  uint64_t dropped = 0;       // Particles and emitters.
  std::vector<Spot> impacts;
  // If the cue asks for cells:
  std::vector<Spot> reached;  // In order.
  CellSet cells;              // Those drawn, decoration included and light not.
  CellSet stained;            // Those drawn by particles below layer 0.
  CellSet covered;            // Those given a glyph by the others.
  CellSet last_cells;         // Those drawn just before a looping effect was stopped.
  bool lit = false;
  // Noted in the closed room:
  bool minds_walls = false;  // A particle had `walls` of `:stop`, `:die` or `:bounce`.
  bool left_room = false;
};

class Rehearsal {
 public:
  static constexpr int kMostSeconds = 20;

  explicit Rehearsal(std::shared_ptr<const kernel::Program> program, const sim::Config& config = {});

  // Those that `mote list` shows.
  std::vector<const kernel::EffectInfo*> listed() const;
  Notes play(const kernel::EffectInfo& effect, const Cue& cue);
  // The hash of what is drawn on each of the first `ticks`.
  std::vector<uint64_t> hashes(const kernel::EffectInfo& effect, const Cue& cue, int ticks);

 private:
  sim::Handle begin(const kernel::EffectInfo& effect, const Cue& cue);
  void lay_out(const Cue& cue, int32_t extent);
  void end(sim::Handle instance);
  uint64_t dropped() const;

  sim::World world_;
  std::vector<uint8_t> walls_;
  std::vector<uint8_t> sight_;
};

}  // namespace mote::test
