#pragma once

#include <array>
#include <cmath>
#include <optional>

namespace mote::draw {

template <class Real>
struct PointOf {
  Real x = 0;
  Real y = 0;

  friend PointOf operator+(PointOf a, PointOf b) { return {a.x + b.x, a.y + b.y}; }
  friend PointOf operator-(PointOf a, PointOf b) { return {a.x - b.x, a.y - b.y}; }
  friend PointOf operator*(PointOf a, Real k) { return {a.x * k, a.y * k}; }
  friend Real dot(PointOf a, PointOf b) { return a.x * b.x + a.y * b.y; }
  friend Real cross(PointOf a, PointOf b) { return a.x * b.y - a.y * b.x; }
  friend Real length(PointOf a) { return std::sqrt(dot(a, a)); }
  friend PointOf perpendicular(PointOf a) { return {-a.y, a.x}; }

  template <class Other>
  PointOf<Other> as() const {
    return {static_cast<Other>(x), static_cast<Other>(y)};
  }
};

// Scripts' shapes are worked out in doubles, so that a huge one still has its edge in the right place.
using Point = PointOf<double>;
using Spot = PointOf<float>;

template <class Real>
struct TransformOf {
  PointOf<Real> origin;
  PointOf<Real> x_axis{1, 0};
  PointOf<Real> y_axis{0, 1};

  PointOf<Real> vector(PointOf<Real> v) const { return x_axis * v.x + y_axis * v.y; }
  PointOf<Real> point(PointOf<Real> p) const { return origin + vector(p); }
  // First `inner`, then this.
  TransformOf after(const TransformOf& inner) const {
    return {point(inner.origin), vector(inner.x_axis), vector(inner.y_axis)};
  }

  template <class Other>
  TransformOf<Other> as() const {
    return {origin.template as<Other>(), x_axis.template as<Other>(), y_axis.template as<Other>()};
  }
};

using Transform = TransformOf<double>;

template <class Real>
struct ExtentOf {
  PointOf<Real> least;
  PointOf<Real> most;

  bool meets(const ExtentOf& other) const {
    return most.x > other.least.x && most.y > other.least.y && least.x < other.most.x &&
           least.y < other.most.y;
  }
};

using Extent = ExtentOf<double>;

// Of the square from -1 to 1.
template <class Real>
ExtentOf<Real> extent_of(const TransformOf<Real>& frame) {
  const PointOf<Real> reach{std::abs(frame.x_axis.x) + std::abs(frame.y_axis.x),
                            std::abs(frame.x_axis.y) + std::abs(frame.y_axis.y)};
  return {frame.origin - reach, frame.origin + reach};
}

// Takes the output back to the frame's own coordinates. Nothing if the frame is flat.
inline std::optional<Transform> inverse_of(const Transform& frame) {
  const double area = cross(frame.x_axis, frame.y_axis);
  if (!(std::abs(area) > 1e-12)) return std::nullopt;
  const Transform linear{{},
                         Point{frame.y_axis.y, -frame.x_axis.y} * (1 / area),
                         Point{-frame.y_axis.x, frame.x_axis.x} * (1 / area)};
  return linear.after({frame.origin * -1});
}

// Around all that `to_output` takes to the screen. Nothing if it is flat.
inline std::optional<Extent> window_of(const Extent& screen, const Transform& to_output) {
  const std::optional<Transform> inverse = inverse_of(to_output);
  if (!inverse) return std::nullopt;
  const Point half = (screen.most - screen.least) * 0.5;
  return extent_of(inverse->after({screen.least + half, {half.x, 0}, {0, half.y}}));
}

// The cosine and sine of so many whole turns, good to 1e-6: plenty for a picture, quick, and the same on
// every machine. An angle that is NaN or too large to mean anything counts as 0.
inline Point direction_of(double turns) {
  if (!(std::abs(turns) < 1e8)) return {1, 0};
  const auto quarters = static_cast<int>(turns * 4 + std::copysign(0.5, turns));
  const double a = (turns * 4 - quarters) * 1.5707963267948966;
  const double aa = a * a;
  const Point near{1 + aa * (-1.0 / 2 + aa * (1.0 / 24 + aa * (-1.0 / 720 + aa * (1.0 / 40320)))),
                   a * (1 + aa * (-1.0 / 6 + aa * (1.0 / 120 + aa * (-1.0 / 5040))))};
  // By a table, since a branch on a random angle would often be guessed wrong.
  static constexpr std::array<double, 5> kSines{0, 1, 0, -1, 0};
  const auto quarter = static_cast<size_t>(quarters & 3);
  return near * kSines[quarter + 1] + perpendicular(near) * kSines[quarter];
}

}  // namespace mote::draw
