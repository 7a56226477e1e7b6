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

// The grid's byte for the corner of the area, if it covers all of that and 32 bits can say where.
const uint8_t* corner_byte(const Grid& grid, Rect area) {
  if (!grid.covers({area.x, area.y}) || !grid.covers({area.x + area.width - 1, area.y + area.height - 1}))
    return nullptr;
  if (uint64_t{grid.cell_stride} * static_cast<uint64_t>(area.width) +
          uint64_t{grid.row_stride} * static_cast<uint64_t>(area.height) >
      UINT32_MAX)
    return nullptr;
  return grid.bytes + static_cast<size_t>(area.y) * grid.row_stride +
         static_cast<size_t>(area.x) * grid.cell_stride;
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
    keep_by_terrain(batch, first, terrain, area);
  }
  if (shown.empty()) return;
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
  keep_drawn(batch, first, terrain);
}

// With no branch, since which lanes show cannot be guessed.
template <class Shows>
void CellLanes::keep_where(Shows shows) {
  size_t kept = 0;
  for (size_t i = 0, end = count; i < end; ++i) {
    shown_[kept] = static_cast<uint16_t>(i);
    kept += (~static_cast<uint32_t>(columns[i]) >> 31) & static_cast<uint32_t>(shows(i));
  }
  shown = std::span(shown_).first(kept);
}

void CellLanes::keep_drawn(const sim::Batch& batch, size_t first, const Terrain& terrain) {
  keep_where([&](size_t i) { return batch.drawn(first + i, terrain); });
}

void CellLanes::keep_by_terrain(const sim::Batch& batch, size_t first, const Terrain& terrain, Rect area) {
  const std::optional<sim::Visibility> rule = batch.common_visibility(terrain);
  if (!rule) return keep_drawn(batch, first, terrain);
  if (rule->nowhere() || area.width <= 0 || area.height <= 0) return;
  if (rule->everywhere()) return keep_where([](size_t) { return true; });
  // With one test, it is made twice.
  const std::array tests{rule->tests().front(), rule->tests().back()};
  const uint8_t* one = corner_byte(*tests[0].grid, area);
  const uint8_t* other = corner_byte(*tests[1].grid, area);
  if (one == nullptr || other == nullptr) return keep_drawn(batch, first, terrain);
  std::array<std::array<uint32_t, kMost>, 2> places;
  std::array<bool, 2> hides_zeros{};
  for (size_t i = 0; i < tests.size(); ++i) {
    const Grid& grid = *tests[i].grid;
    loops_.address(columns.data(), rows.data(), count, static_cast<uint32_t>(grid.cell_stride),
                   static_cast<uint32_t>(grid.row_stride), places[i].data());
    hides_zeros[i] = tests[i].hides_where_set == grid.inverted;
  }
  keep_where([&](size_t i) {
    return static_cast<uint32_t>((one[places[0][i]] == 0) != hides_zeros[0]) &
           static_cast<uint32_t>((other[places[1][i]] == 0) != hides_zeros[1]);
  });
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
  if (glyphs.constant()) {
    mended_glyphs_[0] = font.nearest(glyphs[0]).glyph;
  } else {
    // Those that do not show still need one, or the block would not count as solid.
    if (glyphs.words != mended_glyphs_.data()) std::fill_n(mended_glyphs_.begin(), count, U' ');
    for (const size_t i : shown) mended_glyphs_[i] = font.nearest(glyphs[i]).glyph;
  }
  glyphs.words = mended_glyphs_.data();
}

}  // namespace mote::draw
