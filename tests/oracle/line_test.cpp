// A shot that a game's own line of fire finds clear must arrive, wherever on the map it lies.
#include <gtest/gtest.h>

#include <algorithm>

#include "oracle/plain/compiled.h"
#include "oracle/plain/dice.h"
#include "sim/world.h"
#include "support/effort.h"

namespace mote::oracle {
namespace {

constexpr int32_t kGridSide = 4096;
constexpr int32_t kRoomSide = 20;
constexpr size_t kShotsInARoom = 200;

// Each shot signals its number: for `clear_line`, for `reach`, and when it gets there by `speed`.
constexpr std::string_view kShots = R"(
  effect shots(pace = 1.0, manner = :stop) do
    emitter do
      count = area_size
      particle do
        pos = area_cell(nth)
        to = target_at(nth)
        speed = pace
        walls = manner
        if clear_line(pos, to) do signal :clear_line, nth end
        if reach(pos, to) == to do signal :reach, nth end
        on death do
          if cell(pos) == to do signal :speed, nth end
        end
      end
    end
  end)";

// Where the true line runs between two cells, it steps aside early or late. libtcod's steps late.
std::vector<Cell> bresenham(Cell from, Cell to, bool early) {
  const int32_t width = std::abs(to.x - from.x);
  const int32_t height = std::abs(to.y - from.y);
  const int32_t longer = std::max(width, height);
  std::vector<Cell> cells{from};
  for (int32_t error = longer; from != to; cells.push_back(from)) {
    error -= 2 * std::min(width, height);
    const bool aside = error < 0 || (early && error == 0);
    if (aside) error += 2 * longer;
    if (aside || width > height) from.x += to.x > from.x ? 1 : to.x < from.x ? -1 : 0;
    if (aside || width <= height) from.y += to.y > from.y ? 1 : -1;
  }
  return cells;
}

bool is_clear(const Terrain& terrain, const std::vector<Cell>& line) {
  const auto squeezed = [&](Cell a, Cell b) {
    return !terrain.open_corners && terrain.wall({a.x, b.y}) && terrain.wall({b.x, a.y});
  };
  return std::ranges::none_of(line, [&](Cell cell) { return terrain.wall(cell); }) &&
         std::ranges::adjacent_find(line, squeezed) == line.end();
}

bool meets_a_wall_either_way(const Terrain& terrain, const std::vector<Cell>& early,
                             const std::vector<Cell>& late) {
  for (size_t i = 0; i < early.size(); ++i) {
    if (terrain.wall(early[i]) && terrain.wall(late[i])) return true;
  }
  return false;
}

class Shooting {
 public:
  Shooting() { world_.load("shots", compiled_.program); }

  void fire(uint32_t seed) {
    Dice dice(seed);
    const Cell corner =
        dice.one_in(4) ? Cell{}
                       : Cell{dice.between(0, kGridSide - kRoomSide), dice.between(0, kGridSide - kRoomSide)};
    const uint32_t sparseness = dice.pick({4U, 8U, 20U});
    for (int32_t y = corner.y; y < corner.y + kRoomSide; ++y) {
      for (int32_t x = corner.x; x < corner.x + kRoomSide; ++x)
        walls_[static_cast<size_t>(y) * kGridSide + static_cast<size_t>(x)] = dice.one_in(sparseness) ? 1 : 0;
    }
    const Terrain terrain{.walls = {walls_.data(), kGridSide, kGridSide, 1, kGridSide},
                          .open_corners = dice.one_in(3)};
    const auto any_cell = [&] {
      return Cell{corner.x + dice.between(0, kRoomSide - 1), corner.y + dice.between(0, kRoomSide - 1)};
    };
    std::vector<Cell> starts(kShotsInARoom);
    std::vector<Vec2> ends(kShotsInARoom);
    for (size_t i = 0; i < kShotsInARoom; ++i) {
      starts[i] = any_cell();
      do ends[i] = middle_of(any_cell());
      while (cell_of(ends[i]) == starts[i]);
    }

    const std::vector<int> arrivals = count_arrivals(terrain, starts, ends, dice);
    for (size_t i = 0; i < kShotsInARoom; ++i) {
      const std::vector<Cell> early = bresenham(starts[i], cell_of(ends[i]), true);
      const std::vector<Cell> late = bresenham(starts[i], cell_of(ends[i]), false);
      const int clear_ways = (is_clear(terrain, early) ? 1 : 0) + (is_clear(terrain, late) ? 1 : 0);
      const bool blocked = meets_a_wall_either_way(terrain, early, late);
      clear_one_way += clear_ways == 1 ? 1 : 0;
      blocked_shots += blocked ? 1 : 0;
      // Any other may go either way, as long as all three agree.
      const bool arrives = clear_ways > 0 || (!blocked && arrivals[i] > 0);
      ASSERT_EQ(arrivals[i], arrives ? 3 : 0) << "seed " << seed << ", from " << starts[i].x << ","
                                              << starts[i].y << " to " << ends[i].x << "," << ends[i].y;
    }
  }

  uint32_t clear_one_way = 0;
  uint32_t blocked_shots = 0;

 private:
  std::vector<int> count_arrivals(const Terrain& terrain, std::span<const Cell> starts,
                                  std::span<const Vec2> ends, Dice& dice) {
    const std::array<kernel::Parameter, 2> parameters{
        {{"pace", {.type = lang::TypeKind::Float, .real = dice.pick({0.3F, 0.5F, 1.0F, 1.2F, 2.5F, 40.0F})}},
         {"manner", {.type = lang::TypeKind::Atom, .text = dice.pick({"stop", "die"})}}}};
    world_.set_terrain(terrain);
    sim::Handle instance{};
    EXPECT_EQ(
        world_.play({.effect = "shots", .parameters = parameters, .area = starts, .targets = ends}, instance),
        sim::Status::Ok);
    EXPECT_EQ(world_.run_alone(instance, 200), sim::SkipResult::Ended);
    std::vector<int> arrivals(starts.size());
    while (const std::optional<sim::Event> event = world_.poll_event()) {
      if (event->kind == sim::EventKind::Signal) ++arrivals.at(static_cast<size_t>(event->value));
    }
    return arrivals;
  }

  Compiled compiled_{kShots};
  sim::World world_;
  std::vector<uint8_t> walls_ = std::vector<uint8_t>(size_t{kGridSide} * kGridSide);
};

TEST(Lines, NoShotThatBresenhamFindsClearStopsShort) {
  const uint32_t rooms = testing_support::effort(400, 40);
  Shooting shooting;
  for (uint32_t seed = 0; seed < rooms && !HasFailure(); ++seed) shooting.fire(seed);
  EXPECT_GT(shooting.clear_one_way, 4 * rooms);
  EXPECT_GT(shooting.blocked_shots, 50 * rooms);
}

}  // namespace
}  // namespace mote::oracle
