#include "draw/coverage.h"

namespace mote::draw {
namespace {

constexpr double kFlat = 1e-12;

Point unit_or_zero(Point v) {
  const double size = length(v);
  return size > kFlat ? v * (1 / size) : Point{};
}

Extent grown(const Extent& extent, double margin) {
  return {extent.least - Point{margin, margin}, extent.most + Point{margin, margin}};
}

Extent extent_of_points(std::span<const Point> points) {
  Extent extent{points[0], points[0]};
  for (const Point point : points) {
    extent.least = {std::min(extent.least.x, point.x), std::min(extent.least.y, point.y)};
    extent.most = {std::max(extent.most.x, point.x), std::max(extent.most.y, point.y)};
  }
  return extent;
}

// NaN gives 0.
int32_t pixel_at(double place, int32_t limit) {
  return place > 0 ? static_cast<int32_t>(std::min<double>(place, limit)) : 0;
}

}  // namespace

Rect pixels_within(const Extent& extent, int32_t width, int32_t height) {
  constexpr double kRoundUp = 0.999;
  const int32_t left = pixel_at(extent.least.x, width);
  const int32_t top = pixel_at(extent.least.y, height);
  const int32_t right = pixel_at(extent.most.x + kRoundUp, width);
  const int32_t bottom = pixel_at(extent.most.y + kRoundUp, height);
  return right > left && bottom > top ? Rect{left, top, right - left, bottom - top} : Rect{};
}

CapsuleField::CapsuleField(Point tail, Point head, double radius)
    : head_(head), span_(head - tail), radius_(std::max(radius, 0.5)) {
  const double squared = dot(span_, span_);
  if (squared > kFlat) gradient_ = span_ * (1 / squared);
  const double thinness = radius / radius_;
  strength_ = squared > 1 ? thinness : thinness * thinness;
}

Extent CapsuleField::extent() const {
  return grown(extent_of_points(std::array{head_ - span_, head_}), radius_);
}

OvalField::OvalField(const Oval& oval) : centre_(oval.frame.origin), inner_(oval.inner), sweep_(oval.sweep) {
  const Transform& frame = oval.frame;
  const std::optional<Transform> inverse = inverse_of(frame);
  if (!inverse) return;
  inverse_ = *inverse;
  const double area = cross(frame.x_axis, frame.y_axis);
  least_radius_ =
      std::abs(area) / std::sqrt(dot(frame.x_axis, frame.x_axis) + dot(frame.y_axis, frame.y_axis));

  const double clockwise = area > 0 ? 1 : -1;
  start_normal_ = unit_or_zero(perpendicular(frame.vector(direction_of(oval.start)))) * -clockwise;
  end_normal_ = unit_or_zero(perpendicular(frame.vector(direction_of(oval.start + sweep_)))) * clockwise;

  const double radius = std::min(length(frame.x_axis), length(frame.y_axis));
  const double thickness = std::min(inner_ > 0 ? radius * (1 - inner_) : 2 * radius, 1.0);
  swell_ = (1 - thickness) / 2;
  strength_ = thickness * std::min(2 * std::max(length(frame.x_axis), length(frame.y_axis)), 1.0);
  extent_ = grown(extent_of(frame), swell_);
}

double OvalField::distance(Point p) const {
  const Point offset = p - centre_;
  const Point own = inverse_.vector(offset);
  const double level = length(own);
  const double beyond = inner_ > 0 ? std::max(level - 1, inner_ - level) : level - 1;
  double distance = beyond * least_radius_;
  if (std::abs(distance) < 2 && level > kFlat) {
    const double slope = length(Point{dot(own, inverse_.x_axis), dot(own, inverse_.y_axis)}) / level;
    distance = std::clamp(beyond / slope, -2.0, 2.0);
  }
  distance -= swell_;
  if (sweep_ >= 1) return distance;
  const double before = dot(offset, start_normal_);
  const double after = dot(offset, end_normal_);
  return std::max(distance, sweep_ <= 0.5 ? std::max(before, after) : std::min(before, after));
}

PolygonField::PolygonField(std::span<const Point> corners) : extent_(grown(extent_of_points(corners), 0.5)) {
  double twice_area = 0;
  for (size_t i = 2; i < corners.size(); ++i) {
    twice_area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  if (!(std::abs(twice_area) > kFlat)) return;

  double thinnest = 1;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Point along = unit_or_zero(corners[(i + 1) % corners.size()] - corners[i]);
    if (dot(along, along) == 0) continue;
    const Point normal = perpendicular(along) * (twice_area > 0 ? -1 : 1);
    // The corner nearer the picture gives the more exact offset.
    const Point next = corners[(i + 1) % corners.size()];
    const double offset = dot(normal, dot(next, next) < dot(corners[i], corners[i]) ? next : corners[i]);
    double depth = 0;
    for (const Point corner : corners) depth = std::max(depth, offset - dot(normal, corner));
    depth = std::min(depth, 1.0);
    thinnest = std::min(thinnest, depth);
    sides_[count_++] = {normal, offset + (1 - depth) / 2};
  }
  if (count_ < 3) return;
  double widest = 0;
  for (const Point corner : corners) widest = std::max(widest, length(corner - corners[0]));
  strength_ = thinnest * std::min(widest, 1.0);
}

}  // namespace mote::draw
