#include "terminal/screen.h"

#include <algorithm>
#include <string>

#ifdef MOTE_HAS_UTF8PROC
#include <utf8proc.h>
#endif

#include "base/utf8.h"

namespace mote::tool {
namespace {

#ifdef MOTE_HAS_UTF8PROC
int unicode_width(char32_t glyph) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(glyph)); }
#else
// The main blocks only. A miss costs little, as the writer places the cursor anew after a doubtful glyph.
int unicode_width(char32_t glyph) {
  struct Block {
    char32_t first, last;
    int width;
  };
  static constexpr Block kBlocks[] = {{0x0300, 0x036f, 0},  {0x1100, 0x115f, 2}, {0x200b, 0x200f, 0},
                                      {0x2e80, 0xa4cf, 2},  {0xac00, 0xd7a3, 2}, {0xf900, 0xfaff, 2},
                                      {0xfe00, 0xfe0f, 0},  {0xff01, 0xff60, 2}, {0x1f300, 0x1faff, 2},
                                      {0x20000, 0x3fffd, 2}};
  for (const Block& block : kBlocks) {
    if (glyph >= block.first && glyph <= block.last) return block.width;
  }
  return 1;
}
#endif

std::u32string visible_glyphs(std::string_view text) {
  const std::string safe = printable(text);
  std::u32string glyphs;
  for (std::string_view rest = safe; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    if (glyph_width(next.code_point) > 0) glyphs += next.code_point;
    rest.remove_prefix(next.bytes);
  }
  return glyphs;
}

}  // namespace

int glyph_width(char32_t glyph) {
  if (glyph >= U' ' && glyph <= U'~') return 1;
  if (glyph > 0x10ffff || is_control(glyph)) return 0;
  return unicode_width(glyph);
}

int text_width(std::string_view text) {
  int width = 0;
  for (const char32_t glyph : visible_glyphs(text)) width += glyph_width(glyph);
  return width;
}

Screen::Screen(int width, int height, Tile tile)
    : width_(width),
      height_(height),
      tiles_(static_cast<size_t>(width) * static_cast<size_t>(height), tile) {}

void Screen::put(int x, int y, Tile tile) {
  if (contains(x, y)) at(x, y) = tile;
}

void Screen::fill(Rect area, Tile tile) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    // A wide glyph just outside would spill in.
    if (contains(area.x - 1, y) && glyph_width(at(area.x - 1, y).glyph) == 2) at(area.x - 1, y).glyph = U' ';
    for (int x = area.x; x < area.x + area.width; ++x) put(x, y, tile);
  }
}

int Screen::write(int x, int y, std::string_view text, Color fg, int columns) {
  const auto place = [&](char32_t glyph) {
    if (contains(x, y)) at(x, y) = {glyph, fg, at(x, y).bg};
    x += glyph_width(glyph);
  };
  const bool fits = text_width(text) <= columns;
  const int end = x + columns - (fits ? 0 : 1);
  for (const char32_t glyph : visible_glyphs(text)) {
    if (x + glyph_width(glyph) > end) break;
    place(glyph);
  }
  if (!fits && columns > 0) place(U'…');
  return x;
}

}  // namespace mote::tool
