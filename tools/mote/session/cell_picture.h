#pragma once

#include <span>
#include <vector>

#include "session/stage.h"

namespace mote::tool {

// A stage's cells, with one frame after another composed over its map.
class CellPicture {
 public:
  // In the world's font. `markers` shows where the origin and the targets are.
  CellPicture(const Stage& stage, const World& world, bool markers);

  // The map alone.
  void clear();
  // The world's particles over the map.
  void compose(const World& world);
  // As `compose`, but it gives the cells that were touched, row by row, and costs only as much as those.
  // A picture is for one or the other.
  std::span<const Cell> compose_and_list(const World& world);

  std::span<const GridTile> tiles() const { return tiles_; }
  const GridTile& at(Cell cell) const { return tiles_[index(cell)]; }

 private:
  size_t index(Cell cell) const;
  void put_marker(Cell cell, GridTile marker);
  void show_walls(const mote_grid& walls);
  void draw(const World& world);
  std::vector<mote_rect> parts() const;

  Rect bounds_;
  bool has_map_;
  std::vector<GridTile> backdrop_;
  std::vector<GridTile> tiles_;
  std::vector<Cell> touched_;
  bool knows_what_changed_ = true;  // Not after a list that ran out of budget.
};

}  // namespace mote::tool
