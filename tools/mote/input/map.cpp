#include "input/map.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/utf8.h"
#include "input/files.h"
#include "input/map_drawing.h"
#include "input/text.h"

namespace mote::tool {
namespace {

constexpr GridTile kPlainFloorTile{U'.', kFloorTile.fg, kFloorTile.bg};
constexpr GridTile kAreaTile{U'.', {112, 96, 64}, {26, 22, 16}};
constexpr GridTile kUnseenTile{U'.', {26, 26, 34}, {0, 0, 0}};

// Gives each character of a drawing its meaning.
class MapMaker {
 public:
  MapMaker(const MapDrawing& drawing, std::string_view walls)
      : drawing_(drawing), named_walls_(walls), walls_(code_points(walls)) {
    if (walls_.empty()) walls_ = drawing.format == MapDrawing::Format::MovingAi ? U"@OT" : U"#";
  }

  Map make() {
    map_.size = {static_cast<int32_t>(drawing_.width), static_cast<int32_t>(drawing_.rows.size())};
    map_.tiles.assign(drawing_.width * drawing_.rows.size(), {});
    map_.walls.assign(map_.tiles.size(), 0);
    const std::string advice = advice_on_walls();
    if (!advice.empty()) map_.hints.push_back(fmt::format("`{}` has no walls; {}", drawing_.path, advice));
    for (size_t y = 0; y < drawing_.rows.size(); ++y) {
      for (size_t x = 0; x < drawing_.rows[y].size(); ++x)
        place(drawing_.rows[y][x], {static_cast<int32_t>(x), static_cast<int32_t>(y)});
    }
    if (!map_.target && small_xs_.size() == 1) place(U'X', small_xs_[0]);
    keep_colors();
    return std::move(map_);
  }

 private:
  bool is_wall(char32_t glyph) const { return walls_.find(glyph) != std::u32string::npos; }

  // Empty if it has walls, or nothing that could be one.
  std::string advice_on_walls() const {
    constexpr std::u32string_view kSpokenFor = U" .·@X*?";
    std::map<char32_t, size_t> others;
    for (const std::u32string& row : drawing_.rows) {
      for (const char32_t glyph : row) {
        if (is_wall(glyph)) return {};
        if (kSpokenFor.find(glyph) == std::u32string_view::npos) ++others[glyph];
      }
    }
    if (!named_walls_.empty()) return fmt::format("none of `{}` is in it", named_walls_);
    const auto most = std::ranges::max_element(others, {}, [](const auto& other) { return other.second; });
    if (most == others.end() || most->second < 2 || drawing_.format == MapDrawing::Format::MovingAi)
      return {};
    std::string glyph;
    append_utf8(glyph, most->first);
    const bool plain = is_ascii_letter(most->first);
    return fmt::format("if they are `{}`, add --walls {}", glyph, plain ? glyph : "'" + glyph + "'");
  }

  static bool is_ascii_letter(char32_t glyph) { return (glyph | 0x20) >= U'a' && (glyph | 0x20) <= U'z'; }

  void place(char32_t glyph, Cell cell) {
    const size_t index = map_.index(cell);
    GridTile& tile = map_.tiles[index];
    const char32_t shown = is_control(glyph) ? U'.' : glyph;
    if (is_wall(glyph)) {
      // A wall of `@` would look like a crowd.
      tile = {glyph == U'@' ? kWallTile.glyph : shown, kWallTile.fg, kWallTile.bg};
      map_.walls[index] = 1;
      return;
    }
    switch (glyph) {
      case U' ': break;
      case U'@':
        tile = kPlainFloorTile;
        mark(map_.origin, cell, "origin");
        break;
      case U'X':
        tile = kPlainFloorTile;
        mark(map_.target, cell, "target");
        break;
      case U'*':
        tile = kAreaTile;
        map_.area.push_back(cell);
        break;
      case U'?':
        tile = kUnseenTile;
        map_.seen.resize(map_.tiles.size(), 1);
        map_.seen[index] = 0;
        break;
      default:
        tile = {shown, kFloorTile.fg, kFloorTile.bg};
        if (glyph == U'x') small_xs_.push_back(cell);
    }
  }

  // In a map that was drawn for something else, such as a vault with an `@` at each door, the first counts.
  void mark(std::optional<Cell>& place, Cell cell, std::string_view name) const {
    if (!place) place = cell;
    if (place == cell || !named_walls_.empty() || drawing_.format != MapDrawing::Format::Text) return;
    std::string hint =
        fmt::format("the first is on line {}, column {}; keep one", place->y + 1, place->x + 1);
    if (const std::string advice = advice_on_walls(); !advice.empty())
      hint += ". The map has no walls either: " + advice;
    else
      hint += ", or give --walls '#' and the first counts";
    throw drawing_.fault_at(cell, fmt::format("the map has a second {}", name), hint);
  }

  // The origin and the target can be moved, so their glyphs do not stay.
  void keep_colors() {
    if (drawing_.tiles.empty()) return;
    map_.tiles = drawing_.tiles;
    for (const std::optional<Cell> cell : {map_.origin, map_.target}) {
      if (cell) map_.tiles[map_.index(*cell)].glyph = U' ';
    }
  }

  const MapDrawing& drawing_;
  std::string_view named_walls_;
  std::u32string walls_;
  std::vector<Cell> small_xs_;  // A lone one is the target of a map that has no `X`.
  Map map_;
};

}  // namespace

Fault MapDrawing::fault_at(Cell cell, std::string message, std::string hint) const {
  std::string line;
  for (const char32_t glyph : rows[static_cast<size_t>(cell.y)]) append_utf8(line, glyph);
  return Fault(Diagnostic{Severity::Error, path, static_cast<uint32_t>(lines_before + cell.y + 1),
                          static_cast<uint32_t>(cell.x + 1), 1, std::move(message), line, std::move(hint)});
}

Map read_map(const std::string& path, std::string_view walls) {
  return parse_map(path, read_file(path, kMostMapBytes), walls);
}

Map parse_map(const std::string& path, std::string_view bytes, std::string_view walls) {
  const bool rexpaint = has_extension(path, ".xp") || bytes.starts_with("\x1f\x8b");
  const MapDrawing drawing = rexpaint ? read_rexpaint_drawing(path, bytes) : read_text_drawing(path, bytes);
  if (drawing.rows.empty())
    throw file_fault(path, "the map is empty", "draw one with `#` for walls and `.` for floor");
  return MapMaker(drawing, walls).make();
}

}  // namespace mote::tool
