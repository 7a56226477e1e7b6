#include "kernel/sweep.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote::kernel {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

// A move along one axis. Only the grid's own cells and one more on each side are told apart, so a walk takes
// no more steps than the grid is wide and high, however long the move.
struct Axis {
  Axis(float start, float end, int32_t start_cell, int32_t end_cell, int32_t size)
      : from(start),
        span(static_cast<double>(end) - start),
        cell(std::clamp(start_cell, -1, size)),
        last(std::clamp(end_cell, -1, size)),
        step(last > cell ? 1 : -1) {}

  double edge() const { return cell + 0.5 * step; }
  double crossing() const { return cell == last ? kNever : (edge() - from) / span; }

  // The place at `time`, kept clear of the cell's edges so that rounding cannot put it in the next.
  float within_cell(double time, int32_t size) const {
    const double low = cell < 0 ? -kNever : cell - 0.49;
    const double high = cell >= size ? kNever : cell + 0.49;
    return static_cast<float>(std::clamp(from + span * time, low, high));
  }

  double from;
  double span;
  int32_t cell;
  int32_t last;
  int32_t step;
};

struct Impact {
  Vec2 stop;
  Vec2 mirrored_end;
  bool on_x = false;
  bool on_y = false;
};

Impact first_impact(const Grid& walls, Vec2 from, Vec2 to) {
  const Cell first = cell_of(from);
  const Cell last = cell_of(to);
  Axis x(from.x, to.x, first.x, last.x, walls.width);
  Axis y(from.y, to.y, first.y, last.y, walls.height);
  while (x.cell != x.last || y.cell != y.last) {
    const double time = std::min(x.crossing(), y.crossing());
    const bool crosses_x = x.crossing() == time;
    const bool crosses_y = y.crossing() == time;
    bool on_x = crosses_x && walls.is_set({x.cell + x.step, y.cell});
    bool on_y = crosses_y && walls.is_set({x.cell, y.cell + y.step});
    if (crosses_x && crosses_y) {
      // Exactly through a corner: one wall beside it is brushed past, two are a closed gap.
      if (!walls.is_set({x.cell + x.step, y.cell + y.step})) {
        on_x = on_y = on_x && on_y;
      } else if (!on_x && !on_y) {
        on_x = on_y = true;
      }
    }
    if (on_x || on_y) {
      return {{x.within_cell(time, walls.width), y.within_cell(time, walls.height)},
              {on_x ? static_cast<float>(2 * x.edge() - to.x) : to.x,
               on_y ? static_cast<float>(2 * y.edge() - to.y) : to.y},
              on_x,
              on_y};
    }
    if (crosses_x) x.cell += x.step;
    if (crosses_y) y.cell += y.step;
  }
  return {to, to};
}

Swept sweep(const Grid& walls, Vec2 from, Vec2 to, int bounces) {
  if (walls.bytes == nullptr || !is_finite(from) || !is_finite(to)) return {to};
  if (walls.is_set(cell_of(from))) return {from, Swept::kHit};
  for (uint32_t flags = 0;; --bounces) {
    const Impact impact = first_impact(walls, from, to);
    if (!impact.on_x && !impact.on_y) return {to, flags};
    flags |= Swept::kHit;
    if (bounces == 0) return {impact.stop, flags};
    flags ^= (impact.on_x ? Swept::kMirroredX : 0) | (impact.on_y ? Swept::kMirroredY : 0);
    from = impact.stop;
    to = impact.mirrored_end;
  }
}

}  // namespace

Swept sweep_to_wall(const Grid& walls, Vec2 from, Vec2 to) { return sweep(walls, from, to, 0); }

Swept sweep_bouncing(const Grid& walls, Vec2 from, Vec2 to) {
  return from == to ? Swept{to} : sweep(walls, from, to, kMostBounces);
}

}  // namespace mote::kernel
