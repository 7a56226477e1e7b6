#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/arena.h"
#include "draw/scene.h"

namespace mote::draw {

// What one cell shows. The layout is that of libtcod's TCOD_ConsoleTile.
struct Tile {
  char32_t glyph = U' ';
  Rgba fg{255, 255, 255, 255};
  Rgba bg;
  friend bool operator==(const Tile&, const Tile&) = default;
};

// One field of every cell, in the caller's memory. It need not be aligned.
struct Plane {
  uint8_t* first = nullptr;   // The field of the top left cell.
  ptrdiff_t cell_stride = 0;  // In bytes.
  ptrdiff_t row_stride = 0;   // In bytes.
};

struct CellBuffer {
  int32_t width = 0;
  int32_t height = 0;
  Plane glyph;            // A 32-bit code point.
  Plane fg, bg;           // Red, green and blue bytes.
  bool has_alpha = true;  // An alpha byte follows each colour.
  Cell camera;            // The world's cell that the top left one shows.
};

// Rows of `width` tiles.
CellBuffer buffer_of(std::span<Tile> tiles, int32_t width, Cell camera = {});

struct TouchedCell {
  Cell cell;  // In the world.
  Tile tile;
};

// The cells that one frame touched, each once, in the order first touched. It allocates only when it is made.
class TouchedCells {
 public:
  explicit TouchedCells(size_t capacity, Memory* memory = std::pmr::new_delete_resource());

  std::span<const TouchedCell> cells() const { return cells_; }
  std::span<TouchedCell> cells() { return cells_; }
  // Touches of cells that found no room, since the list was made.
  uint64_t dropped() const { return dropped_; }

  size_t capacity() const { return capacity_; }

  void clear();
  // Keeps the cells, as if each had just been touched, and forgets what was dropped since `clear`.
  void blank();
  // The cell's tile, which starts empty: glyph 0 and transparent colours. Null if there is no room.
  Tile* touch(Cell cell);

 private:
  uint32_t& slot_of(Cell cell);

  std::pmr::vector<TouchedCell> cells_;
  std::pmr::vector<uint32_t> slots_;  // A hash table of places in `cells_`, counted from 1.
  size_t capacity_;
  uint64_t dropped_ = 0;
  uint64_t dropped_before_ = 0;
};

// Blends the scene into what the buffer holds; no plane may be null. A script draws with one unit to a cell.
// `touched` gets the cells of the buffer that were drawn on, as they end up.
Effort draw_cells(const Scene& scene, const CellBuffer& buffer, TouchedCells* touched = nullptr);

// Lists what the scene puts in the cells of `area`, for a host that has no buffer to blend into.
// A glyph of 0 keeps the host's. `bg` is blended over black, and its alpha says how much it covers:
// over another colour the result is bg + other * (255 - alpha) / 255. With a glyph of 0, `fg` is likewise.
Effort list_cells(const Scene& scene, Rect area, TouchedCells& touched);

}  // namespace mote::draw
