// The pictures that Mote makes itself, as formulas: textures are made from them, and pixels use them
// directly.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "draw/blend.h"

namespace mote::draw {

// Band is the breadth of a ribbon. Missing stands for an image that the host has not given.
enum class Stock : uint8_t { Disc, Glow, Band, Missing, Spark, Flare, Ring, Star, Smoke };
inline constexpr uint32_t kSmokeFrames = 4;  // They follow Stock::Smoke.
inline constexpr uint32_t kStockPictures = static_cast<uint32_t>(Stock::Smoke) + kSmokeFrames;

struct StockTexel {
  double share = 0;  // How much it covers.
  double shade = 1;  // From black to white.

  static constexpr uint8_t byte_of(double value) {
    return static_cast<uint8_t>(std::min(static_cast<int32_t>(256 * value), 255));
  }
  constexpr uint8_t alpha() const { return byte_of(share); }
  constexpr Color premultiplied() const { return byte_of(share * shade) * 0x01010100U | alpha(); }
};

namespace stock {

constexpr double unit(double value) { return value < 0 ? 0 : value > 1 ? 1 : value; }
constexpr double size_of(double value) { return value < 0 ? -value : value; }
constexpr double smooth(double from, double to, double value) {
  const double t = unit((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}
constexpr double root(double value) {
  if (!std::is_constant_evaluated()) return std::sqrt(value);
  double guess = 1;
  for (int i = 0; i < 8; ++i) guess = (guess + value / guess) / 2;
  return guess;
}

// A needle along `along`. One thinner than a texel is widened, and fainter for it.
constexpr double ray(double along, double across, double length, double width, double texel) {
  if (size_of(across) >= width + texel) return 0;
  const double left = unit(1 - size_of(along) / length);
  const double wanted = width * (0.25 + 0.75 * left);
  const double drawn = wanted + texel;
  return left * glow_share(across * across / (drawn * drawn)) * (wanted + 0.5 * texel) / drawn;
}

// As lights overlap.
constexpr double both(double a, double b) { return a + b - a * b; }

constexpr double spark(double x, double y, double texel) {
  const double squared = x * x + y * y;
  const double upright = both(ray(x, y, 1, 0.16, texel), ray(y, x, 1, 0.16, texel));
  const double u = (x + y) * 0.7071;
  const double v = (x - y) * 0.7071;
  const double slanted = both(ray(u, v, 0.5, 0.08, texel), ray(v, u, 0.5, 0.08, texel));
  const double core = both(glow_share(squared / 0.11), 0.3 * glow_share(squared / 0.5));
  return both(both(unit(1.25 * upright), 0.6 * slanted), core);
}

constexpr double flare(double x, double y, double texel) {
  struct Beam {
    double cosine, sine, length, strength;
  };
  constexpr std::array<Beam, 6> kBeams{{{1, 0, 1, 0.75},
                                        {0.866, 0.5, 0.62, 0.3},
                                        {0.5, 0.866, 0.82, 0.4},
                                        {0, 1, 0.66, 0.3},
                                        {-0.5, 0.866, 0.82, 0.4},
                                        {-0.866, 0.5, 0.62, 0.3}}};
  const double squared = x * x + y * y;
  const double left = unit(1 - squared);
  if (left == 0) return 0;
  double share = unit(1.35 * left * left / (1 + 22 * squared));
  for (const auto& [cosine, sine, length, strength] : kBeams)
    share = both(share, strength * ray(x * cosine + y * sine, y * cosine - x * sine, length, 0.09, texel));
  return share;
}

// A shock: sharp outside, with a wake inside.
constexpr double ring(double x, double y, double texel) {
  const double radius = root(x * x + y * y);
  const double crest = 0.93 - texel / 2;
  if (radius > crest) return 1 - smooth(crest, 1, radius);
  const double wake = smooth(0.45, crest, radius);
  return both(smooth(crest - 0.09 - texel, crest, radius), 0.3 * wake * wake);
}

constexpr double star(double x, double y, double texel) {
  constexpr std::array<std::array<double, 2>, 3> kTips{{{0, -1}, {0.9511, -0.309}, {0.5878, 0.809}}};
  double along = -1;
  double across = 0;
  for (const auto& [tip_x, tip_y] : kTips) {
    const double toward = size_of(x) * tip_x + y * tip_y;
    if (toward <= along) continue;
    along = toward;
    across = size_of(size_of(x) * tip_y - y * tip_x);
  }
  const double outside = (along - 0.96) * 0.42 + across * 0.9075;
  return unit(0.5 - outside / texel);
}

// Smooth, from 0 to 1, for coordinates above 0.
constexpr double noise(double x, double y, uint32_t seed) {
  const auto column = static_cast<uint32_t>(x);
  const auto row = static_cast<uint32_t>(y);
  const auto corner = [&](uint32_t right, uint32_t down) {
    uint32_t hash = (column + right) * 0x9e3779b1U + (row + down) * 0x85ebca77U + seed * 0xc2b2ae3dU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return ((hash ^ hash >> 13) * 0x297a2d39U >> 16) * (1.0 / 65535);
  };
  const double across = smooth(0, 1, x - column);
  const double top = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * across;
  const double bottom = corner(0, 1) + (corner(1, 1) - corner(0, 1)) * across;
  return top + (bottom - top) * smooth(0, 1, y - row);
}

constexpr StockTexel smoke(double x, double y, double texel, uint32_t frame) {
  const double left = 1 - x * x - y * y;
  if (left <= 0) return {};
  // Each finer layer is turned, which hides the grid, and fades out where texels are too large for it.
  const double lumps = noise(2.3 * x + 9.4, 2.3 * y + 9.7, frame) - 0.5;
  const double curls =
      (noise(4 * x + 3 * y + 20, 4 * y - 3 * x + 20, frame + 4) - 0.5) * unit(1.5 - 4 * texel);
  const double wisps =
      (noise(4 * x - 10 * y + 30, 4 * y + 10 * x + 30, frame + 8) - 0.5) * unit(1.5 - 9 * texel);
  const double density = left + 0.62 * lumps + 0.36 * curls + 0.15 * wisps;
  return {0.94 * smooth(0.16, 1, density) * smooth(0, 0.3, left),
          unit(0.88 + 0.14 * lumps + 0.24 * curls + 0.13 * wisps - 0.1 * y - 0.04 * x)};
}

// A crossed box.
constexpr double missing(double x, double y, double texel) {
  const double from_line = std::min(1 - std::max(size_of(x), size_of(y)), size_of(size_of(x) - size_of(y)));
  return 0.2 + 0.8 * unit(0.5 + (0.12 - from_line) / texel);
}

}  // namespace stock

// At a point of the square from -1 to 1, in a copy whose texels are `texel` wide.
constexpr StockTexel stock_texel(Stock picture, double x, double y, double texel) {
  switch (picture) {
    // Near the edge, (1 - squared) / 2 is the distance from it.
    case Stock::Disc: return {stock::unit(0.5 + (1 - (x * x + y * y)) / (2 * texel))};
    case Stock::Glow: return {glow_share(x * x + y * y)};
    case Stock::Band: return {stock::unit((1 - stock::size_of(y)) / texel)};
    case Stock::Missing: return {stock::missing(x, y, texel)};
    case Stock::Spark: return {stock::spark(x, y, texel)};
    case Stock::Flare: return {stock::flare(x, y, texel)};
    case Stock::Ring: return {stock::ring(x, y, texel)};
    case Stock::Star: return {stock::star(x, y, texel)};
    default:
      return stock::smoke(x, y, texel, static_cast<uint32_t>(picture) - static_cast<uint32_t>(Stock::Smoke));
  }
}

// Each comes in these sizes, since a large picture drawn small would shimmer on a renderer with no mipmaps.
inline constexpr std::array<int32_t, 4> kStockSides{4, 12, 48, 124};

// The largest radius that each but the last is drawn at.
inline constexpr std::array<float, 3> kStockRadii{2.5F, 8, 32};

inline uint32_t stock_size(float squared_radius) {
  const auto is_past = [&](size_t size) {
    return squared_radius > kStockRadii[size] * kStockRadii[size] ? 1U : 0U;
  };
  return is_past(0) + is_past(1) + is_past(2);
}

}  // namespace mote::draw
