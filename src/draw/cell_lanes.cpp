#include "draw/cell_lanes.h"

#include <algorithm>

#include "draw/figure.h"

namespace mote::draw {
namespace {

constexpr uint32_t kWholeShare = std::bit_cast<uint32_t>(1.0F);

template <class T>
sim::Column<T> from_lane(sim::Column<T> column, size_t first) {
  return {column.words + first * column.step, column.step};
}

bool moves_anything(const Transform& transform) {
  return transform.origin.x != 0 || transform.origin.y != 0 || transform.x_axis.x != 1 ||
         transform.x_axis.y != 0;
}

constexpr uint8_t kNoByte = 0;
constexpr ByteGrid kNoWalls{.bytes = &kNoByte};
constexpr ByteGrid kAllSeen{.bytes = &kNoByte, .is_set_beyond = true};

ByteGrid bytes_of(const Grid& grid, const ByteGrid& if_none) {
  if (grid.bytes == nullptr) return if_none;
  if (!grid.covers({0, 0})) return {.bytes = &kNoByte};
  return {grid.bytes,
          static_cast<uint32_t>(grid.width),
          static_cast<uint32_t>(grid.height),
          static_cast<uint32_t>(grid.cell_stride),
          static_cast<uint32_t>(grid.row_stride),
          grid.inverted};
}

}  // namespace

CellLanes::CellLanes(const sim::Batch& batch, size_t first, const Terrain& terrain,
                     const Transform& to_output, Rect area, const CellLoops& loops)
    : count(std::min(kMost, batch.count - first)),
      glyph_colors(from_lane(batch.fg, first)),
      blends(from_lane(batch.blend, first)),
      loops_(loops) {
  shown = std::span(found.shown).first(locate(batch, first, terrain, to_output, area));
  if (shown.empty()) return;
  if (batch.space == Atom::Cells) {
    prepare_cells(batch, first);
  } else {
    prepare_pixels(batch, first);
  }
}

size_t CellLanes::locate(const sim::Batch& batch, size_t first, const Terrain& terrain,
                         const Transform& to_output, Rect area) {
  Sightings lanes{from_lane(batch.x, first), from_lane(batch.y, first), from_lane(batch.visible, first),
                  from_lane(batch.walls, first), from_lane(batch.sight, first)};
  const bool moved = moves_anything(to_output);
  if (!moved && terrain.walls.fits_in_lanes() && terrain.sight.fits_in_lanes())
    return loops_.locate(lanes, count, area, bytes_of(terrain.walls, kNoWalls),
                         bytes_of(terrain.sight, kAllSeen), found);

  // The map is then asked here, and the loop has only to place them.
  static constexpr auto kAny = static_cast<uint32_t>(Atom::Any);
  std::array<uint32_t, kMost> xs{}, ys{}, drawn{};
  for (size_t i = 0; i < count; ++i) {
    const Spot spot = to_output.point({lanes.x[i], lanes.y[i]}).as<float>();
    xs[i] = std::bit_cast<uint32_t>(spot.x);
    ys[i] = std::bit_cast<uint32_t>(spot.y);
    drawn[i] = batch.drawn(first + i, terrain) ? UINT32_MAX : 0;
  }
  lanes = {{xs.data(), 1}, {ys.data(), 1}, {drawn.data(), 1}, lanes.walls, {&kAny, 0}};
  return loops_.locate(lanes, count, area, kNoWalls, kAllSeen, found);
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
