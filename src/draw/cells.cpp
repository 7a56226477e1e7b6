#include "draw/cells.h"

#include <cstring>

#include "draw/coverage.h"
#include "draw/pixels.h"
#include "draw/stamp.h"

namespace mote::draw {
namespace {

// One cell's fields, wherever they are. A colour has `ColorBytes` bytes.
template <size_t ColorBytes>
struct CellFields {
  uint8_t* glyph = nullptr;
  uint8_t* fg = nullptr;
  uint8_t* bg = nullptr;

  static Word load(const uint8_t* bytes) {
    if constexpr (ColorBytes == 3) return opaque_word(rgba(bytes[0], bytes[1], bytes[2]));
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }
  static void store(uint8_t* bytes, Word word) { std::memcpy(bytes, &word, ColorBytes); }

  void tint(Color color, uint32_t weight, Blend blend) const {
    store(bg, blended(load(bg), opaque_word(color), weight, blend));
  }

  void write(char32_t shown, Color color, Blend blend) const {
    if (alpha(color) == 0) return;
    std::memcpy(glyph, &shown, sizeof shown);
    const bool solid = alpha(color) == 255 && blend == Blend::Alpha;
    store(fg, solid ? opaque_word(color) : blended(load(bg), opaque_word(color), alpha(color), blend));
  }

  Tile read() const {
    Tile tile{0, std::bit_cast<Rgba>(load(fg)), std::bit_cast<Rgba>(load(bg))};
    std::memcpy(&tile.glyph, glyph, sizeof tile.glyph);
    return tile;
  }
};

// A surface calls `paint` with the fields of the cell in a column and row of its area.
template <size_t ColorBytes>
struct StridedSurface {
  CellBuffer buffer;
  TouchedCells* touched = nullptr;

  CellFields<ColorBytes> fields(ptrdiff_t column, ptrdiff_t row) const {
    const auto in = [&](const Plane& plane) { return plane.first + row * plane.row_stride + column * plane.cell_stride; };
    return {in(buffer.glyph), in(buffer.fg), in(buffer.bg)};
  }

  template <class Paint>
  void at(int32_t column, int32_t row, Paint paint) const {
    if (touched != nullptr) touched->touch({buffer.camera.x + column, buffer.camera.y + row});
    paint(fields(column, row));
  }
};

// The usual buffer, whose three fields lie at fixed distances from each other.
struct InterleavedSurface {
  Plane glyph;
  ptrdiff_t to_fg = 0;
  ptrdiff_t to_bg = 0;

  template <class Paint>
  void at(int32_t column, int32_t row, Paint paint) const {
    uint8_t* cell = glyph.first + row * glyph.row_stride + column * glyph.cell_stride;
    paint(CellFields<4>{cell, cell + to_fg, cell + to_bg});
  }
};

struct ListSurface {
  Cell corner;
  TouchedCells* touched = nullptr;

  template <class Paint>
  void at(int32_t column, int32_t row, Paint paint) const {
    Tile* tile = touched->touch({corner.x + column, corner.y + row});
    if (tile == nullptr) return;
    const auto bytes = [](auto& field) { return reinterpret_cast<uint8_t*>(&field); };
    paint(CellFields<4>{bytes(tile->glyph), bytes(tile->fg), bytes(tile->bg)});
  }
};

// For a value that an int holds. Without SSE4, std::floor takes several times as long.
int32_t quick_floor(float value) {
  const auto truncated = static_cast<int32_t>(value);
  return truncated - static_cast<int32_t>(value < static_cast<float>(truncated));
}

char32_t quick_showable(char32_t glyph) {
  const bool plain = (glyph >= 0x20 && glyph < 0x7f) || (glyph >= 0xa0 && glyph < 0x2000) || (glyph >= 0x2100 && glyph < 0xd800);
  return plain ? glyph : showable(glyph);
}

// A script draws to cells as it would to pixels, one to a cell. The painter's output is the world's cells.
template <class Surface>
class CellPainter final : public Painter {
 public:
  CellPainter(const Surface& surface, Rect area) : surface_(surface), area_(area) {}

  void clear(Color color) override {
    budget_.spend([&] {
      for (int32_t row = 0; row < area_.height; ++row) {
        for (int32_t column = 0; column < area_.width; ++column) {
          surface_.at(column, row, [&](auto cell) {
            cell.tint(color, 255, Blend::Alpha);
            cell.write(U' ', kWhite, Blend::Alpha);
          });
        }
      }
      return static_cast<uint64_t>(area_.width) * static_cast<uint64_t>(area_.height);
    });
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
      if (!(p.x >= 0 && p.y >= 0 && p.x < area_.width && p.y < area_.height)) return;
      surface_.at(static_cast<int32_t>(p.x), static_cast<int32_t>(p.y), [&](auto cell) { cell.write(glyph, color, Blend::Alpha); });
    });
  }

  void particles(const sim::Batch& batch, const Terrain& terrain, const Transform& to_output) override {
    if (batch.count == 0) return;
    const bool unmoved = to_output.origin.x == 0 && to_output.origin.y == 0 && to_output.x_axis.x == 1 && to_output.x_axis.y == 0;
    const bool plain = unmoved && shows_everywhere(batch, terrain) && batch.x.step == 1 && batch.y.step == 1 &&
                       batch.blend.constant() && batch.blend[0] != Atom::Add;
    if (plain) {
      paint_plain(batch);
    } else {
      paint_any(batch, terrain, to_output, unmoved);
    }
  }

 private:
  Point corner() const { return {1.0 * area_.x, 1.0 * area_.y}; }

  template <class Field>
  void fill(const Field& field, Color color) {
    budget_.spend([&] {
      return scan(field, area_.width, area_.height, [&](int32_t left, int32_t row, int32_t count, float share) {
        const uint32_t weight = weight_of(color, share);
        for (int32_t column = left; weight != 0 && column < left + count; ++column) {
          surface_.at(column, row, [&](auto cell) { cell.tint(color, weight, Blend::Alpha); });
        }
      });
    });
  }

  template <class Paint>
  static void paint_at(const Surface& surface, Rect area, Spot spot, Paint paint) {
    const Spot shifted = spot + Spot{0.5F, 0.5F};
    if (!(std::abs(shifted.x) + std::abs(shifted.y) < 0x1p31F)) return;
    const uint32_t column = static_cast<uint32_t>(quick_floor(shifted.x)) - static_cast<uint32_t>(area.x);
    const uint32_t row = static_cast<uint32_t>(quick_floor(shifted.y)) - static_cast<uint32_t>(area.y);
    if (column >= static_cast<uint32_t>(area.width) || row >= static_cast<uint32_t>(area.height)) return;
    surface.at(static_cast<int32_t>(column), static_cast<int32_t>(row), paint);
  }

  // The copies are there so that no store into a cell can be thought to change them.
  template <class Paint>
  void each_lane(const sim::Batch& batch, Paint paint) const {
    const Surface surface = surface_;
    const Rect area = area_;
    const uint32_t* xs = batch.x.words;
    const uint32_t* ys = batch.y.words;
    for (size_t lane = 0, count = batch.count; lane < count; ++lane) {
      const Spot spot{std::bit_cast<float>(xs[lane]), std::bit_cast<float>(ys[lane])};
      paint_at(surface, area, spot, [&](auto cell) { paint(cell, lane); });
    }
  }

  // One loop for each common mix of fields, with nothing in it that the batch does not need.
  void paint_plain(const sim::Batch& batch) const {
    const auto tint = [bg = batch.bg, mix = batch.bg_mix](auto cell, size_t lane) {
      cell.tint(bg[lane], weight_of(bg[lane], mix[lane]), Blend::Alpha);
    };
    const auto write = [glyph = batch.glyph, fg = batch.fg](auto cell, size_t lane) {
      if (glyph[lane] != 0) cell.write(quick_showable(glyph[lane]), fg[lane], Blend::Alpha);
    };
    if (batch.space == Atom::Pixels && batch.shape.constant() && batch.shape[0] != Atom::Glyph) {
      each_lane(batch, [fg = batch.fg](auto cell, size_t lane) { cell.tint(fg[lane], alpha(fg[lane]), Blend::Alpha); });
    } else if (batch.space == Atom::Pixels) {
      paint_any(batch, {}, {}, true);
    } else if (batch.bg.constant() && alpha(batch.bg[0]) == 0) {
      each_lane(batch, write);
    } else if (batch.glyph.constant() && batch.glyph[0] == 0) {
      each_lane(batch, tint);
    } else {
      each_lane(batch, [tint, write](auto cell, size_t lane) {
        tint(cell, lane);
        write(cell, lane);
      });
    }
  }

  void paint_any(const sim::Batch& given, const Terrain& terrain, const Transform& to_output, bool unmoved) const {
    const sim::Batch batch = given;
    for (size_t lane = 0; lane < batch.count; ++lane) {
      if (!batch.drawn(lane, terrain)) continue;
      const Spot spot{batch.x[lane], batch.y[lane]};
      paint_at(surface_, area_, unmoved ? spot : to_output.point(spot.as<double>()).as<float>(), [&](auto cell) {
        const Blend blend = blend_of(batch.blend[lane]);
        const Color fg = batch.fg[lane];
        if (batch.space == Atom::Pixels && batch.shape[lane] != Atom::Glyph) return cell.tint(fg, alpha(fg), blend);
        if (batch.space == Atom::Cells) cell.tint(batch.bg[lane], weight_of(batch.bg[lane], batch.bg_mix[lane]), blend);
        if (batch.glyph[lane] != 0) cell.write(quick_showable(batch.glyph[lane]), fg, blend);
      });
    }
  }

  Surface surface_;
  Rect area_;
  FillBudget budget_{kUsualFillLimit};
};

// Cut to the cells that have coordinates.
Rect within_world(Rect area) {
  const auto room = [](int32_t start, int32_t size) {
    return static_cast<int32_t>(std::clamp<int64_t>(size, 0, int64_t{INT32_MAX} - start));
  };
  return {area.x, area.y, room(area.x, area.width), room(area.y, area.height)};
}

template <class Surface>
void paint_cells(const Scene& scene, const Surface& surface, Rect area) {
  CellPainter<Surface> painter(surface, within_world(area));
  paint_scene(scene, {}, painter);
}

template <size_t ColorBytes>
void paint_strided(const Scene& scene, const StridedSurface<ColorBytes>& surface, Rect area) {
  paint_cells(scene, surface, area);
  if (surface.touched == nullptr) return;
  for (auto& [cell, tile] : surface.touched->cells()) tile = surface.fields(cell.x - area.x, cell.y - area.y).read();
}

// How far `plane` is from the glyphs, if both are members of one array of structs.
std::optional<ptrdiff_t> member_distance(const Plane& glyph, const Plane& plane) {
  const auto distance = static_cast<ptrdiff_t>(std::bit_cast<uintptr_t>(plane.first) - std::bit_cast<uintptr_t>(glyph.first));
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

void draw_cells(const Scene& scene, const CellBuffer& buffer, TouchedCells* touched) {
  if (touched != nullptr) touched->clear();
  const Rect area{buffer.camera.x, buffer.camera.y, buffer.width, buffer.height};
  const std::optional<ptrdiff_t> to_fg = member_distance(buffer.glyph, buffer.fg);
  const std::optional<ptrdiff_t> to_bg = member_distance(buffer.glyph, buffer.bg);
  if (!buffer.has_alpha) {
    paint_strided<3>(scene, {buffer, touched}, area);
  } else if (touched == nullptr && to_fg && to_bg) {
    paint_cells(scene, InterleavedSurface{buffer.glyph, *to_fg, *to_bg}, area);
  } else {
    paint_strided<4>(scene, {buffer, touched}, area);
  }
}

void list_cells(const Scene& scene, Rect area, TouchedCells& touched) {
  touched.clear();
  paint_cells(scene, ListSurface{{area.x, area.y}, &touched}, area);
}

}  // namespace mote::draw
