#include "draw/cell_lanes.h"

#include <algorithm>

#include "draw/blend.h"
#include "draw/figure.h"

namespace mote::draw {
namespace {

template <class T>
sim::Column<T> from_lane(sim::Column<T> column, size_t first) {
  return {column.words + first * column.step, column.step};
}

template <class T, class Result, class Convert>
void convert_lanes(sim::Column<T> column, size_t count, Result* results, Convert convert) {
  if (column.constant()) {
    std::fill_n(results, count, convert(column[0]));
  } else {
    for (size_t i = 0; i < count; ++i) results[i] = convert(std::bit_cast<T>(column.words[i]));
  }
}

// The cell that `place` is in, counted from `start`, or kHidden if it is not among the next `size`.
// Masks stand for branches, and for std::floor, which has no vector form before SSE4.
int32_t cell_within(float place, int32_t start, int32_t size) {
  constexpr int32_t kPastInts = std::bit_cast<int32_t>(0x1p31F);
  const auto bits = std::bit_cast<int32_t>(place + 0.5F);
  const int32_t sound = -static_cast<int32_t>((bits & INT32_MAX) < kPastInts);
  const auto shifted = std::bit_cast<float>(bits & sound);
  const auto truncated = static_cast<int32_t>(shifted);
  const int32_t floored = truncated - static_cast<int32_t>(shifted < static_cast<float>(truncated));
  const uint32_t cell = static_cast<uint32_t>(floored) - static_cast<uint32_t>(start);
  return static_cast<int32_t>(cell) | ~sound | -static_cast<int32_t>(cell >= static_cast<uint32_t>(size));
}

// Never 0 for a glyph that `showable` would change.
uint32_t doubt_about(uint32_t glyph) {
  const auto among = [&](uint32_t first, uint32_t last) {
    return 0U - static_cast<uint32_t>(glyph - first <= last - first);
  };
  return among(1, 0x1f) | among(0x7f, 0x9f) | among(0x2028, 0x206f) | among(0xd800, UINT32_MAX);
}

// Hides the lanes whose cell is set in the grid, or those whose cell is not.
void hide_where(const Grid grid, bool set, Rect area, CellLanes& lanes) {
  const size_t count = lanes.count;
  const bool covered = covers_all(grid, area);
  for (size_t i = 0; i < count; ++i) {
    if (lanes.columns[i] == CellLanes::kHidden) continue;
    const Cell cell{area.x + lanes.columns[i], area.y + lanes.rows[i]};
    if ((covered ? is_set_within(grid, cell) : grid.is_set(cell)) == set)
      lanes.columns[i] = CellLanes::kHidden;
  }
}

}  // namespace

bool covers_all(const Grid& grid, Rect area) {
  return grid.covers({area.x, area.y}) && grid.covers({area.x + area.width - 1, area.y + area.height - 1});
}

bool moves_anything(const Transform& transform) {
  return transform.origin.x != 0 || transform.origin.y != 0 || transform.x_axis.x != 1 ||
         transform.x_axis.y != 0;
}

bool are_showable(sim::Column<uint32_t> glyphs, size_t count) {
  const size_t distinct = glyphs.constant() ? 1 : count;
  uint32_t doubt = 0;
  for (size_t i = 0; i < distinct; ++i) doubt |= doubt_about(glyphs.words[i]);
  return doubt == 0;
}

CellLanes::CellLanes(const sim::Batch& batch, size_t first, const Terrain& terrain,
                     const Transform& to_output, Rect area)
    : count(std::min(kMost, batch.count - first)),
      glyph_colors(from_lane(batch.fg, first)),
      blends(from_lane(batch.blend, first)) {
  if (moves_anything(to_output)) {
    locate_moved(batch, first, terrain, to_output, area);
  } else {
    locate(from_lane(batch.x, first), from_lane(batch.y, first), area);
    hide_by_terrain(batch, first, terrain, area);
  }
  if (batch.space == Atom::Cells) {
    prepare_cells(batch, first);
  } else {
    prepare_pixels(batch, first);
  }
}

void CellLanes::locate(sim::Column<float> x, sim::Column<float> y, Rect area) {
  convert_lanes(x, count, columns.data(),
                [=](float place) { return cell_within(place, area.x, area.width); });
  convert_lanes(y, count, rows.data(), [=](float place) { return cell_within(place, area.y, area.height); });
  for (size_t i = 0; i < count; ++i) columns[i] |= rows[i] >> 31;
}

void CellLanes::locate_moved(const sim::Batch& batch, size_t first, const Terrain& terrain,
                             const Transform& to_output, Rect area) {
  for (size_t i = 0; i < count; ++i) {
    const Spot spot = to_output.point({batch.x[first + i], batch.y[first + i]}).as<float>();
    rows[i] = cell_within(spot.y, area.y, area.height);
    columns[i] = rows[i] != kHidden && batch.drawn(first + i, terrain)
                     ? cell_within(spot.x, area.x, area.width)
                     : kHidden;
  }
}

// The same as Batch::drawn, a rule at a time where the whole block has the same rules.
void CellLanes::hide_by_terrain(const sim::Batch& batch, size_t first, const Terrain& terrain, Rect area) {
  if (!batch.walls.constant() || !batch.sight.constant() || batch.sight[0] == Atom::Unseen) {
    for (size_t i = 0; i < count; ++i) {
      if (!batch.drawn(first + i, terrain)) columns[i] = kHidden;
    }
    return;
  }
  if (!batch.visible.constant() || batch.visible[0] == 0) {
    for (size_t i = 0; i < count; ++i) columns[i] |= -static_cast<int32_t>(batch.visible[first + i] == 0);
  }
  if (terrain.walls.bytes != nullptr && batch.walls[0] != Atom::Ignore)
    hide_where(terrain.walls, true, area, *this);
  if (terrain.sight.bytes != nullptr && batch.sight[0] != Atom::Any)
    hide_where(terrain.sight, false, area, *this);
}

void CellLanes::prepare_cells(const sim::Batch& batch, size_t first) {
  prepare_glyphs(from_lane(batch.glyph, first));
  tint_colors = from_lane(batch.bg, first);
  tints = !tint_colors.constant() || alpha(tint_colors[0]) != 0;
  if (!tints) return;
  std::array<float, kMost> mixes;
  convert_lanes(from_lane(batch.bg_mix, first), count, mixes.data(), [](float mix) { return mix; });
  convert_lanes(tint_colors, count, weights.data(), [](Color color) { return color; });
  for (size_t i = 0; i < count; ++i) weights[i] = weight_of(weights[i], mixes[i]);
}

// A shape tints its cell, and a glyph is written in it.
void CellLanes::prepare_pixels(const sim::Batch& batch, size_t first) {
  tint_colors = glyph_colors;
  tints = true;
  convert_lanes(tint_colors, count, weights.data(), [](Color color) { return alpha(color); });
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
  if (are_showable(given, count)) return;
  for (size_t i = 0; i < count; ++i) mended_glyphs_[i] = given[i] == 0 ? 0 : showable(given[i]);
  glyphs.words = mended_glyphs_.data();
}

}  // namespace mote::draw
