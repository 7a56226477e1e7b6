#include "input/map.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/utf8.h"
#include "input/fault.h"

namespace mote::tool {
namespace {

constexpr size_t kTabColumns = 8;
constexpr GridTile kPlainFloorTile{U'.', kFloorTile.fg, kFloorTile.bg};
constexpr GridTile kAreaTile{U'.', {112, 96, 64}, {26, 22, 16}};
constexpr GridTile kUnseenTile{U'.', {26, 26, 34}, {0, 0, 0}};

using MapRows = std::vector<std::u32string>;

// In any one-byte encoding, each cell stays in its column.
std::u32string decode_map_text(std::string_view bytes) {
  const PlainText plain = plain_text(bytes);
  std::u32string text;
  for (std::string_view rest = plain.text; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    text += next.code_point == U'\u00a0' ? U' ' : next.code_point;
    rest.remove_prefix(next.bytes);
  }
  return text;
}

class MapReader {
 public:
  explicit MapReader(const std::string& path) : path_(path) {}

  Map read(std::string_view bytes) {
    split_rows(decode_map_text(bytes));
    if (rows_.empty())
      throw file_fault(path_, "the map is empty", "draw one with `#` for walls and `.` for floor");
    map_.size = {static_cast<int32_t>(width_), static_cast<int32_t>(rows_.size())};
    map_.tiles.assign(width_ * rows_.size(), {});
    map_.walls.assign(map_.tiles.size(), 0);
    for (size_t y = 0; y < rows_.size(); ++y) {
      for (size_t x = 0; x < rows_[y].size(); ++x)
        place(rows_[y][x], {static_cast<int32_t>(x), static_cast<int32_t>(y)});
    }
    if (!map_.target && small_xs_.size() == 1) place(U'X', small_xs_[0]);
    return std::move(map_);
  }

 private:
  void split_rows(std::u32string_view text) {
    constexpr std::u32string_view kBlank = U" \t\n\f";
    text = text.substr(0, text.find_last_not_of(kBlank) + 1);
    while (!text.empty()) {
      const std::u32string_view line = text.substr(0, text.find(U'\n'));
      add_row(line.substr(0, line.find_last_not_of(kBlank) + 1));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }

  void add_row(std::u32string_view line) {
    std::u32string& row = rows_.emplace_back();
    const auto y = static_cast<int32_t>(rows_.size() - 1);
    if (y == kMostGridSide) refuse({0, y}, fmt::format("the map has more than {} rows", kMostGridSide));
    for (const char32_t glyph : line) {
      if (glyph == 0) throw file_fault(path_, "this is a binary file, not a text map");
      row.append(glyph == U'\t' ? kTabColumns - row.size() % kTabColumns : 1, glyph == U'\t' ? U' ' : glyph);
      if (row.size() > kMostGridSide) {
        refuse({kMostGridSide, y}, fmt::format("the map is more than {} cells wide", kMostGridSide));
      }
    }
    width_ = std::max(width_, row.size());
    if (width_ * rows_.size() > kMostGridCells) {
      refuse({0, y}, fmt::format("the map has more than {} cells", kMostGridCells));
    }
  }

  void place(char32_t glyph, Cell cell) {
    const size_t index = map_.index(cell);
    GridTile& tile = map_.tiles[index];
    switch (glyph) {
      case U' ': break;
      case U'#':
        tile = kWallTile;
        map_.walls[index] = 1;
        break;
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
        tile = {is_control(glyph) ? U'.' : glyph, kFloorTile.fg, kFloorTile.bg};
        if (glyph == U'x') small_xs_.push_back(cell);
    }
  }

  void mark(std::optional<Cell>& place, Cell cell, std::string_view name) const {
    if (place) {
      refuse(cell, fmt::format("the map has a second {}", name),
             fmt::format("the first is on line {}, column {}; keep one", place->y + 1, place->x + 1));
    }
    place = cell;
  }

  [[noreturn]] void refuse(Cell cell, std::string message, std::string hint = {}) const {
    std::string line;
    for (const char32_t glyph : rows_[static_cast<size_t>(cell.y)]) append_utf8(line, glyph);
    throw Fault(Diagnostic{Severity::Error, path_, static_cast<uint32_t>(cell.y + 1),
                           static_cast<uint32_t>(cell.x + 1), 1, std::move(message), line, std::move(hint)});
  }

  const std::string& path_;
  MapRows rows_;
  size_t width_ = 0;
  std::vector<Cell> small_xs_;  // A lone one is the target of a map that has no `X`.
  Map map_;
};

}  // namespace

Map parse_map(const std::string& path, std::string_view bytes) { return MapReader(path).read(bytes); }

}  // namespace mote::tool
