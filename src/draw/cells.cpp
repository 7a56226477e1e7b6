#include "draw/cells.h"

#include "draw/cell_lanes.h"
#include "draw/cell_surfaces.h"
#include "draw/coverage.h"
#include "draw/light.h"

namespace mote::draw {
namespace {

// Whether the quick loops serve.
bool is_simple(const sim::Batch& batch) {
  if (!batch.tint.constant() || alpha(batch.tint[0]) != 0) return false;
  for (size_t lane = 0, distinct = batch.blend.constant() ? 1 : batch.count; lane < distinct; ++lane) {
    if (!is_basic(blend_of(batch.blend[lane]))) return false;
  }
  return true;
}

// A script draws to cells as it would to pixels, one to a cell. The painter's output is the world's cells.
template <class Surface>
class CellPainter final : public Painter {
 public:
  CellPainter(const Surface& surface, Rect area, Font font, Budget& budget)
      : surface_(surface), area_(area), font_(font), budget_(budget) {}

  void clear(Color color) override {
    for (int32_t row = 0; row < area_.height; ++row) {
      for (int32_t column = 0; column < area_.width; ++column) {
        surface_.at(column, row, [&](auto cell) {
          cell.tint(color, 255, Blend::Alpha);
          cell.write(U' ', kWhite, Blend::Alpha);
        });
      }
    }
    budget_.charge(kFillWork * static_cast<uint64_t>(area_.width) * static_cast<uint64_t>(area_.height));
  }

  void oval(const Oval& oval, Color color) override {
    Oval moved = oval;
    moved.frame.origin = oval.frame.origin - corner();
    fill(OvalField(moved), color);
  }

  void polygon(std::span<const Point> corners, Color color) override {
    std::array<Point, kMostCorners> moved;
    std::transform(corners.begin(), corners.end(), moved.begin(), [&](Point p) { return p - corner(); });
    fill(PolygonField(std::span(moved).first(corners.size())), color);
  }

  void lettering(const Lettering& lettering, Color color) override {
    for_each_letter(lettering.text, [&](char32_t glyph, int32_t column, int32_t row) {
      const Point p = lettering.anchor - corner() + Point{1.0 * column, 1.0 * row};
      if (!contains(p)) return;
      surface_.at(static_cast<int32_t>(p.x), static_cast<int32_t>(p.y),
                  [&](auto cell) { cell.write(font_.nearest(glyph).glyph, color, Blend::Alpha); });
    });
    budget_.charge(font_.take_work());
  }

  void particles(const sim::Batch& batch, const sim::World& world, const Transform& to_output) override {
    const CellLoops& loops = cell_loops(world.isa());
    for (size_t first = 0; first < batch.count; first += CellLanes::kMost) {
      CellLanes lanes(batch, first, world.terrain(), to_output, area_, loops);
      if (lanes.shown.empty()) continue;
      if (!font_.has_everything()) lanes.fit_to(font_);
      if (!is_simple(batch)) {
        paint_slowly(batch, first, lanes);
      } else if (lanes.blends.constant() && lanes.blends[0] != Atom::Add) {
        if (lanes.writes && !lanes.tints && loops.are_solid(lanes.glyphs, lanes.glyph_colors, lanes.count)) {
          overwrite(lanes);
        } else {
          paint_lanes(lanes, [](size_t) { return Blend::Alpha; });
        }
      } else {
        paint_lanes(lanes, [blends = lanes.blends](size_t i) {
          return blends[i] == Atom::Add ? Blend::Add : Blend::Alpha;
        });
      }
    }
    budget_.charge(font_.take_work());
  }

  // Its particles have marked their cells.
  void ribbon(const sim::Ribbon& /*ribbon*/, const Transform& /*to_output*/) override {}

  void light(const LightPatch& patch, const Transform& to_output) override {
    const Transform to_area{to_output.origin - corner() + Point{0.5, 0.5}, to_output.x_axis,
                            to_output.y_axis};
    const auto& [origin, x_axis, y_axis] = to_area;
    const bool only_moved = x_axis.x == 1 && x_axis.y == 0 && y_axis.x == 0 && y_axis.y == 1;
    Glare glare;
    for (int32_t row = 0; row < patch.area.height; ++row) {
      patch.find_glare(row, glare);
      // A camera that zooms out puts several on one cell, so they go one at a time.
      const int32_t step = only_moved ? patch.area.width : 1;
      for (int32_t column = 0; column < patch.area.width; column += step) {
        const Point p = to_area.point({1.0 * (patch.area.x + column), 1.0 * (patch.area.y + row)});
        if (!(p.y >= 0 && p.y < area_.height && p.x > -step && p.x < area_.width)) continue;
        const auto left = static_cast<int32_t>(std::floor(p.x));
        const int32_t first = std::max(left, 0);
        const auto count = static_cast<int32_t>(std::min<int64_t>(int64_t{left} + step, area_.width) - first);
        const int32_t lane = column + first - left;
        light_row({first, static_cast<int32_t>(p.y)}, count, glare.on_ground.data() + lane,
                  glare.on_glyph.data() + lane, patch.loops);
      }
    }
  }

  Extent screen() const override {
    return {corner(), corner() + Point{area_.width - 0.5, area_.height - 0.5}};
  }
  bool has_cells() const override { return true; }

 private:
  bool contains(Point p) const { return p.x >= 0 && p.y >= 0 && p.x < area_.width && p.y < area_.height; }
  Point corner() const { return {1.0 * area_.x, 1.0 * area_.y}; }

  template <class Field>
  void fill(const Field& field, Color color) {
    const auto cover = [&](int32_t left, int32_t row, int32_t count, float share) {
      const uint32_t weight = weight_of(color, share);
      for (int32_t column = left; weight != 0 && column < left + count; ++column) {
        surface_.at(column, row, [&](auto cell) { cell.tint(color, weight, Blend::Alpha); });
      }
    };
    budget_.charge(kFillWork * scan(field, area_.width, area_.height, cover));
  }

  // Gathers the colours of the cells that are lit, lights them in lanes, and puts them back.
  void light_row(Cell first, int32_t count, const Word* on_ground, const Word* on_glyph,
                 const LightLoops& loops) const {
    using Fields = typename Surface::Fields;
    const Surface surface = surface_;
    std::array<std::array<uint8_t*, 2>, kWidestPatch> places;
    std::array<Word, kWidestPatch + kLightSlack> bg, fg;
    Glare glare;
    size_t lit = 0;
    for (int32_t i = 0; i < count; ++i) {
      if (on_ground[i] == 0) continue;
      surface.at(first.x + i, first.y, [&](Fields cell) {
        places[lit] = {cell.bg, cell.fg};
        bg[lit] = Fields::load(cell.bg);
        fg[lit] = Fields::load(cell.fg);
        glare.on_ground[lit] = on_ground[i];
        glare.on_glyph[lit++] = on_glyph[i];
      });
    }
    if (lit == 0) return;
    loops.light_cells(glare.on_ground.data(), glare.on_glyph.data(), lit, bg.data(), fg.data());
    for (size_t i = 0; i < lit; ++i) {
      Fields::store(places[i][1], fg[i]);
      Fields::store(places[i][0], bg[i]);
    }
  }

  void paint_slowly(const sim::Batch& batch, size_t first, const CellLanes& lanes) const {
    constexpr uint64_t kSlowWork = 20;
    const bool in_cells = batch.space == Atom::Cells;
    for (const size_t i : lanes.shown) {
      const Blend blend = blend_of(lanes.blends[i]);
      const float share = in_cells                                ? batch.bg_mix[first + i]
                          : batch.shape[first + i] == Atom::Glyph ? 0.0F
                                                                  : 1.0F;
      const Color color = lanes.tint_colors[i];
      surface_.at(lanes.found.columns[i], lanes.found.rows[i], [&](auto cell) {
        if (is_basic(blend)) {
          cell.tint(color, weight_of(color, share), blend);
        } else {
          cell.cover(paint_of(faded(color, share, blend), blend), blend);
        }
        cell.recolor(batch.tint[first + i]);
        if (lanes.writes) cell.inscribe(lanes.glyphs[i], lanes.glyph_colors[i], blend);
      });
    }
    budget_.charge(kSlowWork * lanes.count);
  }

  void overwrite(const CellLanes& lanes) const {
    const Surface surface = surface_;
    const sim::Column<Color> colors = lanes.glyph_colors;
    const sim::Column<uint32_t> glyphs = lanes.glyphs;
    for (const size_t i : lanes.shown) {
      surface.at(lanes.found.columns[i], lanes.found.rows[i],
                 [&](auto cell) { cell.overwrite(glyphs[i], colors[i]); });
    }
  }

  // One loop for each kind of particle, so that none tests for the others. The copies are there so that no
  // store into a cell can be thought to change them.
  template <bool kTints, bool kWrites, class BlendAt>
  void paint_lanes(const CellLanes& lanes, BlendAt blend_at) const {
    const Surface surface = surface_;
    const sim::Column<Color> tints = lanes.tint_colors;
    const sim::Column<Color> colors = lanes.glyph_colors;
    const sim::Column<uint32_t> glyphs = lanes.glyphs;
    for (const size_t i : lanes.shown) {
      surface.at(lanes.found.columns[i], lanes.found.rows[i], [&](auto cell) {
        if constexpr (kTints) cell.tint(tints[i], lanes.weights[i], blend_at(i));
        if constexpr (kWrites) cell.write(glyphs[i], colors[i], blend_at(i));
      });
    }
  }

  template <class BlendAt>
  void paint_lanes(const CellLanes& lanes, BlendAt blend_at) const {
    if (lanes.tints && lanes.writes) {
      paint_lanes<true, true>(lanes, blend_at);
    } else if (lanes.tints) {
      paint_lanes<true, false>(lanes, blend_at);
    } else if (lanes.writes) {
      paint_lanes<false, true>(lanes, blend_at);
    }
  }

  Surface surface_;
  Rect area_;
  FontCache font_;
  Budget& budget_;
};

// Cut to the cells that have coordinates.
Rect within_world(Rect area) {
  const auto room = [](int32_t start, int32_t size) {
    return static_cast<int32_t>(std::clamp<int64_t>(size, 0, int64_t{INT32_MAX} - start));
  };
  return {area.x, area.y, room(area.x, area.width), room(area.y, area.height)};
}

template <class Surface>
Effort paint_cells(const Scene& scene, const Surface& surface, Rect area) {
  Budget budget(scene.work);
  CellPainter<Surface> painter(surface, within_world(area), scene.font, budget);
  paint_scene(scene, {}, budget, painter);
  return budget.effort();
}

template <size_t ColorBytes>
Effort paint_strided(const Scene& scene, const StridedSurface<ColorBytes>& surface, Rect area) {
  const Effort effort = paint_cells(scene, surface, area);
  if (surface.touched == nullptr) return effort;
  for (auto& [cell, tile] : surface.touched->cells())
    tile = surface.fields(cell.x - area.x, cell.y - area.y).read();
  return effort;
}

// How far `plane` is from the glyphs, if both are members of one array of structs.
std::optional<ptrdiff_t> member_distance(const Plane& glyph, const Plane& plane) {
  const auto distance =
      static_cast<ptrdiff_t>(std::bit_cast<uintptr_t>(plane.first) - std::bit_cast<uintptr_t>(glyph.first));
  const bool in_step = plane.cell_stride == glyph.cell_stride && plane.row_stride == glyph.row_stride;
  return in_step && std::abs(distance) < glyph.cell_stride ? std::optional(distance) : std::nullopt;
}

}  // namespace

CellBuffer buffer_of(std::span<Tile> tiles, int32_t width, Cell camera) {
  if (width <= 0 || tiles.empty()) return {};
  const auto plane = [&](size_t offset) {
    constexpr auto kStride = static_cast<ptrdiff_t>(sizeof(Tile));
    return Plane{reinterpret_cast<uint8_t*>(tiles.data()) + offset, kStride, kStride * width};
  };
  return {.width = width,
          .height = static_cast<int32_t>(tiles.size() / static_cast<size_t>(width)),
          .glyph = plane(offsetof(Tile, glyph)),
          .fg = plane(offsetof(Tile, fg)),
          .bg = plane(offsetof(Tile, bg)),
          .camera = camera};
}

Effort draw_cells(const Scene& scene, const CellBuffer& buffer, TouchedCells* touched) {
  if (touched != nullptr) touched->clear();
  const Rect area{buffer.camera.x, buffer.camera.y, buffer.width, buffer.height};
  const std::optional<ptrdiff_t> to_fg = member_distance(buffer.glyph, buffer.fg);
  const std::optional<ptrdiff_t> to_bg = member_distance(buffer.glyph, buffer.bg);
  if (!buffer.has_alpha) return paint_strided<3>(scene, {buffer, touched}, area);
  if (touched != nullptr || !to_fg || !to_bg) return paint_strided<4>(scene, {buffer, touched}, area);
  return paint_cells(scene, InterleavedSurface{buffer.glyph, *to_fg, *to_bg}, area);
}

Effort list_cells(const Scene& scene, Rect area, TouchedCells& touched) {
  const ListSurface surface{{area.x, area.y}, &touched};
  touched.clear();
  const bool may_crowd =
      scene.lighting == Lighting::WithLayer0 && scene.world != nullptr && scene.world->casts_light() &&
      touched.capacity() < static_cast<size_t>(area.width) * static_cast<size_t>(area.height);
  if (!may_crowd) return paint_cells(scene, surface, area);

  // Light gets only the room that the rest leaves, so the rest claims its cells first.
  Scene part = scene;
  part.work = scene.work / 2;
  part.lighting = Lighting::Off;
  const uint64_t claiming = paint_cells(part, surface, area).work;
  touched.blank();
  part.lighting = scene.lighting;
  Effort effort = paint_cells(part, surface, area);
  effort.work += claiming;
  return effort;
}

}  // namespace mote::draw
