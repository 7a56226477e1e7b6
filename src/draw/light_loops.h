// The loops of light that gain by an instruction set. Each may touch up to kLightSlack items past a row's
// end.
#pragma once

#include <array>

#include "draw/blend.h"
#include "kernel/isa.h"

namespace mote::draw {

inline constexpr size_t kLightSlack = 16;

// Rows of red, of green and of blue light. One light at full strength gives 1 at its middle, and lights add
// up.
struct LightPlanes {
  float* red = nullptr;
  ptrdiff_t next_plane = 0;
  ptrdiff_t next_row = 0;

  LightPlanes from(ptrdiff_t column, ptrdiff_t row) const {
    return {red + row * next_row + column, next_plane, next_row};
  }
};

// One light, on the cells of `area`.
struct Beam {
  Rect area;
  Vec2 position;
  float radius = 1;
  std::array<float, 3> strength{};
  const uint8_t* shares = nullptr;  // If given, each cell's strength counts so many times.
  ptrdiff_t next_shares = 0;
};

// The rays of an eighth of the circle that cross one cell.
struct Crossing {
  uint64_t rays = 0;
  uint64_t weight = 0;  // The share that each brings, in 65,536ths.
};

// A set of rays for each eighth. Bit 0 of its number is for left, bit 1 for up, and bit 2 for steep.
using Eighths = std::array<uint64_t, 8>;

struct LightLoops {
  // `stopped` has the rays that end at each depth. Adds the shares of a square of `2 * reach + 1` cells a
  // side.
  void (*light_floors)(const Crossing* crossings, const Eighths* stopped, int32_t reach, uint8_t* middle);
  // It has a hot middle, and comes to nothing at its radius with no edge to see.
  void (*spread)(const Beam& beam, LightPlanes sums);
  // A row of light as it shows on a cell's ground and on its glyph, premultiplied. A ground of 0 is unlit.
  void (*glare)(LightPlanes sums, size_t count, Word* on_ground, Word* on_glyph);
  // Screens it over the colours of cells. A glyph that the game hid in its ground stays hidden.
  void (*light_cells)(const Word* on_ground, const Word* on_glyph, size_t count, Word* bg, Word* fg);
};

const LightLoops& light_loops(kernel::Isa isa);

}  // namespace mote::draw
