// The library's pictures agree with a game's rules: its line of fire, its areas, its layers and its sight.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <initializer_list>

#include "library/rehearsal.h"
#include "support/effort.h"

namespace mote::test {
namespace {

using kernel::EffectInfo;
using Names = std::initializer_list<std::string_view>;
using Spots = std::vector<Spot>;
using testing_support::effort;

bool is_among(std::string_view name, Names names) { return std::ranges::find(names, name) != names.end(); }

CellSet set_of(const Spots& spots) { return {spots.begin(), spots.end()}; }

Vec2 aim_at(Spot spot) { return {static_cast<float>(spot.first), static_cast<float>(spot.second)}; }

Spots box(Spot least, Spot most) {
  Spots spots;
  for (int y = least.second; y <= most.second; ++y) {
    for (int x = least.first; x <= most.first; ++x) spots.emplace_back(x, y);
  }
  return spots;
}

// Bresenham's line from the origin, which it leaves out. A tie stays on the origin's side, as libtcod's does.
Spots bresenham(Spot to) {
  const auto [dx, dy] = to;
  const int steps = std::max(std::abs(dx), std::abs(dy));
  const auto along = [&](int span, int step) {
    return (span < 0 ? -1 : 1) * ((2 * std::abs(span) * step + steps - 1) / (2 * steps));
  };
  Spots line;
  for (int step = 1; step <= steps; ++step) line.emplace_back(along(dx, step), along(dy, step));
  return line;
}

class Roguelike : public testing::Test {
 protected:
  std::vector<const EffectInfo*> those(const std::function<bool(const EffectInfo&)>& wanted) const {
    std::vector<const EffectInfo*> effects = rehearsal.listed();
    std::erase_if(effects, [&](const EffectInfo* effect) { return !wanted(*effect); });
    return effects;
  }

  Notes play(std::string_view name, Cue cue) {
    cue.note_cells = true;
    return rehearsal.play(*those([&](const EffectInfo& effect) { return effect.name == name; }).at(0), cue);
  }

  Rehearsal rehearsal{library_program()};
  std::vector<const EffectInfo*> shots = those(&EffectInfo::takes_path);
  std::vector<const EffectInfo*> blankets = those(&EffectInfo::takes_area);
};

TEST_F(Roguelike, EachFamilyTakesWhatItShould) {
  for (const EffectInfo* effect : rehearsal.listed()) {
    const std::string family = family_of(*effect);
    EXPECT_EQ(effect->takes_path, is_among(family, {"projectiles", "beams", "lightning"}) ||
                                      is_among(effect->name, {"bolt", "charged_shot", "drain", "grapple"}))
        << effect->name;
    EXPECT_EQ(effect->takes_area,
              is_among(family, {"explosions", "novas", "cones", "weather"}) ||
                  is_among(effect->name, {"explosion", "pulse", "vortex", "force_push", "gravity_well",
                                          "rotating_beams", "searchlight", "area_marker", "sanctuary"}))
        << effect->name;
  }
  EXPECT_GE(shots.size(), 22U);
  EXPECT_GE(blankets.size(), 33U);
}

TEST_F(Roguelike, ShotsKeepToTheHostsPathAndLandAtItsEnd) {
  const Spots bent = {{1, 0}, {2, 1}, {2, 2}, {1, 3}, {0, 3}, {-1, 3}, {-2, 2}, {-3, 2}, {-3, 1}, {-4, 0}};
  const std::vector<Cue> cues = {
      {.aim = {9, -4}, .path = bresenham({9, -4})},
      {.aim = {-30, 29}, .size = 2, .path = bresenham({-30, 29})},
      {.aim = {1, 1}, .path = {{1, 1}}},
      {.aim = {0, 0}, .path = {{0, 0}}},
      {.aim = {3, 0}, .path = {{0, 0}, {1, 0}, {2, 0}, {3, 0}}},
      {.aim = {12, 12}, .path = bent},
      {.aim = {-4, 0}, .path = bent, .walls = {{1, 0}, {0, 3}, {-1, 0}, {-4, 0}}},
      {.aim = {7, 7}, .path = {{2, 0}, {7, -3}, {7, 7}}},
  };
  for (const EffectInfo* effect : shots) {
    for (const Cue& cue : cues) {
      SCOPED_TRACE(std::string(effect->name) + " along " + testing::PrintToString(cue.path));
      const Notes notes = play(effect->name, cue);
      EXPECT_EQ(set_of(notes.reached), set_of(cue.path));
      EXPECT_TRUE(std::ranges::includes(notes.cells, set_of(cue.path)));
      EXPECT_EQ(set_of(notes.impacts), CellSet{cue.path.back()});
      EXPECT_TRUE(notes.ended);
    }
  }
}

TEST_F(Roguelike, ProjectilesReachTheirPathInOrder) {
  const Cue cue{.aim = {11, 4}, .path = bresenham({11, 4})};
  for (const EffectInfo* effect : shots) {
    if (family_of(*effect) != "projectiles" && effect->name != "bolt") continue;
    EXPECT_EQ(play(effect->name, cue).reached, cue.path) << effect->name;
  }
}

TEST_F(Roguelike, ChainLightningStrikesEachTargetOnItsPath) {
  const Spots targets = {{2, 0}, {3, 0}, {6, 0}};
  EXPECT_EQ(play("chain_lightning", {.path = bresenham({6, 0}), .targets = targets}).impacts, targets);
}

struct Layout {
  Spot target;
  Spot wall;
};

// One wall beside a clear line, for each target within seven cells.
std::vector<Layout> one_wall_layouts() {
  std::vector<Layout> layouts;
  for (const Spot& target : box({-7, -7}, {7, 7})) {
    const CellSet line = set_of(bresenham(target));
    const auto [x, y] = target;
    for (const Spot& wall : box({std::min(x, 0), std::min(y, 0)}, {std::max(x, 0), std::max(y, 0)})) {
      if (wall != Spot{0, 0} && !line.contains(wall)) layouts.push_back({target, wall});
    }
  }
  return layouts;
}

TEST_F(Roguelike, AShotThatBresenhamFindsClearArrives) {
  const std::vector<Layout> layouts = one_wall_layouts();
  ASSERT_EQ(layouts.size(), 3696U);
  for (const EffectInfo* effect : shots) {
    if (is_among(effect->name, {"drain", "rotating_beams"})) continue;  // With no path they do not signal.
    const size_t stride = is_among(effect->name, {"arrow", "laser", "bolt"}) ? effort(1, 37) : effort(7, 211);
    for (size_t i = 0; i < layouts.size(); i += stride) {
      const auto [target, wall] = layouts[i];
      const Notes notes =
          rehearsal.play(*effect, {.aim = aim_at(target), .walls = {wall}, .until_impact = true});
      if (!notes.impacts.empty() && notes.impacts[0] == target) continue;
      ADD_FAILURE() << effect->name << " stops short of " << testing::PrintToString(target)
                    << " with a wall at " << testing::PrintToString(wall);
      break;
    }
  }
}

TEST_F(Roguelike, AShotPassesATieOnItsFreeSideAndStopsAtAWall) {
  for (const std::string_view name : {"arrow", "laser", "bolt"}) {
    EXPECT_EQ(play(name, {.aim = {2, 1}, .walls = {{1, 1}}}).reached, (Spots{{1, 0}, {2, 1}})) << name;
    EXPECT_EQ(play(name, {.aim = {2, 1}, .walls = {{1, 0}}}).reached, (Spots{{1, 1}, {2, 1}})) << name;
    const Notes blocked = play(name, {.aim = {5, 0}, .walls = {{3, 0}}});
    EXPECT_EQ(blocked.reached, (Spots{{1, 0}, {2, 0}})) << name;
    EXPECT_EQ(blocked.impacts, (Spots{{2, 0}})) << name;
  }
}

// A hook with a hole in it, a corridor, and a cell far from the rest.
Spots odd_area() {
  const std::vector<std::string> picture = {
      "..****..............*",  //
      ".**..**..............",  //
      ".*******************.",  //
      "***..................",  //
      "*.*..................",
  };
  Spots area;
  for (size_t y = 0; y < picture.size(); ++y) {
    for (size_t x = 0; x < picture[y].size(); ++x) {
      if (picture[y][x] == '*') area.emplace_back(x, y);
    }
  }
  return area;
}

TEST_F(Roguelike, AnAreaIsFilledAndOnlyLightLeavesIt) {
  std::vector<Cue> cues = {
      {.aim = {3, 2}, .area = odd_area()},
      {.aim = {3, 1}, .size = 2, .area = odd_area(), .walls = {{1, 0}, {1, 1}, {2, 2}, {9, 2}}},
      {.aim = {5, 0}, .area = {{0, 0}}},
      {.aim = {2, 2}, .size = 0.5F, .area = {{-9, -9}, {25, 3}, {-9, -8}}},
  };
  if (testing_support::kOptimised) cues.push_back({.aim = {4, 0}, .area = box({-20, -20}, {20, 20})});
  for (const EffectInfo* effect : blankets) {
    for (const Cue& cue : cues) {
      SCOPED_TRACE(std::string(effect->name) + " over " + std::to_string(cue.area.size()) + " cells");
      const Notes notes = play(effect->name, cue);
      EXPECT_EQ(set_of(notes.reached), set_of(cue.area));
      EXPECT_EQ(notes.cells, set_of(cue.area));
      EXPECT_TRUE(notes.ended);
      EXPECT_EQ(notes.dropped, 0U);
    }
  }
}

TEST_F(Roguelike, BlowsAndAurasReachOnlyTheirVictim) {
  for (const EffectInfo* effect : rehearsal.listed()) {
    const std::string family = family_of(*effect);
    if (!is_among(family, {"hits", "auras"})) continue;
    const Spots victim = {family == "hits" ? Spot{4, 1} : Spot{0, 0}};
    EXPECT_EQ(play(effect->name, {.aim = {4, 1}}).reached, victim) << effect->name;
  }
}

TEST(Glow, AddedToAFireballReachesNoCell) {
  Rehearsal rehearsal(compile_text(R"(import "explosions"
effect glowing do
  start fireball()
  start _halo(origin: target, radius: 9.0)
  start _lamp(origin: target, radius: 9.0)
  start _light(origin: target, radius: 9.0)
end)"));
  const std::vector<const EffectInfo*> effects = rehearsal.listed();
  const auto glowing = std::ranges::find(effects, std::string_view("glowing"), &EffectInfo::name);
  ASSERT_NE(glowing, effects.end());
  const Cue cue{.aim = {5, 0}, .area = box({3, -2}, {7, 2}), .note_cells = true};
  const Notes notes = rehearsal.play(**glowing, cue);
  EXPECT_EQ(notes.cells.size(), 293U);
  EXPECT_EQ(set_of(notes.reached), set_of(cue.area));
}

bool tells_of(const EffectInfo& effect, Names words) {
  return effect.space == Atom::Cells && !family_of(effect).starts_with("text") &&
         std::ranges::any_of(words, [&](std::string_view word) {
           return effect.description.find(word) != std::string_view::npos;
         });
}

TEST_F(Roguelike, WhatIsLeftOnTheGroundLiesBelowLayerZero) {
  const auto marks = those([](const EffectInfo& effect) {
    return tells_of(effect, {"puddle", "soot", "crater", "scar", "ground", "Runes", "traced", "rime", "Marks",
                             "spatters", "charred", "floor smoking"});
  });
  EXPECT_GE(marks.size(), 12U);
  for (const EffectInfo* effect : marks) {
    EXPECT_GE(play(effect->name, {.aim = {8, 2}}).stained.size(), 8U) << effect->name;
  }
  for (const std::string_view name :
       {"blood_splatter", "sanctuary", "area_marker", "rune_charge", "gravity_well"}) {
    EXPECT_EQ(play(name, {.aim = {8, 2}}).covered, CellSet()) << name;
  }
}

TEST_F(Roguelike, FireLightningLasersAndExplosionsCastLight) {
  const auto glowing = those([](const EffectInfo& effect) {
    return (is_among(family_of(effect),
                     {"classics", "beams", "lightning", "explosions", "novas", "charges"}) ||
            tells_of(effect, {"flame", "fire"})) &&
           effect.name != "gas_bomb";
  });
  EXPECT_GE(glowing.size(), 30U);
  for (const EffectInfo* effect : glowing)
    EXPECT_TRUE(play(effect->name, {.aim = {8, 2}}).lit) << effect->name;
}

constexpr int32_t kLargeMap = 200;

TEST_F(Roguelike, FogCoversAllThatIsSeenOfALargeMapInTheDefaultRoom) {
  // The second straddles the parts that fog cuts the map in, and is wider than one of them.
  for (const Spots& view : {box({60, 70}, {99, 99}), box({-50, -40}, {29, 9})}) {
    const Notes notes = play("fog", {.seen = set_of(view), .extent = kLargeMap});
    EXPECT_TRUE(notes.last_cells == set_of(view));
    EXPECT_EQ(notes.dropped, 0U);
  }
}

TEST(LargeMap, WhatFillsTheBoundsComesToEveryPartOfThem) {
  if (!testing_support::kOptimised) GTEST_SKIP() << "a million particle ticks";
  Rehearsal rehearsal(library_program(), {.particles = 65536, .reached_cells = 65536});
  int filling = 0;
  for (const EffectInfo* effect : rehearsal.listed()) {
    if (!is_among(family_of(*effect), {"weather", "scans"})) continue;
    if (effect->source.find("bounds.") == std::string_view::npos) continue;
    ++filling;
    const Notes notes = rehearsal.play(*effect, {.aim = {5, 0}, .extent = kLargeMap, .note_cells = true});
    CellSet parts;
    for (const auto& [x, y] : notes.cells) parts.emplace((x + 100) / 50, (y + 100) / 50);
    EXPECT_TRUE(std::ranges::includes(parts, set_of(box({0, 0}, {3, 3})))) << effect->name;
    if (effect->name == "fog") {
      EXPECT_TRUE(notes.last_cells == set_of(box({-100, -100}, {99, 99})));
    }
  }
  EXPECT_GE(filling, 5);
}

}  // namespace
}  // namespace mote::test
