#include "terminal/screen_writer.h"

#include <fmt/format.h>

#include <iterator>

#include "base/utf8.h"

namespace mote::tool {
namespace {

constexpr Tile kCoveredByWideGlyph{0, 0, 0};

// Terminals disagree about the width of symbols and emoji, but not of these.
bool has_certain_width(char32_t glyph) { return glyph < 0x250 || (glyph >= U'─' && glyph <= U'▟'); }

}  // namespace

std::string ScreenWriter::update(const Screen& screen) {
  Screen next = as_shown(screen);
  const bool whole = next.width() != shown_.width() || next.height() != shown_.height();
  std::string codes;
  if (whole) {
    codes = "\x1b[0m\x1b[2J";
    cursor_.reset();
    fg_.reset();
    bg_.reset();
  }
  for (int y = 0; y < next.height(); ++y) {
    for (int x = 0; x < next.width(); ++x) {
      const Tile tile = next.at(x, y);
      if (tile == kCoveredByWideGlyph || (!whole && tile == shown_.at(x, y))) continue;
      move_to({x, y}, codes);
      if (tile.glyph != U' ') set_color(false, tile.fg, codes);
      set_color(true, tile.bg, codes);
      append_utf8(codes, tile.glyph);
      cursor_ = has_certain_width(tile.glyph) ? std::optional(Cell{x + 1, y}) : std::nullopt;
    }
  }
  shown_ = std::move(next);
  return codes;
}

// Two tiles are equal here if they look the same.
Screen ScreenWriter::as_shown(const Screen& screen) const {
  Screen shown(screen.width(), screen.height(), kCoveredByWideGlyph);
  for (int y = 0; y < screen.height(); ++y) {
    for (int x = 0; x < screen.width();) {
      Tile tile = screen.at(x, y);
      if (tile.glyph == 0) tile.glyph = U' ';
      const int width = glyph_width(tile.glyph);
      const bool fits = width > 0 && x + width <= screen.width();
      if (!fits) tile.glyph = U'?';
      tile = reduce_colors(tile, depth_);
      if (tile.glyph == U' ') tile.fg = 0;
      shown.at(x, y) = tile;
      x += fits ? width : 1;
    }
  }
  return shown;
}

void ScreenWriter::move_to(Cell cell, std::string& codes) {
  if (cursor_ != cell) fmt::format_to(std::back_inserter(codes), "\x1b[{};{}H", cell.y + 1, cell.x + 1);
}

void ScreenWriter::set_color(bool background, Color color, std::string& codes) {
  std::optional<Color>& current = background ? bg_ : fg_;
  if (current == color) return;
  current = color;
  const uint32_t base = background ? 40 : 30;
  const auto out = std::back_inserter(codes);
  switch (depth_) {
    case ColorDepth::TrueColor:
      fmt::format_to(out, "\x1b[{};2;{};{};{}m", base + 8, red(color), green(color), blue(color));
      break;
    case ColorDepth::Indexed256: fmt::format_to(out, "\x1b[{};5;{}m", base + 8, color); break;
    case ColorDepth::Basic16: fmt::format_to(out, "\x1b[{}m", base + (color < 8 ? color : color + 52)); break;
    case ColorDepth::None: break;
  }
}

std::string as_one_frame(const std::string& codes) {
  return codes.empty() ? codes : "\x1b[?2026h" + codes + "\x1b[?2026l";
}

}  // namespace mote::tool
