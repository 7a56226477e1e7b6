#include "draw/cell_lanes.h"

#include <algorithm>

#include "draw/figure.h"

namespace mote::draw {
namespace {

constexpr uint32_t kAllVisible = ~0U;
constexpr uint32_t kWholeShare = std::bit_cast<uint32_t>(1.0F);

template <class T>
sim::Column<T> from_lane(sim::Column<T> column, size_t first) {
  return {column.words + first * column.step, column.step};
}

bool moves_anything(const Transform& transform) {
  return transform.origin.x != 0 || transform.origin.y != 0 || transform.x_axis.x != 1 ||
         transform.x_axis.y != 0;
}

// Hides the lanes whose cell is set in the grid, or those whose cell is not.
void hide_where(const Grid grid, bool set, Rect area, CellLanes& lanes) {
  const bool covered =
      grid.covers({area.x, area.y}) && grid.covers({area.x + area.width - 1, area.y + area.height - 1});
  for (size_t i = 0, count = lanes.count; i < count; ++i) {
    if (lanes.columns[i] == kHidden) continue;
    const Cell cell{area.x + lanes.columns[i], area.y + lanes.rows[i]};
    lanes.columns[i] |=
        -static_cast<int32_t>((covered ? grid.is_set_within(cell) : grid.is_set(cell)) == set);
  }
}

}  // namespace

CellLanes::CellLanes(const sim::Batch& batch, size_t first, const Terrain& terrain,
                     const Transform& to_output, Rect area, const CellLoops& loops)
    : count(std::min(kMost, batch.count - first)),
      glyph_colors(from_lane(batch.fg, first)),
      blends(from_lane(batch.blend, first)),
      loops_(loops) {
  if (moves_anything(to_output)) {
    locate_moved(batch, first, terrain, to_output, area);
  } else {
    loops.locate(from_lane(batch.x, first), from_lane(batch.y, first), from_lane(batch.visible, first), count,
                 area, columns.data(), rows.data());
    hide_by_terrain(batch, first, terrain, area);
  }
  if (batch.space == Atom::Cells) {
    prepare_cells(batch, first);
  } else {
    prepare_pixels(batch, first);
  }
}

void CellLanes::locate_moved(const sim::Batch& batch, size_t first, const Terrain& terrain,
                             const Transform& to_output, Rect area) {
  std::array<uint32_t, kMost> xs{};
  std::array<uint32_t, kMost> ys{};
  for (size_t i = 0; i < count; ++i) {
    const Spot spot = to_output.point({batch.x[first + i], batch.y[first + i]}).as<float>();
    xs[i] = std::bit_cast<uint32_t>(spot.x);
    ys[i] = std::bit_cast<uint32_t>(spot.y);
  }
  loops_.locate({xs.data(), 1}, {ys.data(), 1}, {&kAllVisible, 0}, count, area, columns.data(), rows.data());
  hide_undrawn(batch, first, terrain);
}

void CellLanes::hide_undrawn(const sim::Batch& batch, size_t first, const Terrain& terrain) {
  for (size_t i = 0; i < count; ++i) {
    if (!batch.drawn(first + i, terrain)) columns[i] = kHidden;
  }
}

void CellLanes::hide_by_terrain(const sim::Batch& batch, size_t first, const Terrain& terrain, Rect area) {
  const std::optional<sim::Visibility> rule = batch.common_visibility(terrain);
  if (!rule || rule->nowhere()) return hide_undrawn(batch, first, terrain);
  for (const sim::Visibility::Test test : rule->tests())
    hide_where(*test.grid, test.hides_where_set, area, *this);
}

void CellLanes::prepare_cells(const sim::Batch& batch, size_t first) {
  prepare_glyphs(from_lane(batch.glyph, first));
  tint_colors = from_lane(batch.bg, first);
  tints = !tint_colors.constant() || alpha(tint_colors[0]) != 0;
  if (tints) loops_.weigh(tint_colors, from_lane(batch.bg_mix, first), count, weights.data());
}

// A shape tints its cell, and a glyph is written in it.
void CellLanes::prepare_pixels(const sim::Batch& batch, size_t first) {
  tint_colors = glyph_colors;
  tints = true;
  loops_.weigh(tint_colors, {&kWholeShare, 0}, count, weights.data());
  writes = !batch.shape.constant() || batch.shape[0] == Atom::Glyph;
  if (!writes) return;
  for (size_t i = 0; i < count; ++i) {
    const bool is_glyph = batch.shape[first + i] == Atom::Glyph;
    const uint32_t glyph = is_glyph ? batch.glyph[first + i] : 0;
    mended_glyphs_[i] = glyph == 0 ? 0 : showable(glyph);
    if (is_glyph) weights[i] = 0;
  }
  glyphs = {mended_glyphs_.data(), 1};
}

void CellLanes::prepare_glyphs(sim::Column<uint32_t> given) {
  glyphs = given;
  writes = !given.constant() || given[0] != 0;
  if (loops_.are_showable(given, count)) return;
  for (size_t i = 0; i < count; ++i) mended_glyphs_[i] = given[i] == 0 ? 0 : showable(given[i]);
  glyphs.words = mended_glyphs_.data();
}

void CellLanes::fit_to(FontCache& font) {
  if (!writes) return;
  for (size_t i = 0, distinct = glyphs.constant() ? 1 : count; i < distinct; ++i) {
    mended_glyphs_[i] = glyphs.constant() || columns[i] != kHidden ? font.nearest(glyphs[i]).glyph : U' ';
  }
  glyphs.words = mended_glyphs_.data();
}

}  // namespace mote::draw
