// The places that cells are drawn into.
#pragma once

#include <cstring>

#include "draw/blend.h"
#include "draw/cells.h"

namespace mote::draw {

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
    if (shown == 0) return;
    if (alpha(color) == 255 && blend == Blend::Alpha) [[likely]] {
      store(fg, word_of(color));
    } else if (alpha(color) != 0) {
      store(fg, blended(load(bg), opaque_word(color), alpha(color), blend));
    } else {
      return;
    }
    std::memcpy(glyph, &shown, sizeof shown);
  }

  void overwrite(uint32_t shown, Color opaque) const {
    store(fg, word_of(opaque));
    std::memcpy(glyph, &shown, sizeof shown);
  }

  // With any blend. `paint` is premultiplied.
  void cover(Color paint, Blend blend) const {
    // A listed colour that is brighter than its alpha would overflow the host's sum.
    const auto [r, g, b, a] = std::bit_cast<Rgba>(composited(load(bg), paint, blend));
    store(bg, word_of(rgba(r, g, b, std::max({r, g, b, a}))));
    if (blend == Blend::Multiply) store(fg, composited(load(fg), paint, blend));
  }

  // With any blend. A glyph does not multiply, which would hide it on a dark ground.
  void inscribe(char32_t shown, Color color, Blend blend) const {
    if (is_basic(blend)) return write(shown, color, blend);
    if (blend == Blend::Multiply) return write(shown, color, Blend::Alpha);
    if (shown == 0 || paint_of(color, blend) == kTransparent) return;
    store(fg, composited(load(bg), paint_of(color, blend), blend));
    std::memcpy(glyph, &shown, sizeof shown);
  }

  void recolor(Color color) const {
    if (alpha(color) != 0) store(fg, blended(load(fg), opaque_word(color), alpha(color), Blend::Alpha));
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
  using Fields = CellFields<ColorBytes>;

  CellBuffer buffer;
  TouchedCells* touched = nullptr;

  CellFields<ColorBytes> fields(ptrdiff_t column, ptrdiff_t row) const {
    const auto in = [&](const Plane& plane) {
      return plane.first + row * plane.row_stride + column * plane.cell_stride;
    };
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
  using Fields = CellFields<4>;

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
  using Fields = CellFields<4>;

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

}  // namespace mote::draw
