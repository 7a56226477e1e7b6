#include <bit>

#include "base/random.h"
#include "draw/cells.h"

namespace mote::draw {

constexpr Tile kUntouchedTile{0, to_bytes(kTransparent), to_bytes(kTransparent)};

TouchedCells::TouchedCells(size_t capacity, Memory* memory)
    : cells_(memory), slots_(memory), capacity_(capacity) {
  cells_.reserve(capacity);
  slots_.resize(std::bit_ceil(2 * capacity + 1));
}

// Last to first, so that each is still found along the probes that placed it.
void TouchedCells::clear() {
  for (; !cells_.empty(); cells_.pop_back()) slot_of(cells_.back().cell) = 0;
  dropped_before_ = dropped_;
}

void TouchedCells::blank() {
  for (TouchedCell& touched : cells_) touched.tile = kUntouchedTile;
  dropped_ = dropped_before_;
}

Tile* TouchedCells::touch(Cell cell) {
  uint32_t& slot = slot_of(cell);
  if (slot == 0) {
    if (cells_.size() == capacity_) {
      ++dropped_;
      return nullptr;
    }
    cells_.push_back({cell, kUntouchedTile});
    slot = static_cast<uint32_t>(cells_.size());
  }
  return &cells_[slot - 1].tile;
}

uint32_t& TouchedCells::slot_of(Cell cell) {
  for (size_t probe = derive(static_cast<uint32_t>(cell.x), static_cast<uint32_t>(cell.y));; ++probe) {
    uint32_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == 0 || cells_[slot - 1].cell == cell) return slot;
  }
}

}  // namespace mote::draw
