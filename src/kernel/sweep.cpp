#include "kernel/sweep.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote::kernel {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr uint32_t kStepsToBounce = 5;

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

Impact first_impact(const Terrain& terrain, Vec2 from, Vec2 to, uint32_t& steps) {
  const Grid& walls = terrain.walls;
  const Cell first = cell_of(from);
  const Cell last = cell_of(to);
  Axis x(from.x, to.x, first.x, last.x, walls.width);
  Axis y(from.y, to.y, first.y, last.y, walls.height);
  for (; x.cell != x.last || y.cell != y.last; ++steps) {
    const double time = std::min(x.crossing(), y.crossing());
    const bool crosses_x = x.crossing() == time;
    const bool crosses_y = y.crossing() == time;
    bool on_x = crosses_x && walls.is_set({x.cell + x.step, y.cell});
    bool on_y = crosses_y && walls.is_set({x.cell, y.cell + y.step});
    if (crosses_x && crosses_y) {
      // Exactly through a corner: one wall beside it is brushed past, two are a closed gap.
      if (!walls.is_set({x.cell + x.step, y.cell + y.step})) {
        on_x = on_y = on_x && on_y && !terrain.open_corners;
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

Swept sweep(const Terrain& terrain, Vec2 from, Vec2 to, int bounces) {
  if (terrain.walls.bytes == nullptr || !is_finite(from) || !is_finite(to)) return {to};
  if (terrain.wall(cell_of(from))) return {from, Swept::kHit};
  for (uint32_t flags = 0, steps = 0;; --bounces, steps += kStepsToBounce) {
    const Impact impact = first_impact(terrain, from, to, steps);
    if (!impact.on_x && !impact.on_y) return {to, flags, steps};
    flags |= Swept::kHit;
    if (bounces == 0) return {impact.stop, flags, steps};
    flags ^= (impact.on_x ? Swept::kMirroredX : 0) | (impact.on_y ? Swept::kMirroredY : 0);
    from = impact.stop;
    to = impact.mirrored_end;
  }
}

}  // namespace

Swept sweep_to_wall(const Terrain& terrain, Vec2 from, Vec2 to) { return sweep(terrain, from, to, 0); }

Swept sweep_bouncing(const Terrain& terrain, Vec2 from, Vec2 to) {
  return from == to ? Swept{to} : sweep(terrain, from, to, kMostBounces);
}

Vec2 last_point_in(Cell cell, Vec2 from, Vec2 to) {
  const Cell last = cell_of(to);
  const auto crossing = [](double start, double end, int32_t in, int32_t final) {
    return in == final || start == end ? kNever : (in + (final > in ? 0.5 : -0.5) - start) / (end - start);
  };
  const double time = std::clamp(
      std::min(crossing(from.x, to.x, cell.x, last.x), crossing(from.y, to.y, cell.y, last.y)), 0.0, 1.0);
  const auto within = [&](double start, double end, int32_t in) {
    return static_cast<float>(std::clamp(start + (end - start) * time, in - 0.49, in + 0.49));
  };
  return {within(from.x, to.x, cell.x), within(from.y, to.y, cell.y)};
}

}  // namespace mote::kernel
