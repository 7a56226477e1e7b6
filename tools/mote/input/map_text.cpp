#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/utf8.h"
#include "input/map.h"
#include "input/map_drawing.h"
#include "input/numbers.h"
#include "input/text.h"

namespace mote::tool {
namespace {

constexpr size_t kTabColumns = 8;

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

void add_row(std::u32string_view line, MapDrawing& drawing) {
  std::u32string& row = drawing.rows.emplace_back();
  const auto y = static_cast<int32_t>(drawing.rows.size() - 1);
  if (y == kMostGridSide)
    throw drawing.fault_at({0, y}, fmt::format("the map has more than {} rows", kMostGridSide));
  for (const char32_t glyph : line) {
    if (glyph == 0) throw file_fault(drawing.path, "this is a binary file, not a text map");
    row.append(glyph == U'\t' ? kTabColumns - row.size() % kTabColumns : 1, glyph == U'\t' ? U' ' : glyph);
    if (row.size() > kMostGridSide) {
      throw drawing.fault_at({kMostGridSide, y},
                             fmt::format("the map is more than {} cells wide", kMostGridSide));
    }
  }
  drawing.width = std::max(drawing.width, row.size());
  if (drawing.width * drawing.rows.size() > kMostGridCells) {
    throw drawing.fault_at({0, y}, fmt::format("the map has more than {} cells", kMostGridCells));
  }
}

void add_rows(std::string_view plain, MapDrawing& drawing) {
  constexpr std::u32string_view kBlank = U" \t\n\f";
  std::u32string glyphs = code_points(plain);
  std::ranges::replace(glyphs, U'\u00a0', U' ');
  std::u32string_view text = std::u32string_view(glyphs).substr(0, glyphs.find_last_not_of(kBlank) + 1);
  while (!text.empty()) {
    const std::u32string_view line = text.substr(0, text.find(U'\n'));
    add_row(line.substr(0, line.find_last_not_of(kBlank) + 1), drawing);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

// What follows `word` and a blank.
std::optional<std::string_view> after_word(std::string_view line, std::string_view word) {
  line = trimmed(line);
  if (!line.starts_with(word) || line.find_first_of(" \t") != word.size()) return std::nullopt;
  return trimmed(line.substr(word.size()));
}

// `type octile`, `height N` and `width N` in either order, and `map`.
Size take_moving_ai_header(std::string_view& text, MapDrawing& drawing) {
  take_line(text);
  Size size;
  for (drawing.lines_before = 2;; ++drawing.lines_before) {
    const std::string_view line = take_line(text);
    const bool has_size = size.width > 0 && size.height > 0;
    if (has_size && trimmed(line) == "map") return size;
    const std::optional<std::string_view> height = after_word(line, "height");
    const std::string_view number = height.value_or(after_word(line, "width").value_or(""));
    const std::optional<int64_t> side = parse_whole_number(number, 1, kMostGridSide);
    if (!side) {
      throw Fault(
          Diagnostic{Severity::Error, drawing.path, static_cast<uint32_t>(drawing.lines_before), 1, 1,
                     "this is not a line of a Moving AI map's header", std::string(line.substr(0, 200)),
                     fmt::format("after `type` come `height N`, `width N` and `map`, with N from 1 to {}",
                                 kMostGridSide)});
    }
    (height ? size.height : size.width) = static_cast<int32_t>(*side);
  }
}

void check_moving_ai_size(Size size, const MapDrawing& drawing) {
  for (int32_t y = 0; y < std::ssize(drawing.rows); ++y) {
    const auto cells = static_cast<int32_t>(drawing.rows[static_cast<size_t>(y)].size());
    if (cells == size.width) continue;
    throw drawing.fault_at({std::min(cells, size.width), y},
                           fmt::format("this row has {} cells, and the header says {}", cells, size.width));
  }
  if (std::ssize(drawing.rows) == size.height) return;
  throw file_fault(drawing.path, fmt::format("the map has {} rows, and its header says {}",
                                             drawing.rows.size(), size.height));
}

}  // namespace

MapDrawing read_text_drawing(const std::string& path, std::string_view bytes) {
  // In any one-byte encoding, each cell stays in its column.
  const PlainText plain = plain_text(bytes);
  std::string_view text = plain.text;
  MapDrawing drawing{.path = path};
  if (after_word(text.substr(0, text.find('\n')), "type") != "octile") {
    add_rows(text, drawing);
    return drawing;
  }
  drawing.format = MapDrawing::Format::MovingAi;
  const Size size = take_moving_ai_header(text, drawing);
  add_rows(text, drawing);
  check_moving_ai_size(size, drawing);
  return drawing;
}

}  // namespace mote::tool
