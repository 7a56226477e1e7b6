#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/atoms.h"
#include "draw/cells.h"
#include "input/map.h"
#include "options.h"

namespace mote::tool {

inline constexpr Size kUsualCells{56, 21};
inline constexpr Size kUsualPixels{640, 480};
inline constexpr Size kUsualScriptPixels{800, 600};

// Where something plays.
struct Stage {
  Atom space = Atom::Cells;
  Size size;
  Cell corner;  // The top left. Only a recording has one other than 0,0.
  Vec2 origin;
  Vec2 target;
  std::vector<Vec2> targets;
  std::shared_ptr<const Map> map;

  Rect bounds() const { return {corner.x, corner.y, size.width, size.height}; }
  Terrain terrain() const { return map ? map->terrain() : Terrain{}; }
};

// The options come first, then what the map says, then what suits the space. Throws Fault.
Stage make_stage(const Options& options, Atom space, Size usual_size);
bool is_within_limits(Size size, Atom space);

// A stage's cells, with one frame after another composed over its map.
class CellPicture {
 public:
  // `markers` shows where the origin and the targets are.
  CellPicture(const Stage& stage, bool markers);

  // Costs only as much as the frame touches.
  void compose(const draw::Scene& scene);
  std::span<const draw::Tile> tiles() const { return tiles_; }
  std::span<const draw::TouchedCell> touched() const { return touched_.cells(); }

 private:
  size_t index(Cell cell) const;
  void put_marker(Cell cell, draw::Tile marker);
  void show_walls(const Terrain& terrain);

  Rect bounds_;
  bool has_map_;
  std::vector<draw::Tile> backdrop_;
  std::vector<draw::Tile> tiles_;
  draw::TouchedCells touched_;
};

}  // namespace mote::tool
