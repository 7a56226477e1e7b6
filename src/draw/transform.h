#pragma once

#include <cmath>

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
};

using Transform = TransformOf<double>;

// The cosine and sine of so many whole turns, good to 1e-6: plenty for a picture, quick, and the same on
// every machine. An angle that is NaN or too large to mean anything counts as 0.
inline Point direction_of(double turns) {
  if (!(std::abs(turns) < 1e8)) return {1, 0};
  const auto quarters = static_cast<int>(turns * 4 + (turns < 0 ? -0.5 : 0.5));
  const double a = (turns * 4 - quarters) * 1.5707963267948966;
  const double aa = a * a;
  const Point near{1 + aa * (-1.0 / 2 + aa * (1.0 / 24 + aa * (-1.0 / 720 + aa * (1.0 / 40320)))),
                   a * (1 + aa * (-1.0 / 6 + aa * (1.0 / 120 + aa * (-1.0 / 5040))))};
  const Point turned = (quarters & 1) != 0 ? perpendicular(near) : near;
  return (quarters & 2) != 0 ? turned * -1 : turned;
}

}  // namespace mote::draw
