// Works out, for a block of particles at once, what drawing them to cells needs. Each loop does one thing to
// every lane, so that the compiler can vectorise it, and only the stores into cells are left to go one by
// one.
#pragma once

#include <array>

#include "draw/transform.h"
#include "sim/batch.h"

namespace mote::draw {

bool moves_anything(const Transform& transform);
// True only if `showable` would change none of them, apart from 0.
bool are_showable(sim::Column<uint32_t> glyphs, size_t count);
bool covers_all(const Grid& grid, Rect area);

// For a cell that the grid is known to cover.
inline bool is_set_within(const Grid& grid, Cell cell) {
  return grid.bytes[static_cast<size_t>(cell.y) * grid.row_stride +
                    static_cast<size_t>(cell.x) * grid.cell_stride] != 0;
}

class CellLanes {
 public:
  static constexpr size_t kMost = 256;
  static constexpr int32_t kHidden = -1;

  // Lanes `first` on of the batch, as many as fit.
  CellLanes(const sim::Batch& batch, size_t first, const Terrain& terrain, const Transform& to_output,
            Rect area);

  size_t count;
  bool tints = false;   // Whether `weights` and `tint_colors` are filled.
  bool writes = false;  // Whether `glyphs` is.
  // Within the area. The column is kHidden for a particle that does not show.
  std::array<int32_t, kMost> columns;
  std::array<int32_t, kMost> rows;
  std::array<uint32_t, kMost> weights;
  sim::Column<Color> tint_colors;
  sim::Column<uint32_t> glyphs;  // Showable, or 0.
  sim::Column<Color> glyph_colors;
  sim::Column<Atom> blends;

 private:
  void locate(sim::Column<float> x, sim::Column<float> y, Rect area);
  void locate_moved(const sim::Batch& batch, size_t first, const Terrain& terrain, const Transform& to_output,
                    Rect area);
  void hide_by_terrain(const sim::Batch& batch, size_t first, const Terrain& terrain, Rect area);
  void prepare_cells(const sim::Batch& batch, size_t first);
  void prepare_pixels(const sim::Batch& batch, size_t first);
  void prepare_glyphs(sim::Column<uint32_t> given);

  std::array<uint32_t, kMost> mended_glyphs_;
};

}  // namespace mote::draw
