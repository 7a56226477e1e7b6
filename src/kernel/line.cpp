#include "kernel/line.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mote::kernel {
namespace {

// Products of two such spans fit in 64 bits.
constexpr int32_t kFarthestCell = 1 << 29;
// Beyond this a float cannot name each cell.
constexpr float kFarthestLaunch = 0x1p23F;

Cell near_cell_of(Vec2 point) {
  const Cell cell = cell_of(point);
  return {std::clamp(cell.x, -kFarthestCell, kFarthestCell),
          std::clamp(cell.y, -kFarthestCell, kFarthestCell)};
}

class CellLine {
 public:
  CellLine(const Terrain& terrain, Vec2 from, Vec2 to) : terrain_(terrain), first_(near_cell_of(from)) {
    const Cell last = near_cell_of(to);
    const Cell span{last.x - first_.x, last.y - first_.y};
    const Cell across{span.x < 0 ? -1 : 1, 0};
    const Cell down{0, span.y < 0 ? -1 : 1};
    steep_ = std::abs(span.y) > std::abs(span.x);
    forward_ = steep_ ? down : across;
    sideways_ = steep_ ? across : down;
    steps_ = std::abs(steep_ ? span.y : span.x);
    drift_ = std::abs(steep_ ? span.x : span.y);
  }

  [[gnu::flatten]] Swept walk(int64_t first_step, int64_t last_step) const {
    // Nothing is in the way beyond the grid, so a walk is never longer than that is wide.
    const int64_t start = steep_ ? first_.y : first_.x;
    const int64_t size = steep_ ? terrain_.walls.height : terrain_.walls.width;
    const int64_t enters = direction() > 0 ? -1 - start : start - size;
    const int64_t begin = std::clamp(enters, first_step, last_step);
    const int64_t end = std::clamp(enters + size + 1, begin, last_step);

    Place place = place_at(begin);
    Cell here = cell_at(place);
    if (terrain_.wall(here)) return {middle_of(here), Swept::kHit | Swept::kStuck};
    while (place.step < end) {
      pass_open_floor(place, here, end);
      if (place.step == end || has_left_sideways(here)) break;
      const auto looked_at = static_cast<uint32_t>(place.step - begin);
      advance(place);
      const Cell next = cell_at(place);
      if (!passes(here, next)) return {middle_of(here), Swept::kHit, looked_at};
      here = next;
    }
    return {middle_of(place.step == last_step ? here : cell_at(place_at(last_step))), 0,
            static_cast<uint32_t>(place.step - begin)};
  }

  int64_t steps() const { return steps_; }

 private:
  // The line is `aside + rest / (2 * steps_) - 0.5` cells off its longer axis.
  struct Place {
    int64_t step;
    int64_t aside;
    int64_t rest;
  };

  int32_t direction() const { return forward_.x + forward_.y; }

  Place place_at(int64_t step) const {
    if (step == 0) return {0, 0, std::max<int64_t>(steps_, 1)};
    const int64_t twice = 2 * step * drift_ + steps_;
    return {step, twice / (2 * steps_), twice % (2 * steps_)};
  }

  // With no branch, which a slope would keep guessing wrong.
  void advance(Place& place) const {
    const int64_t turns = place.rest + 2 * drift_ >= 2 * steps_ ? 1 : 0;
    place = {place.step + 1, place.aside + turns, place.rest + 2 * drift_ - (2 * steps_ & -turns)};
  }

  bool has_left_sideways(Cell cell) const {
    const int32_t place = steep_ ? cell.x : cell.y;
    const int32_t size = steep_ ? terrain_.walls.width : terrain_.walls.height;
    return sideways_.x + sideways_.y > 0 ? place > size : place < -1;
  }

  // Takes the steps that are plainly free: on the grid, no tie, and beside no wall.
  void pass_open_floor(Place& place, Cell& here, int64_t end) const {
    const Grid& walls = terrain_.walls;
    if (walls.reads != nullptr || place.rest == 0 || !walls.covers(here)) return;
    const auto room_toward = [&](Cell way) -> int64_t {
      return way.x > 0   ? walls.width - 1 - here.x
             : way.y > 0 ? walls.height - 1 - here.y
             : way.x < 0 ? here.x
                         : here.y;
    };
    const auto stride = [&](Cell way) {
      return way.x * static_cast<ptrdiff_t>(walls.cell_stride) +
             way.y * static_cast<ptrdiff_t>(walls.row_stride);
    };
    const int64_t last_step = std::min(end, place.step + room_toward(forward_));
    const int64_t last_aside = place.aside + room_toward(sideways_);
    const ptrdiff_t forward = stride(forward_);
    const ptrdiff_t sideways = stride(sideways_);
    const uint8_t* byte = walls.bytes + stride(here);
    Place now = place;
    for (Place next = now; now.step < last_step; now = next) {
      advance(next);
      if (next.rest == 0 || next.aside > last_aside) break;
      const uint8_t* ahead = byte + forward;
      byte = ahead + sideways * static_cast<ptrdiff_t>(next.aside - now.aside);
      if ((*ahead != 0) != walls.inverted || (*byte != 0) != walls.inverted) break;
    }
    place = now;
    here = at(now.step, now.aside);
  }

  Cell at(int64_t step, int64_t aside) const {
    return {static_cast<int32_t>(first_.x + forward_.x * step + sideways_.x * aside),
            static_cast<int32_t>(first_.y + forward_.y * step + sideways_.y * aside)};
  }

  // The steps before and after a tie never are ties, so each tie is settled by itself.
  Cell cell_at(Place place) const {
    const Cell usual = at(place.step, place.aside);
    if (place.rest != 0) return usual;
    const Cell other = at(place.step, place.aside - 1);
    const auto merit = [&](Cell cell) {
      if (!passes(at(place.step - 1, place.aside - 1), cell)) return 0;
      return squeezes(cell, at(place.step + 1, place.aside)) ? 1 : 2;
    };
    return merit(other) > merit(usual) ? other : usual;
  }

  // `from` is free, so a straight step, for which one of the two is `from`, never is squeezed.
  bool squeezes(Cell from, Cell to) const {
    return !terrain_.open_corners && terrain_.wall({from.x, to.y}) && terrain_.wall({to.x, from.y});
  }
  bool passes(Cell from, Cell to) const { return !terrain_.wall(to) && !squeezes(from, to); }

  Terrain terrain_;
  Cell first_;
  Cell forward_;
  Cell sideways_;
  int64_t steps_ = 0;
  int64_t drift_ = 0;
  bool steep_ = false;
};

}  // namespace

Swept reach_along_line(const Terrain& terrain, Vec2 from, Vec2 to) {
  if (terrain.walls.bytes == nullptr || !is_finite(from) || !is_finite(to)) return {to};
  const CellLine line(terrain, from, to);
  Swept swept = line.walk(0, line.steps());
  if (swept.flags == 0) {
    swept.end = to;
  } else {
    swept.end = (swept.flags & Swept::kStuck) != 0 ? from : last_point_in(cell_of(swept.end), from, to);
  }
  return swept;
}

Swept fly_along_line(const Terrain& terrain, Vec2 launch, Vec2 goal, float flown_before, float flown_after) {
  constexpr float kNoCell = std::numeric_limits<float>::quiet_NaN();
  const bool near = std::abs(launch.x) < kFarthestLaunch && std::abs(launch.y) < kFarthestLaunch;
  if (!near || !is_finite(goal)) return {{kNoCell, kNoCell}};
  const CellLine line(terrain, launch, goal);
  const Flight flight(launch, goal, near_cell_of(launch), near_cell_of(goal));
  const int64_t first = flight.step_after(flown_before);
  return line.walk(first, std::max(first, flight.step_after(flown_after)));
}

}  // namespace mote::kernel
