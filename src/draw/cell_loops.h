// The vector loops that prepare particles for cells. Each may read and write up to 16 lanes past `count`.
#pragma once

#include <array>

#include "kernel/isa.h"
#include "sim/batch.h"

namespace mote::draw {

// A grid that a 32-bit offset can address. One that the host has not given has no cells, and one byte.
struct ByteGrid {
  const uint8_t* bytes = nullptr;
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t cell_stride = 0;
  uint32_t row_stride = 0;
  bool inverted = false;
  bool is_set_beyond = false;
};

// The columns that say whether a particle shows, and where.
struct Sightings {
  sim::Column<float> x, y;
  sim::Column<uint32_t> visible;
  sim::Column<Atom> walls, sight;
};

inline constexpr size_t kMostCellLanes = 512;

struct Locations {
  std::array<int32_t, kMostCellLanes> columns, rows;  // Of each lane, within the area.
  std::array<uint16_t, kMostCellLanes> shown;         // The lanes that show, in order.
};

struct CellLoops {
  // Gives how many show within `area`, by the rule of sim::Visibility.
  size_t (*locate)(const Sightings& lanes, size_t count, Rect area, const ByteGrid& walls,
                   const ByteGrid& sight, Locations& found);
  // `weight_of` for each.
  void (*weigh)(sim::Column<Color> colors, sim::Column<float> shares, size_t count, uint32_t* weights);
  // True only if `showable` would change none of them, apart from 0.
  bool (*are_showable)(sim::Column<uint32_t> glyphs, size_t count);
  // Whether all have a glyph, in an opaque colour.
  bool (*are_solid)(sim::Column<uint32_t> glyphs, sim::Column<Color> colors, size_t count);
};

const CellLoops& cell_loops(kernel::Isa isa);

}  // namespace mote::draw
