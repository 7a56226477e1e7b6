#include "text/text_block.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.h"
#include "input/fault.h"
#include "input/files.h"

namespace mote::tool {
namespace {

constexpr size_t kMostTextBytes = size_t{1} << 20;
constexpr int kMostTextSide = 1024;

constexpr std::string_view kSampleText =
    "\x1b[38;2;120;130;160m+------------------------------+\n"
    "|  \x1b[38;2;255;200;90mTHE SUNKEN VAULT\x1b[38;2;120;130;160m    Depth 7 |\n"
    "|                              |\n"
    "|  \x1b[39mYou read a \x1b[38;2;110;200;255mscroll of ashes\x1b[39m. \x1b[38;2;120;130;160m|\n"
    "|  \x1b[39mThe \x1b[38;2;130;220;110mbog troll\x1b[39m burns for "
    "\x1b[38;2;255;110;90m12\x1b[39m!\x1b[38;2;120;130;160m |\n"
    "|  \x1b[39mA door grinds open.\x1b[38;2;120;130;160m         |\n"
    "+------------------------------+";

TextBlock lay_out_text(std::string_view text) {
  TextReader reader(kMostTextSide);
  reader.feed(text);
  reader.finish();
  std::deque<TextRow>& rows = reader.rows();
  if (rows.back().characters.empty()) rows.pop_back();
  if (rows.size() > kMostTextSide) {
    throw Fault(fmt::format("the text has {} rows, and the limit is {}", rows.size(), kMostTextSide));
  }
  return block_of(rows);
}

}  // namespace

GridTile tile_of(const Character& character) {
  const Style& style = character.style;
  const bool concealed = (style.attributes & Style::kConcealed) != 0;
  return {concealed ? U' ' : character.glyph, to_bytes(style.shown_fg()), to_bytes(style.shown_bg())};
}

TextBlock block_of(const std::deque<TextRow>& rows) {
  TextBlock block;
  for (const TextRow& row : rows) {
    Cell cell{0, block.size.height++};
    for (const Character& character : row.characters) {
      const GridTile tile = tile_of(character);
      if (tile.glyph != U' ' || to_color(tile.bg) != Style::kDefaultBg) block.cells.push_back({cell, tile});
      cell.x += character.width;
    }
    block.size.width = std::max(block.size.width, row.width);
  }
  return block;
}

std::optional<TextBlock> text_to_act_on(const Options& options, bool needed) {
  if (!options.text_file.empty())
    return lay_out_text(plain_text(read_file(options.text_file, kMostTextBytes)).text);
  if (!options.text.empty()) return lay_out_text(options.text);
  return needed ? std::optional(lay_out_text(kSampleText)) : std::nullopt;
}

}  // namespace mote::tool
