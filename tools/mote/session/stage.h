#pragma once

#include <memory>
#include <span>
#include <vector>

#include "input/map.h"
#include "options.h"
#include "picture.h"
#include "session/world.h"

namespace mote::tool {

inline constexpr Size kUsualCells{56, 21};
inline constexpr Size kUsualPixels{640, 480};
inline constexpr Size kUsualScriptPixels{800, 600};

// A mote_text_cell.
struct TextCell {
  Cell cell;
  GridTile tile;
};
static_assert(sizeof(TextCell) == sizeof(mote_text_cell));

// Where something plays.
struct Stage {
  Space space = Space::Cells;
  Size size;
  Cell corner;  // The top left. Only a recording has one other than 0,0.
  Vec2 origin;
  Vec2 target;
  std::vector<Vec2> targets;
  std::vector<Cell> path;
  std::shared_ptr<const Map> map;
  std::vector<TextCell> text;      // Over the map, and within the bounds.
  std::vector<std::string> hints;  // For the user, on what may not be as they meant.

  Rect bounds() const { return {corner.x, corner.y, size.width, size.height}; }
};

// The options come first, then what the map says, then what suits the space. Throws Fault.
Stage make_stage(const Options& options, Space space, Size usual_size, bool needs_text = false);
bool is_within_limits(Size size, Space space);
// Gives the world the stage's bounds, and its map, which must outlast the playing.
void set_stage(const World& world, const Stage& stage);

}  // namespace mote::tool
