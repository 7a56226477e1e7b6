#include "text/text_painter.h"

#include <fmt/format.h>

#include <utility>

#include "base/utf8.h"
#include "text/text_block.h"

namespace mote::tool {
namespace {

// Writes characters, with no more codes between them than it takes.
class Pen {
 public:
  void write(const Character& character) {
    if (std::exchange(style_, character.style) != character.style) codes_ += style_.codes();
    codes_ += character.bytes;
  }

  // Rows only go down. Terminals disagree about the width of much that is not ASCII.
  void write_at(size_t x, size_t y, const Character& character) {
    if (y > y_) codes_ += fmt::format("\x1b[{}B", y - y_);
    if (x != x_) codes_ += fmt::format("\x1b[{}G", x + 1);
    write(character);
    x_ = character.bytes.size() == 1 ? x + 1 : SIZE_MAX;
    y_ = y;
  }

  std::string finish() { return style_ == Style{} ? codes_ : codes_ + Style{}.codes(); }

  std::string finish_at_start() {
    if (codes_.empty()) return {};
    return finish() + '\r' + (y_ > 0 ? fmt::format("\x1b[{}A", y_) : "");
  }

 private:
  std::string codes_;
  Style style_;
  size_t x_ = 0;
  size_t y_ = 0;
};

}  // namespace

std::string plain_codes(const TextRow& row) {
  Pen pen;
  for (const Character& character : row.characters) pen.write(character);
  return pen.finish() + (row.ends_line ? "\n" : "");
}

TextPainter::TextPainter(const std::deque<TextRow>& rows, int columns, ColorDepth depth)
    : columns_(static_cast<size_t>(columns)),
      depth_(depth),
      originals_(columns_ * rows.size()),
      shown_(originals_) {
  for (size_t y = 0; y < rows.size(); ++y) {
    size_t x = 0;
    for (const Character& character : rows[y].characters) {
      originals_[y * columns_ + x] = character;
      known_fg_.emplace(character.style.fg.color(Style::kDefaultFg), character.style.fg);
      known_bg_.emplace(character.style.bg.color(Style::kDefaultBg), character.style.bg);
      x += static_cast<size_t>(character.width);
    }
  }
}

Ink TextPainter::ink_of(Rgba color, const std::map<Color, Ink>& known) const {
  const Color opaque = to_color(color) | 0xff;
  if (const auto found = known.find(opaque); found != known.end()) return found->second;
  const Color reduced = reduce_colors({U' ', opaque, opaque}, depth_).bg;
  switch (depth_) {
    case ColorDepth::TrueColor: return {Ink::Kind::Exact, reduced};
    case ColorDepth::Indexed256: return {Ink::Kind::Indexed, reduced};
    case ColorDepth::Basic16: return {Ink::Kind::Basic, reduced};
    case ColorDepth::None: break;
  }
  return {};
}

Character TextPainter::look_of(GridTile tile, const Character& original) const {
  const GridTile untouched = tile_of(original);
  const bool same_glyph = tile.glyph == untouched.glyph;
  if (same_glyph && tile.bg == untouched.bg && (tile.fg == untouched.fg || tile.glyph == U' '))
    return original;
  Character look;
  if (same_glyph) {
    look = original;
    look.style.attributes &= static_cast<uint16_t>(~Style::kReverse);
  } else if (tile.glyph != 0) {
    look.glyph = glyph_width(tile.glyph) > 0 ? tile.glyph : U'?';
    look.width = glyph_width(look.glyph);
    look.bytes.clear();
    append_utf8(look.bytes, look.glyph);
  }
  look.style.fg = look.glyph == U' ' ? Ink{} : ink_of(tile.fg, known_fg_);
  look.style.bg = ink_of(tile.bg, known_bg_);
  return look;
}

std::string TextPainter::update(std::span<const GridTile> tiles) {
  Pen pen;
  for (size_t i = 0; i < tiles.size(); ++i) {
    const size_t x = i % columns_;
    Character look = look_of(tiles[i], originals_[i]);
    if (x + static_cast<size_t>(look.width) > columns_) look = {.style = look.style};
    const bool wide = look.width == 2;
    if (look.bytes != shown_[i].bytes || look.style != shown_[i].style) pen.write_at(x, i / columns_, look);
    shown_[i] = std::move(look);
    if (wide) shown_[++i].bytes.clear();  // It matches nothing, so it is written once it is uncovered.
  }
  return pen.finish_at_start();
}

}  // namespace mote::tool
