#include "terminal/palette.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

namespace mote::tool {
namespace {

// xterm's defaults.
constexpr std::array<Color, 16> kBasicColors{
    0x000000ff, 0xcd0000ff, 0x00cd00ff, 0xcdcd00ff, 0x0000eeff, 0xcd00cdff, 0x00cdcdff, 0xe5e5e5ff,
    0x7f7f7fff, 0xff0000ff, 0x00ff00ff, 0xffff00ff, 0x5c5cffff, 0xff00ffff, 0x00ffffff, 0xffffffff};
constexpr Color kBasicBlack = 0;
constexpr Color kBasicGrey = 8;
constexpr std::array<uint32_t, 6> kCubeLevels{0, 95, 135, 175, 215, 255};

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

int color_distance(Color a, Color b) {
  const auto squared = [](uint32_t x, uint32_t y) {
    const int difference = static_cast<int>(x) - static_cast<int>(y);
    return difference * difference;
  };
  return 3 * squared(red(a), red(b)) + 4 * squared(green(a), green(b)) + 2 * squared(blue(a), blue(b));
}

uint32_t brightest_channel(Color color) { return std::max({red(color), green(color), blue(color)}); }

Color nearest_of_16(Color color) {
  const auto distance = [&](Color basic) { return color_distance(basic, color); };
  return static_cast<Color>(std::ranges::min_element(kBasicColors, {}, distance) - kBasicColors.begin());
}

// The first 16 are left out, since themes change them.
Color nearest_of_256(Color color) {
  const auto level = [](uint32_t channel) {
    return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40;
  };
  const uint32_t r = level(red(color));
  const uint32_t g = level(green(color));
  const uint32_t b = level(blue(color));
  const uint32_t mean = (red(color) + green(color) + blue(color)) / 3;
  const uint32_t step = std::min(23U, (std::max(mean, 3U) - 3) / 10);
  const uint32_t grey = 8 + 10 * step;
  const bool grey_is_nearer = color_distance(color, rgba(grey, grey, grey)) <
                              color_distance(color, rgba(kCubeLevels[r], kCubeLevels[g], kCubeLevels[b]));
  return grey_is_nearer ? 232 + step : 16 + 36 * r + 6 * g + b;
}

char32_t glyph_without_color(Tile tile) {
  constexpr uint32_t kDimmestLit = 72;
  const bool top_is_lit = brightest_channel(tile.fg) >= kDimmestLit;
  const uint32_t background = brightest_channel(tile.bg);
  if (tile.glyph == U'▀') return U" ▀▄█"[(top_is_lit ? 1 : 0) + (background >= kDimmestLit ? 2 : 0)];
  if (background < kDimmestLit || (tile.glyph != U' ' && tile.glyph != U'·')) return tile.glyph;
  return U"░▒▓█"[(background - kDimmestLit) * 4 / (256 - kDimmestLit)];
}

}  // namespace

bool terminal_is_dumb() { return environment("TERM") == "dumb"; }

ColorDepth color_depth_from_environment() {
  const std::string_view term = environment("TERM");
  const std::string_view color_term = environment("COLORTERM");
  if (!environment("NO_COLOR").empty() || terminal_is_dumb()) return ColorDepth::None;
  if (color_term == "truecolor" || color_term == "24bit" || term.ends_with("-direct")) {
    return ColorDepth::TrueColor;
  }
  // Windows consoles set no TERM, and each that knows escape sequences has true colour.
  if (term.empty() && environment("OS") == "Windows_NT") return ColorDepth::TrueColor;
  for (const std::string_view name : {"kitty", "alacritty", "foot", "wezterm", "ghostty"}) {
    if (term.find(name) != std::string_view::npos) return ColorDepth::TrueColor;
  }
  return term.find("256") != std::string_view::npos ? ColorDepth::Indexed256 : ColorDepth::Basic16;
}

Color palette_color(uint32_t number) {
  if (number < kBasicColors.size()) return kBasicColors[number];
  if (number >= 232) {
    const uint32_t grey = 8 + 10 * (number - 232);
    return rgba(grey, grey, grey);
  }
  const uint32_t place = number - 16;
  return rgba(kCubeLevels[place / 36], kCubeLevels[place / 6 % 6], kCubeLevels[place % 6]);
}

Tile reduce_colors(Tile tile, ColorDepth depth) {
  switch (depth) {
    case ColorDepth::TrueColor: return {tile.glyph, tile.fg | 0xff, tile.bg | 0xff};
    case ColorDepth::Indexed256: return {tile.glyph, nearest_of_256(tile.fg), nearest_of_256(tile.bg)};
    case ColorDepth::None: return {glyph_without_color(tile), 0, 0};
    case ColorDepth::Basic16: break;
  }
  Tile reduced{tile.glyph, nearest_of_16(tile.fg), nearest_of_16(tile.bg)};
  const bool vanished = reduced.fg == reduced.bg && tile.fg != tile.bg && tile.glyph != U'▀';
  if (vanished) reduced.fg = reduced.bg == kBasicBlack ? kBasicGrey : kBasicBlack;
  return reduced;
}

}  // namespace mote::tool
