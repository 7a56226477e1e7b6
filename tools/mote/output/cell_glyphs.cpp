#include "output/cell_glyphs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace mote::output {
namespace {

// From U+2500 on, each character's arms east, south, west and north: 1 is light, 2 heavy and 3 double.
constexpr std::string_view kBoxArms =
    "1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 1100 2100 1200 2200 "  // ─━│┃┄┅┆┇┈┉┊┋┌┍┎┏
    "0110 0120 0210 0220 1001 2001 1002 2002 0011 0021 0012 0022 1101 2101 1102 1201 "  // ┐┑┒┓└┕┖┗┘┙┚┛├┝┞┟
    "1202 2102 2201 2202 0111 0121 0112 0211 0212 0122 0221 0222 1110 1120 2110 2120 "  // ┠┡┢┣┤┥┦┧┨┩┪┫┬┭┮┯
    "1210 1220 2210 2220 1011 1021 2011 2021 1012 1022 2012 2022 1111 1121 2111 2121 "  // ┰┱┲┳┴┵┶┷┸┹┺┻┼┽┾┿
    "1112 1211 1212 1122 2112 1221 2211 2122 2221 1222 2212 2222 1010 2020 0101 0202 "  // ╀╁╂╃╄╅╆╇╈╉╊╋╌╍╎╏
    "3030 0303 3100 1300 3300 0130 0310 0330 3001 1003 3003 0031 0013 0033 3101 1303 "  // ═║╒╓╔╕╖╗╘╙╚╛╜╝╞╟
    "3303 0131 0313 0333 3130 1310 3330 3031 1013 3033 3131 1313 3333 1100 0110 0011 "  // ╠╡╢╣╤╥╦╧╨╩╪╫╬╭╮╯
    "1001 0000 0000 0000 0010 0001 1000 0100 0020 0002 2000 0200 2010 0201 1020 0102 "  // ╰╱╲╳╴╵╶╷╸╹╺╻╼╽╾╿
    "";

// From U+2596 on, the quarters that are filled: 1 is top left, 2 top right, 4 bottom left and 8 bottom right.
constexpr std::array<int, 10> kQuarters{4, 8, 1, 13, 9, 7, 11, 2, 6, 14};

struct Stencil {
  int32_t width = 0;
  int32_t height = 0;
  std::vector<uint8_t> bytes = std::vector<uint8_t>(static_cast<size_t>(width) * static_cast<size_t>(height));

  uint8_t& at(int32_t x, int32_t y) {
    return bytes[static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x)];
  }

  void fill(int32_t left, int32_t top, int32_t right, int32_t bottom, uint8_t cover = 255) {
    for (int32_t y = std::max(top, 0); y < std::min(bottom, height); ++y) {
      for (int32_t x = std::max(left, 0); x < std::min(right, width); ++x) at(x, y) = cover;
    }
  }

  void fill_eighths(int32_t left, int32_t top, int32_t right, int32_t bottom) {
    fill((left * width + 3) / 8, (top * height + 3) / 8, (right * width + 4) / 8, (bottom * height + 4) / 8);
  }

  // Covers the pixels where `distance(x, y)` is negative, with a soft edge.
  template <class Distance>
  void shade(Distance distance) {
    for (int32_t y = 0; y < height; ++y) {
      for (int32_t x = 0; x < width; ++x) {
        const double cover = std::clamp(0.5 - distance(x + 0.5, y + 0.5), 0.0, 1.0);
        at(x, y) = std::max(at(x, y), static_cast<uint8_t>(255 * cover));
      }
    }
  }

  int32_t stroke() const { return std::max((std::min(width, height) + 4) / 8, 1); }
};

void draw_block(char32_t glyph, Stencil& stencil) {
  const auto past = [&](char32_t first) { return static_cast<int32_t>(glyph - first); };
  if (glyph == U'▀') return stencil.fill_eighths(0, 0, 8, 4);
  if (glyph <= U'█') return stencil.fill_eighths(0, 7 - past(U'▁'), 8, 8);
  if (glyph <= U'▏') return stencil.fill_eighths(0, 0, 8 - past(U'█'), 8);
  if (glyph == U'▐') return stencil.fill_eighths(4, 0, 8, 8);
  if (glyph <= U'▓')
    return stencil.fill(0, 0, stencil.width, stencil.height, static_cast<uint8_t>(64 * past(U'▐')));
  if (glyph == U'▔') return stencil.fill_eighths(0, 0, 8, 1);
  if (glyph == U'▕') return stencil.fill_eighths(7, 0, 8, 8);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int32_t left = quarter % 2 * 4;
    const int32_t top = quarter / 2 * 4;
    if ((kQuarters.at(glyph - U'▖') >> quarter & 1) != 0) stencil.fill_eighths(left, top, left + 4, top + 4);
  }
}

// One arm, `thickness` wide, from the edge to the far side of a central square of side `hub`.
void draw_arm(Stencil& stencil, size_t arm, int32_t thickness, int32_t hub, uint8_t cover) {
  const bool level = arm % 2 == 0;
  const int32_t length = level ? stencil.width : stencil.height;
  const int32_t side = ((level ? stencil.height : stencil.width) - thickness) / 2;
  const int32_t from = arm < 2 ? (length - hub) / 2 : 0;
  const int32_t to = arm < 2 ? length : (length - hub) / 2 + hub;
  if (level) {
    stencil.fill(from, side, to, side + thickness, cover);
  } else {
    stencil.fill(side, from, side + thickness, to, cover);
  }
}

void draw_dashes(char32_t glyph, Stencil& stencil) {
  const bool two = glyph >= U'╌' && glyph <= U'╏';
  if (!two && (glyph < U'┄' || glyph > U'┋')) return;
  const int32_t dashes = two ? 2 : 3 + static_cast<int32_t>(glyph >= U'┈');
  const bool level = (glyph & 2) == 0;
  for (int32_t dash = 1; dash <= dashes; ++dash) {
    const int32_t end = dash * (level ? stencil.width : stencil.height) / dashes;
    const int32_t start = end - std::max(stencil.stroke() * 2 / dashes, 1);
    stencil.fill(level ? start : 0, level ? 0 : start, level ? end : stencil.width,
                 level ? stencil.height : end, 0);
  }
}

// A double line is a wide one with its middle cut out.
void draw_box(char32_t glyph, Stencil& stencil) {
  const std::string_view arms = kBoxArms.substr(size_t{5} * (glyph - U'─'), 4);
  const int32_t stroke = stencil.stroke();
  const auto thickness = [&](size_t arm) { return (arms[arm % 4] - '0') * stroke; };
  const auto hub = [&](size_t arm) { return std::max({thickness(arm + 1), thickness(arm + 3), stroke}); };
  for (size_t arm = 0; arm < 4; ++arm) draw_arm(stencil, arm, thickness(arm), hub(arm), 255);
  for (size_t arm = 0; arm < 4; ++arm) {
    if (arms[arm] == '3') draw_arm(stencil, arm, stroke, hub(arm) > stroke ? stroke : -stroke, 0);
  }
  if (glyph == U'═' || glyph == U'║') draw_arm(stencil, glyph - U'═', stroke, stroke, 0);
  draw_dashes(glyph, stencil);
}

void draw_diagonals(char32_t glyph, Stencil& stencil) {
  const double width = stencil.width;
  const double height = stencil.height;
  const double length = std::sqrt(width * width + height * height);
  const double half = stencil.stroke() / 2.0;
  if (glyph != U'╲')
    stencil.shade(
        [&](double x, double y) { return std::abs((width - x) * height - y * width) / length - half; });
  if (glyph != U'╱')
    stencil.shade([&](double x, double y) { return std::abs(x * height - y * width) / length - half; });
}

void draw_braille(char32_t glyph, Stencil& stencil) {
  constexpr std::array<std::pair<int, int>, 8> kDots{
      {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}}};
  const double radius = std::min(stencil.width / 5.0, stencil.height / 9.0);
  for (size_t dot = 0; dot < kDots.size(); ++dot) {
    if ((glyph >> dot & 1) == 0) continue;
    stencil.shade([&](double x, double y) {
      const double dx = x - (kDots[dot].first + 0.5) * stencil.width / 2;
      const double dy = y - (kDots[dot].second + 0.5) * stencil.height / 4;
      return std::sqrt(dx * dx + dy * dy) - radius;
    });
  }
}

}  // namespace

std::optional<std::vector<uint8_t>> draw_cell_glyph(char32_t glyph, int32_t width, int32_t height) {
  Stencil stencil{width, height};
  if (glyph >= U'╱' && glyph <= U'╳') {
    draw_diagonals(glyph, stencil);
  } else if (glyph >= U'─' && glyph <= U'╿') {
    draw_box(glyph, stencil);
  } else if (glyph >= U'▀' && glyph <= U'▟') {
    draw_block(glyph, stencil);
  } else if (glyph >= 0x2800 && glyph <= 0x28ff) {
    draw_braille(glyph, stencil);
  } else {
    return std::nullopt;
  }
  return std::move(stencil.bytes);
}

}  // namespace mote::output
