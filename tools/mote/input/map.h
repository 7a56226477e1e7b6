#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options.h"
#include "picture.h"

namespace mote::tool {

inline constexpr int32_t kMostGridSide = 4096;
inline constexpr int64_t kMostGridCells = int64_t{1} << 22;
inline constexpr size_t kMostMapBytes = size_t{32} << 20;

// A place for an effect to play in. The vectors of cells hold rows of `size.width`.
struct Map {
  Size size;
  std::vector<GridTile> tiles;  // With floor at the origin and the target, which can be moved.
  std::vector<uint8_t> walls;
  std::vector<uint8_t> seen;  // Empty if all is.
  std::vector<Cell> area;
  std::optional<Cell> origin;
  std::optional<Cell> target;
  std::vector<std::string> hints;  // On what may not have been read as it was meant.

  size_t index(Cell cell) const {
    return static_cast<size_t>(cell.y) * static_cast<size_t>(size.width) + static_cast<size_t>(cell.x);
  }
};

// Text, a Moving AI map or a REXPaint picture. `walls` has the wall characters, or is empty for the format's
// usual. Throws Fault.
Map read_map(const std::string& path, std::string_view walls);
Map parse_map(const std::string& path, std::string_view bytes, std::string_view walls);

// A pillared hall with side rooms and corridors, laid out to fill `size`.
Map make_dungeon(Size size);

// How a map shows these.
inline constexpr GridTile kOriginTile{U'@', {225, 225, 235}, {12, 12, 16}};
inline constexpr GridTile kTargetTile{U'X', {215, 105, 95}, {12, 12, 16}};
inline constexpr GridTile kFloorTile{U'·', {56, 56, 70}, {12, 12, 16}};
inline constexpr GridTile kWallTile{U'#', {88, 84, 100}, {36, 34, 44}};

}  // namespace mote::tool
