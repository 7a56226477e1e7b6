// Which pixels a figure covers, and how much. Each figure is a field of signed distances: negative inside,
// exact near its edge and never too large elsewhere. That anti-aliases the edge, and lets a scan leap over
// what is plainly outside or inside.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "draw/figure.h"

namespace mote::draw {

// The pixels of a `width` by `height` output that the extent may touch.
Rect pixels_within(const Extent& extent, int32_t width, int32_t height);

// The points within `radius` of a line segment; a disc if the ends are the same.
class CapsuleField {
 public:
  CapsuleField(Point tail, Point head, double radius);

  Extent extent() const;
  // One thinner than a pixel is drawn a pixel wide, and fainter by this much.
  double strength() const { return strength_; }
  static size_t cost() { return 1; }
  // From 0 beside the tail to 1 beside the head.
  double along(Point p) const { return std::clamp(1 + dot(p - head_, gradient_), 0.0, 1.0); }
  double distance(Point p) const { return length(p - head_ + span_ * (1 - along(p))) - radius_; }

 private:
  Point head_;
  Point span_;
  Point gradient_;
  double radius_;
  double strength_;
};

class OvalField {
 public:
  explicit OvalField(const Oval& oval);

  Extent extent() const { return extent_; }
  double strength() const { return strength_; }
  static size_t cost() { return 2; }
  double distance(Point p) const;

 private:
  Extent extent_;
  Point centre_;
  Transform inverse_;
  double least_radius_ = 0;
  double inner_ = 0;
  double sweep_ = 1;
  Point start_normal_;
  Point end_normal_;
  double swell_ = 0;
  double strength_ = 0;
};

class PolygonField {
 public:
  explicit PolygonField(std::span<const Point> corners);

  Extent extent() const { return extent_; }
  double strength() const { return strength_; }
  size_t cost() const { return 1 + count_ / 4; }
  double distance(Point p) const {
    double farthest = dot(sides_[0].normal, p) - sides_[0].offset;
    for (size_t i = 1; i < count_; ++i)
      farthest = std::max(farthest, dot(sides_[i].normal, p) - sides_[i].offset);
    return farthest;
  }

 private:
  struct Side {
    Point normal;
    double offset = 0;
  };

  Extent extent_;
  std::array<Side, kMostCorners> sides_;
  size_t count_ = 0;
  double strength_ = 0;
};

// Calls `cover(x, y, count, share)` for each run of pixels that the field covers alike, and gives the work
// done, in pixels filled.
template <class Field, class Cover>
uint64_t scan(const Field& field, int32_t width, int32_t height, Cover cover) {
  if (!(field.strength() > 0)) return 0;
  const Rect area = pixels_within(field.extent(), width, height);
  const int32_t right = area.x + area.width;
  uint64_t work = 0;
  for (int32_t y = area.y; y < area.y + area.height; ++y) {
    for (int32_t x = area.x; x < right;) {
      const double distance = field.distance({x + 0.5, y + 0.5});
      const double margin = std::abs(distance) - 0.5;
      const int32_t run = margin >= 1 ? static_cast<int32_t>(std::min<double>(margin + 1, right - x)) : 1;
      work += field.cost();
      if (distance < 0.5) {
        cover(x, y, run, static_cast<float>(std::min(0.5 - distance, 1.0) * field.strength()));
        work += static_cast<uint64_t>(run - 1);
      }
      x += run;
    }
  }
  return work;
}

}  // namespace mote::draw
