#pragma once

#include <cmath>
#include <cstdint>

namespace mote {

struct Vec2 {
  float x = 0;
  float y = 0;
  friend bool operator==(Vec2, Vec2) = default;
};

struct Cell {
  int32_t x = 0;
  int32_t y = 0;
  friend bool operator==(Cell, Cell) = default;
};

struct Rect {
  int32_t x = 0;
  int32_t y = 0;
  int32_t width = 0;
  int32_t height = 0;
};

// Truncates and saturates; NaN gives 0.
inline int32_t to_int32(float value) {
  if (value >= 2147483648.0F) return INT32_MAX;
  if (value <= -2147483648.0F) return INT32_MIN;
  return std::isnan(value) ? 0 : static_cast<int32_t>(value);
}

// Saturates too. It needs no instruction for rounding down, which the plainest x86 lacks.
inline int32_t floor_to_int32(float value) {
  if (!(std::abs(value) < 0x1p30F)) return to_int32(value);
  const auto whole = static_cast<int32_t>(value);
  return whole - (static_cast<float>(whole) > value ? 1 : 0);
}

inline Cell cell_of(Vec2 point) { return {floor_to_int32(point.x + 0.5F), floor_to_int32(point.y + 0.5F)}; }

inline Vec2 middle_of(Cell cell) { return {static_cast<float>(cell.x), static_cast<float>(cell.y)}; }

inline bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

// The farthest that a host may place anything. A float there still moves by a step of 1/60.
inline constexpr int32_t kMostCoordinate = 500'000;

inline bool is_in_range(Vec2 point) {
  return std::abs(point.x) <= kMostCoordinate && std::abs(point.y) <= kMostCoordinate;
}

}  // namespace mote
