// Each eighth of the circle has 64 rays, one to a bit. A wall takes away the rays that cross it, and a floor
// is lit by the share of its own that are left, which makes the edge of a shadow soft and lets nothing bend.
#include "draw/shadows.h"

#include <algorithm>
#include <bit>
#include <span>

namespace mote::draw {
namespace {

constexpr int32_t kRays = 64;

// For the cell `depth` out and `side` across, at depth * (depth + 1) / 2 + side.
constexpr auto kCrossings = [] {
  std::array<Crossing, size_t{Shadows::kMostReach + 1} * (Shadows::kMostReach + 2) / 2> crossings;
  for (int32_t depth = 1; depth <= Shadows::kMostReach; ++depth) {
    for (int32_t ray = 0; ray < kRays; ++ray) {
      const int32_t place = depth * (depth + 1) / 2 + ((2 * ray + 1) * depth + kRays) / (2 * kRays);
      crossings[static_cast<size_t>(place)].rays |= uint64_t{1} << ray;
    }
    for (int32_t side = 0; side <= depth; ++side) {
      const int32_t place = depth * (depth + 1) / 2 + side;
      Crossing& crossing = crossings[static_cast<size_t>(place)];
      // A cell on the border of two eighths gets half from each.
      const uint64_t whole = side == 0 || side == depth ? Shadows::kWhole / 2 : Shadows::kWhole;
      crossing.weight = (whole << 16) / static_cast<uint64_t>(std::popcount(crossing.rays)) + 1;
    }
  }
  return crossings;
}();

int32_t sign_of(int32_t offset) { return (offset > 0 ? 1 : 0) - (offset < 0 ? 1 : 0); }

}  // namespace

bool Shadows::cast(Cell source, int32_t reach) {
  if (terrain_.walls.bytes == nullptr) return false;
  source_ = source;
  reach_ = reach;
  find_walls();
  if (wall_count_ == 0) return false;
  std::fill_n(shares_.begin(), row_cells() * row_cells() + ptrdiff_t{kLightSlack}, uint8_t{0});
  *middle() = kWhole;
  // From within a wall it would shine out of both sides.
  if (walls_.is_set(source.x, source.y)) return true;
  std::fill_n(stopped_.begin(), reach + 1, Eighths{});
  for (const Wall wall : std::span(near_walls_).first(wall_count_)) {
    stop_rays(wall.dx, wall.dy);
    if (!terrain_.open_corners) close_corners(wall.dx, wall.dy);
  }
  loops_.light_floors(kCrossings.data(), stopped_.data(), reach, middle());
  light_faces();
  return true;
}

void Shadows::find_walls() {
  const Cell source = source_;
  Wall* next = near_walls_.data();
  walls_.for_each(
      true, {source.x - reach_, source.y - reach_}, {source.x + reach_, source.y + reach_}, [&](Cell wall) {
        *next++ = {static_cast<int8_t>(wall.x - source.x), static_cast<int8_t>(wall.y - source.y), 0};
      });
  wall_count_ = static_cast<size_t>(next - near_walls_.data());
}

// A cell on the border of two eighths is in both. Walls lie anyhow, so this has no branch to guess.
inline void Shadows::stop_rays(int32_t dx, int32_t dy) {
  const int32_t across = std::abs(dx), down = std::abs(dy);
  const auto depth = static_cast<size_t>(std::max(across, down));
  const uint64_t rays =
      kCrossings[depth * (depth + 1) / 2 + static_cast<size_t>(std::min(across, down))].rays;
  const size_t eighth = size_t{dx < 0} | size_t{dy < 0} << 1 | size_t{down > across} << 2;
  const size_t border = size_t{dx == 0} | size_t{dy == 0} << 1 | size_t{down == across} << 2;
  Eighths& stopped = stopped_[depth];
  const uint64_t other = stopped[eighth ^ border] | rays;
  stopped[eighth] |= rays;
  stopped[eighth ^ border] = other;
}

// Light does not pass between this wall and one that it touches at a corner, to the cell beside it.
inline void Shadows::close_corners(int32_t dx, int32_t dy) {
  const auto close = [&](int32_t beside) {
    const Cell cell{source_.x + beside, source_.y + dy};
    // Along a straight wall this is never so, and the branch is easy to guess.
    const bool is_pinched = walls_.is_set(cell.x, cell.y - sign_of(dy)) > walls_.is_set(cell.x, cell.y);
    if (is_pinched && std::abs(beside) <= reach_) stop_rays(beside, dy);
  };
  close(dx + (dx >> 31 | 1));
  if (dx == 0) close(-1);
}

// A wall is as bright as the floor before it, if that is seen: a face that is turned away shows no light.
void Shadows::light_faces() {
  uint8_t* shares = middle();
  const ptrdiff_t row = row_cells();
  const Cell source = source_;
  if (terrain_.sight.bytes != nullptr) {
    sight_.for_each(false, {source.x - reach_, source.y - reach_}, {source.x + reach_, source.y + reach_},
                    [=](Cell unseen) { shares[(unseen.y - source.y) * row + unseen.x - source.x] = 0; });
  }
  const std::span walls = std::span(near_walls_).first(wall_count_);
  for (Wall& wall : walls) {
    const uint8_t* own = shares + wall.dy * row + wall.dx;
    const ptrdiff_t across = sign_of(wall.dx), down = sign_of(wall.dy) * row;
    wall.share = std::max(std::max(own[-across], own[-down]), own[-across - down]);
  }
  // Only now, since until then a wall has no share to give to the one behind it.
  for (const Wall wall : walls) shares[wall.dy * row + wall.dx] = static_cast<uint8_t>(wall.share);
}

}  // namespace mote::draw
