#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/atoms.h"
#include "base/color.h"
#include "base/geometry.h"
#include "base/terrain.h"

namespace mote::sim {

// One field of a batch's particles. A field that is the same for the whole type is not stored: its step is 0
// and `words` points at the one value. A stored one may be read up to 16 words past the batch's end.
template <class T>
struct Column {
  const uint32_t* words = nullptr;
  uint32_t step = 0;

  T operator[](size_t lane) const { return std::bit_cast<T>(words[lane * step]); }
  bool constant() const { return step == 0; }
};

// A run of particles of one type, in birth order, as they are to be drawn. Any float may be NaN or huge,
// and a lane whose x is NaN may hold no particle at all.
struct Batch {
  uint32_t count = 0;
  Atom space = Atom::Cells;
  // How far time has gone toward the next tick, from 0 to 1: a smooth frame shows each particle that far
  // along from `previous`. Always 1 in a world that does not interpolate.
  float between = 1;
  Column<uint32_t> identity;
  Column<float> x, y;
  Column<float> previous_x,
      previous_y;          // Before this tick. The same as x, y unless interpolating or a streak.
  Column<uint32_t> glyph;  // A code point, or 0 for none.
  Column<Color> fg, bg;
  Column<float> bg_mix, size, rotation;
  Column<int32_t> sprite;
  Column<Atom> shape, blend, walls, sight;
  Column<uint32_t> visible;  // 0 or all ones.

  Vec2 position(size_t lane) const { return {x[lane], y[lane]}; }

  // The one rule for whether a particle shows.
  bool drawn(size_t lane, const Terrain& terrain) const {
    if (visible[lane] == 0 || !is_finite(position(lane))) return false;
    const Cell cell = cell_of(position(lane));
    if (walls[lane] != Atom::Ignore && terrain.wall(cell)) return false;
    return sight[lane] == Atom::Any || terrain.seen(cell) == (sight[lane] != Atom::Unseen);
  }
};

class BatchVisitor {
 public:
  virtual void visit(const Batch& batch) = 0;

 protected:
  ~BatchVisitor() = default;
};

}  // namespace mote::sim
