#include "oracle/plain/line.h"

#include <cmath>

#include "kernel/sweep.h"

namespace mote::oracle {
namespace {

// A line's ends are kept within this many cells of 0.
constexpr int32_t kLineRange = 1 << 29;

Cell end_cell(Vec2 point) {
  const Cell cell = cell_of(point);
  return {std::clamp(cell.x, -kLineRange, kLineRange), std::clamp(cell.y, -kLineRange, kLineRange)};
}

}  // namespace

Line::Line(const Terrain& terrain, Vec2 from, Vec2 to)
    : terrain_(terrain),
      from_(from),
      to_(to),
      first_(end_cell(from)),
      across_(end_cell(to).x - first_.x),
      down_(end_cell(to).y - first_.y) {}

Cell Line::nearest(int64_t step, bool halves_outward) const {
  const auto along = [&](int32_t start, int64_t span) {
    if (step == 0) return start;
    const int64_t twice_rest = 2 * (std::abs(span) * step % steps());
    const bool up = twice_rest > steps() || (twice_rest == steps() && halves_outward);
    const int64_t cells = std::abs(span) * step / steps() + (up ? 1 : 0);
    return static_cast<int32_t>(start + (span < 0 ? -cells : cells));
  };
  return {along(first_.x, across_), along(first_.y, down_)};
}

bool Line::squeezed(Cell a, Cell b) const {
  const bool diagonal = a.x != b.x && a.y != b.y;
  return diagonal && terrain_.wall({a.x, b.y}) && terrain_.wall({b.x, a.y}) && !terrain_.open_corners;
}

Cell Line::cell(int64_t step) const {
  const Cell usual = nearest(step, true);
  const Cell other = nearest(step, false);
  if (usual == other) return usual;
  const auto enters = [&](Cell cell) { return can_go(nearest(step - 1, true), cell); };
  const auto goes_through = [&](Cell cell) {
    return enters(cell) && !squeezed(cell, nearest(step + 1, true));
  };
  if (goes_through(usual)) return usual;
  if (goes_through(other)) return other;
  return enters(other) && !enters(usual) ? other : usual;
}

int64_t Line::last_free(int64_t first, int64_t last) const {
  // A line may be a billion cells long, so this goes through the grid's rows or columns instead.
  const int64_t size = steep() ? terrain_.walls.height : terrain_.walls.width;
  const bool forward = (steep() ? down_ : across_) >= 0;
  const int64_t start = steep() ? first_.y : first_.x;
  for (int64_t i = 0; i < size; ++i) {
    const int64_t step = forward ? i - start : start - (size - 1 - i);
    if (step > first && step <= last && !can_go(cell(step - 1), cell(step))) return step - 1;
  }
  return last;
}

int64_t Line::step_after(double flown) const {
  const double dx = double{to_.x} - from_.x;
  const double dy = double{to_.y} - from_.y;
  const double length = std::sqrt(dx * dx + dy * dy);
  if (!(flown < length)) return steps();
  const double moved = steep() ? double{from_.y} - first_.y + dy * flown / length
                               : double{from_.x} - first_.x + dx * flown / length;
  const double cells = std::floor(moved + 0.5) * ((steep() ? down_ : across_) < 0 ? -1 : 1);
  return static_cast<int64_t>(std::clamp(cells, 0.0, static_cast<double>(steps())));
}

Vec2 reach(const Terrain& terrain, Vec2 from, Vec2 to) {
  if (!is_finite(from) || !is_finite(to)) return to;
  if (terrain.wall(cell_of(from))) return from;
  const Line line(terrain, from, to);
  const int64_t step = line.last_free(0, line.steps());
  return step == line.steps() ? to : kernel::last_point_in(line.cell(step), from, to);
}

}  // namespace mote::oracle
