// Which pixels a triangle covers, by a graphics card's rule: of two that share an edge, just one gets each.
#pragma once

#include "draw/coverage.h"

namespace mote::draw {

// Calls `cover(x, y, weights)` for each, with the weights of the corners there, and gives the work done.
template <class Cover>
uint64_t scan_triangle(const std::array<Point, 3>& corners, int32_t width, int32_t height, Cover cover) {
  const double area = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (!(std::abs(area) > 1e-9)) return 0;
  const auto first_at = [](double place, int32_t limit) {
    return static_cast<int32_t>(std::clamp(std::ceil(place - 0.5), 0.0, 1.0 * limit));
  };
  std::array<Point, 3> sorted = corners;
  std::ranges::sort(sorted, {}, &Point::y);
  const auto [top, middle, bottom] = sorted;
  const auto x_at = [](Point upper, Point lower, double y) {
    return upper.x + (lower.x - upper.x) * ((y - upper.y) / (lower.y - upper.y));
  };
  const double per_area = 1 / area;
  uint64_t work = 0;
  for (int32_t y = first_at(top.y, height), end = first_at(bottom.y, height); y < end; ++y) {
    const double level = y + 0.5;
    const double one = x_at(top, bottom, level);
    const double other = level < middle.y ? x_at(top, middle, level) : x_at(middle, bottom, level);
    const int32_t left = first_at(std::min(one, other), width);
    const int32_t right = first_at(std::max(one, other), width);
    for (int32_t x = left; x < right; ++x) {
      const Point p = Point{x + 0.5, level} - corners[0];
      const double second = cross(p, corners[2] - corners[0]) * per_area;
      const double third = cross(corners[1] - corners[0], p) * per_area;
      cover(x, y, std::array{1 - second - third, second, third});
    }
    work += static_cast<uint64_t>(right - left) + 1;
  }
  return work;
}

}  // namespace mote::draw
