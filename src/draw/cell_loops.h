// The vector loops that prepare particles for cells. Each may read and write up to 16 lanes past `count`.
#pragma once

#include "kernel/isa.h"
#include "sim/batch.h"

namespace mote::draw {

inline constexpr int32_t kHidden = -1;

struct CellLoops {
  // Each particle's column and row within `area`. The column is kHidden for one outside it or not visible.
  void (*locate)(sim::Column<float> x, sim::Column<float> y, sim::Column<uint32_t> visible, size_t count,
                 Rect area, int32_t* columns, int32_t* rows);
  // Where each is in a grid with these strides, or 0 if it is hidden.
  void (*address)(const int32_t* columns, const int32_t* rows, size_t count, uint32_t cell_stride,
                  uint32_t row_stride, uint32_t* places);
  // `weight_of` for each.
  void (*weigh)(sim::Column<Color> colors, sim::Column<float> shares, size_t count, uint32_t* weights);
  // True only if `showable` would change none of them, apart from 0.
  bool (*are_showable)(sim::Column<uint32_t> glyphs, size_t count);
  // Whether all have a glyph, in an opaque colour.
  bool (*are_solid)(sim::Column<uint32_t> glyphs, sim::Column<Color> colors, size_t count);
};

const CellLoops& cell_loops(kernel::Isa isa);

}  // namespace mote::draw
