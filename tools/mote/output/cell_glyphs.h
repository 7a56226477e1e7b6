#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace mote::output {

// The coverage of a block, box-drawing or braille character. These must meet their neighbours exactly, which
// a font's do only in a cell of the font's own shape. Nothing for any other character.
std::optional<std::vector<uint8_t>> draw_cell_glyph(char32_t glyph, int32_t width, int32_t height);

}  // namespace mote::output
