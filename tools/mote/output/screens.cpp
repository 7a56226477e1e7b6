// The formats that hold what a terminal would show.
#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.h"
#include "output/formats.h"
#include "output/json.h"
#include "output/survey.h"
#include "terminal/screen_writer.h"

namespace mote::output {
namespace {

// A film of pixels is fitted to this many columns and rows, at two pixels a row.
constexpr float kUsualColumns = 80;
constexpr float kUsualRows = 24;
constexpr float kMostScreenScale = 8;

Framing terminal_framing(Film& film, const Wishes& wishes, GlyphSource& glyphs) {
  const Rect crop = wished_crop(film, wishes, glyphs);
  const float fit = std::min({kUsualColumns / static_cast<float>(crop.width),
                              2 * kUsualRows / static_cast<float>(crop.height), 1.0F});
  const float scale = fit * std::min(wishes.scale.value_or(1), kMostScreenScale);
  return {crop, {scale, scale}};
}

tool::Screen screen_of_cells(Tiles tiles, Rect crop) {
  tool::Screen screen(crop.width, crop.height);
  for (int32_t y = 0; y < crop.height; ++y) {
    for (int32_t x = 0; x < crop.width; ++x) {
      const GridTile& tile = tiles.at(crop.x + x, crop.y + y);
      screen.at(x, y) = {tile.glyph, to_color(tile.fg), to_color(tile.bg)};
    }
  }
  return screen;
}

tool::Screen screen_of_film(Film& film, const Framing& framing) {
  if (film.info().in_cells) return screen_of_cells(film.tiles(), framing.crop);
  const PictureSize size = picture_size(framing);
  tool::Screen screen(static_cast<int>(size.width), static_cast<int>(size.height + 1) / 2);
  film.paint_half_blocks(screen, camera_for(film.info(), framing.crop), framing.scale.x);
  return screen;
}

std::string cast_event(double seconds, std::string_view codes) {
  return fmt::format("[{:.6f}, \"o\", {}]\n", seconds, json_string(codes));
}

// A lit background becomes a shade, which the font may lack too.
char32_t shown_without_color(Film& film, tool::Tile tile) {
  return film.stand_in(tool::reduce_colors(tile, tool::ColorDepth::None).glyph);
}

std::string rows_as_text(Film& film, const tool::Screen& screen) {
  std::string text;
  for (int y = 0; y < screen.height(); ++y) {
    for (int x = 0; x < screen.width();) {
      const char32_t glyph = shown_without_color(film, screen.at(x, y));
      const int width = tool::glyph_width(glyph);
      const bool fits = width > 0 && x + width <= screen.width();
      append_utf8(text, fits ? glyph : U'?');
      x += fits ? width : 1;
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

void write_cast(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file) {
  const Framing framing = terminal_framing(film, wishes, glyphs);
  film.rewind("writing");
  const tool::Screen empty = screen_of_film(film, framing);
  file.write(fmt::format(R"({{"version": 2, "width": {}, "height": {}, "env": {{"TERM": "xterm-256color"}}}})"
                         "\n",
                         empty.width(), empty.height()));
  // With wrapping on, a last glyph that the player takes for wide would scroll the picture.
  file.write(cast_event(0, "\x1b[?25l\x1b[?7l"));

  const double rate = film.info().tick_rate;
  tool::ScreenWriter writer;
  int32_t ticks = 0;
  for (; film.advance(); ++ticks) {
    if (ticks % wishes.every.value_or(1) != 0) continue;
    const std::string codes = writer.update(screen_of_film(film, framing));
    if (!codes.empty()) file.write(cast_event(ticks / rate, codes));
  }
  file.write(cast_event(ticks / rate, fmt::format("\x1b[0m\x1b[{};1H\x1b[?7h\x1b[?25h", empty.height())));
}

void write_text(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file) {
  const Framing framing = terminal_framing(film, wishes, glyphs);
  film.rewind("writing");
  for (int32_t ticks = 0; const std::optional<int32_t> tick = film.advance(); ++ticks) {
    if (ticks % wishes.every.value_or(1) != 0) continue;
    file.write(fmt::format("tick {}\n{}", *tick, rows_as_text(film, screen_of_film(film, framing))));
  }
}

}  // namespace mote::output
