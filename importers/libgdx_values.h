#pragma once

#include "importers/libgdx.h"

namespace mote::importers {

// A GdxValue in source, with its low and high picked.
class Picked {
 public:
  // What is random is kept in `block`, under names made from `name`. Without one, read it only once.
  Picked(const GdxValue& value, const Term& low, const Term& high, Block* block, const std::string& name);
  Picked(const GdxValue& value, Block* block, const std::string& name);

  Term at(const Term& t) const;

 private:
  const GdxValue& value_;
  Term low_;
  Term high_;
  std::optional<Term> level_;
};

inline Term pick(const Interval& interval) { return between(interval.least, interval.most); }

// Turns the high value of some of an emitter's settings into parameters of the effect.
struct Tuning {
  Effect& effect;
  std::string prefix;
  bool in_full;  // With many emitters, each gets only its rate and colours.

  Term high_of(const std::string& name, const GdxValue& value) const;
};

// What a particle block needs of its emitter.
struct GdxRun {
  Block picks;              // Made once for each run of the emitter.
  Term done = 0.0;          // The share of the run that has passed, as a particle reads it.
  bool is_crowded = false;  // A particle's death makes room for another.
};

Particle write_gdx_particle(const GdxEmitter& emitter, const Sprite& sprite, const Tuning& tuning,
                            GdxRun& run);

// Its mean over a run of the emitter.
double typical_of(const GdxValue& value);

}  // namespace mote::importers
