// Works out, for a block of particles at once, what drawing them to cells needs, so that only the stores
// into cells are left to go one by one.
#pragma once

#include <array>

#include "draw/cell_loops.h"
#include "draw/font.h"
#include "draw/transform.h"

namespace mote::draw {

class CellLanes {
 public:
  static constexpr size_t kMost = kMostCellLanes;

  // Lanes `first` on of the batch, as many as fit.
  CellLanes(const sim::Batch& batch, size_t first, const Terrain& terrain, const Transform& to_output,
            Rect area, const CellLoops& loops);

  // Puts stand-ins for the glyphs that the font lacks.
  void fit_to(FontCache& font);

  size_t count;
  bool tints = false;               // Whether `weights` and `tint_colors` are filled.
  bool writes = false;              // Whether `glyphs` is.
  std::span<const uint16_t> shown;  // Those of `found` that count.
  Locations found;
  std::array<uint32_t, kMost> weights;
  sim::Column<Color> tint_colors;
  sim::Column<uint32_t> glyphs;  // Showable, or 0.
  sim::Column<Color> glyph_colors;
  sim::Column<Atom> blends;

 private:
  size_t locate(const sim::Batch& batch, size_t first, const Terrain& terrain, const Transform& to_output,
                Rect area);
  void prepare_cells(const sim::Batch& batch, size_t first);
  void prepare_pixels(const sim::Batch& batch, size_t first);
  void prepare_glyphs(sim::Column<uint32_t> given);

  const CellLoops& loops_;
  std::array<uint32_t, kMost> mended_glyphs_;
};

}  // namespace mote::draw
