// The workloads written by hand, as a programmer who wants them fast would write them.
#pragma once

#include <vector>

#include "contender.h"
#include "draw/cells.h"
#include "draw/vertices.h"

namespace mote::bench {

// Columns, vectors and one pass that both updates and compacts: the limit.
Entrant highway_fountain(int alive);

// Arrays of structs, left to the compiler.
Entrant plain_fountain(int alive);
Entrant plain_swarm(int alive);
// A tick is one whole explosion, at 30,30, composed into 61x61 cells.
Entrant plain_blast(int radius);

// What there is to draw of some particles.
struct Columns {
  std::vector<float> x, y, size, bg_mix;
  std::vector<uint32_t> glyph;
  std::vector<Color> fg, bg;
};

// With `tinted`, each also mixes its `bg` into its cell.
void draw_cells_by_hand(const Columns& particles, bool tinted, std::span<draw::Tile> tiles, int width);
void draw_discs_by_hand(const Columns& particles, const draw::Mesh& mesh);

}  // namespace mote::bench
