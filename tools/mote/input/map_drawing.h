// A map's file as characters in cells, before they are given their meaning.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "input/fault.h"
#include "picture.h"

namespace mote::tool {

struct MapDrawing {
  enum class Format { Text, MovingAi, RexPaint };

  std::string path;
  Format format = Format::Text;
  std::vector<std::u32string> rows;
  size_t width = 0;             // Of the longest row.
  int32_t lines_before = 0;     // In the file, above the first row.
  std::vector<GridTile> tiles;  // Rows of `width`, if the file has colours.

  Fault fault_at(Cell cell, std::string message, std::string hint = {}) const;
};

// These throw Fault. Text may be a Moving AI map.
MapDrawing read_text_drawing(const std::string& path, std::string_view bytes);
MapDrawing read_rexpaint_drawing(const std::string& path, std::string_view bytes);

}  // namespace mote::tool
