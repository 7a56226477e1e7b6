// What every effect of the standard library promises.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "library/rehearsal.h"
#include "support/effort.h"

namespace mote::test {
namespace {

using kernel::EffectInfo;

constexpr std::array<Vec2, 8> kDirections = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

using testing_support::effort;
constexpr std::array<size_t, 2> kStrides = {effort(1, 61), effort(1, 251)};  // For cells and for pixels.
constexpr int kLoopSeconds = effort(Rehearsal::kMostSeconds, 1);

// Every direction at each distance, each with a seed of its own.
std::vector<Cue> all_around(std::initializer_list<float> distances) {
  std::vector<Cue> cues;
  for (const float distance : distances) {
    for (const Vec2 way : kDirections) {
      cues.push_back(
          {.aim = {way.x * distance, way.y * distance}, .seed = static_cast<uint32_t>(cues.size())});
    }
  }
  return cues;
}

std::string describe(const EffectInfo& effect, const Cue& cue) {
  return (testing::Message() << effect.name << " aimed at " << cue.aim.x << "," << cue.aim.y << " with size "
                             << cue.size << " and seed " << cue.seed)
      .GetString();
}

const kernel::Value* default_of(const EffectInfo& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.parameters, name, &kernel::Parameter::name);
  return found != effect.parameters.end() ? &found->value : nullptr;
}

// These take their colours and their size from what they are handed.
bool is_for_text(const EffectInfo& effect) { return family_of(effect).starts_with("text"); }

class Library : public testing::Test {
 protected:
  // False after a failure, so that one fault is not reported from every direction.
  bool plays_through(const EffectInfo& effect, const Cue& cue) {
    const Notes notes = rehearsal.play(effect, cue);
    EXPECT_TRUE(notes.drew) << describe(effect, cue);
    EXPECT_TRUE(notes.ended) << describe(effect, cue);
    EXPECT_EQ(notes.dropped, 0U) << describe(effect, cue);
    return notes.drew && notes.ended && notes.dropped == 0;
  }

  // The share of `cues` that this build plays.
  std::vector<Cue> deal(const EffectInfo& effect, const std::vector<Cue>& cues) {
    const size_t stride = kStrides[effect.space == Atom::Cells ? 0 : 1];
    std::vector<Cue> share;
    for (const Cue& cue : cues) {
      if (dealt++ % stride == 0) share.push_back(cue);
    }
    return share;
  }

  Rehearsal rehearsal{library_program()};
  std::vector<const EffectInfo*> effects = rehearsal.listed();
  size_t dealt = 0;
};

TEST_F(Library, HasEffectsForCellsAndForPixels) {
  EXPECT_GE(std::ranges::count(effects, Atom::Cells, &EffectInfo::space), 90);
  EXPECT_GE(std::ranges::count(effects, Atom::Pixels, &EffectInfo::space), 50);
}

TEST_F(Library, EachHasADescriptionATintAndASize) {
  for (const EffectInfo* effect : effects) {
    const kernel::Value* tint = default_of(*effect, "tint");
    const kernel::Value* size = default_of(*effect, "size");
    EXPECT_TRUE(effect->description.ends_with('.')) << effect->name;
    if (is_for_text(*effect)) continue;
    EXPECT_TRUE(tint != nullptr && tint->type == lang::TypeKind::Color) << effect->name;
    EXPECT_TRUE(size != nullptr && size->type == lang::TypeKind::Float) << effect->name;
  }
}

TEST_F(Library, EachDrawsDropsNothingAndEndsInEveryDirectionAndAtEveryDistance) {
  for (const EffectInfo* effect : effects) {
    for (const Cue& cue : deal(*effect, all_around({0, 1, 5, 30}))) {
      if (!plays_through(*effect, cue)) break;
    }
  }
}

TEST_F(Library, EachEndsWhenSmallAndWhenLarge) {
  for (const EffectInfo* effect : effects) {
    for (const Cue& cue : deal(*effect, {{.aim = {9, -4}, .size = 0.5F}, {.aim = {9, -4}, .size = 3}})) {
      plays_through(*effect, cue);
    }
  }
}

// In a particle, a bare `size` is the field, so it is easy to write an effect that ignores its parameter.
TEST_F(Library, SizeAndTintChangeEach) {
  for (const EffectInfo* effect : effects) {
    if (is_for_text(*effect)) continue;
    const auto look = [&](const Cue& cue) { return rehearsal.hashes(*effect, cue, effect->tick_rate); };
    for (const Cue& cue : deal(*effect, {{.aim = {4, -2}}})) {
      const std::vector<uint64_t> usual = look(cue);
      EXPECT_TRUE(look(cue) == usual) << effect->name;
      EXPECT_TRUE(look({.aim = cue.aim, .size = 2}) != usual) << effect->name << " ignores its size";
      EXPECT_TRUE(look({.aim = cue.aim, .tint = 0xff3399ff}) != usual) << effect->name << " ignores its tint";
    }
  }
}

TEST_F(Library, ThoseMarkedAsLoopingPlayOnUntilStopped) {
  int looping = 0;
  for (const EffectInfo* effect : effects) {
    if (!effect->looping) continue;
    ++looping;
    for (const Cue& cue : deal(*effect, {{.aim = {9, -4}, .stop_after_seconds = kLoopSeconds}})) {
      const Notes notes = rehearsal.play(*effect, cue);
      EXPECT_TRUE(notes.drew_at_stop) << effect->name;
      EXPECT_TRUE(notes.ended) << effect->name;
      EXPECT_EQ(notes.dropped, 0U) << effect->name;
    }
  }
  EXPECT_GE(looping, 10);
}

// Targets in the room, in its wall and beyond. Toward the furthest, sprays fly at up to 50 cells a tick.
TEST_F(Library, ThoseThatMindWallsDrawNothingOutsideAClosedRoom) {
  std::vector<Cue> cues = all_around({3, 4, 30});
  cues.push_back({.aim = {0, 0}, .size = 3});
  cues.push_back({.aim = {-9, 7}, .size = 3});
  cues.push_back({.aim = {240, 180}});
  for (Cue& cue : cues) cue.in_closed_room = true;

  int minding = 0;
  for (const EffectInfo* effect : effects) {
    if (effect->space != Atom::Cells || is_for_text(*effect)) continue;
    if (!rehearsal.play(*effect, {.aim = {3, 1}, .in_closed_room = true}).minds_walls) continue;
    ++minding;
    for (const Cue& cue : deal(*effect, cues)) {
      if (rehearsal.play(*effect, cue).left_room) {
        ADD_FAILURE() << describe(*effect, cue) << " left the room";
        break;
      }
    }
  }
  EXPECT_GE(minding, 30);
}

Notes rehearse_sparks(const std::string& walls, int speed) {
  Rehearsal rehearsal(compile_text("effect fx(size = 1.0) do emitter do\ncount = 360\nparticle do\nwalls = " +
                                   walls + "\nspeed = " + std::to_string(speed) + R"(
    to = origin + polar(200.0 * effect.size, nth * tau / 360.0)
    lifetime = 12
    glyph = "*"
  end end end)"));
  return rehearsal.play(*rehearsal.listed()[0], {.in_closed_room = true});
}

TEST(ClosedRoom, HoldsParticlesAtSpeedsUpToFifty) {
  for (const char* walls : {":stop", ":die", ":bounce"}) {
    for (const int speed : {1, 2, 7, 25, 50}) {
      const Notes notes = rehearse_sparks(walls, speed);
      EXPECT_TRUE(notes.drew && notes.minds_walls) << walls << " at " << speed;
      EXPECT_FALSE(notes.left_room) << walls << " at " << speed;
    }
  }
}

TEST(ClosedRoom, IsLeftByParticlesThatOnlyHide) { EXPECT_TRUE(rehearse_sparks(":hide", 1).left_room); }

}  // namespace
}  // namespace mote::test
