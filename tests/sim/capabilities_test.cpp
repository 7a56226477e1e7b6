// What effect authors need to be able to say, each said plainly.
#include <cmath>

#include "sim/stage.h"

namespace mote::test {
namespace {

using Values = std::vector<float>;

std::string one_particle(const std::string& statements) {
  return "emitter do particle do\n" + statements + "\nend end";
}

template <class Read>
auto each_tick(const std::string& particle, Read read) {
  std::vector<decltype(read(Drawn{}))> values;
  for (const Frame& frame : frames_of(one_particle(particle))) values.push_back(read(frame.at(0)));
  return values;
}

std::u32string glyphs_of(const std::string& particle) {
  const auto glyphs = each_tick(particle, [](const Drawn& drawn) { return drawn.glyph; });
  return {glyphs.begin(), glyphs.end()};
}

TEST(Where, ABeamLingersAlongTheLineAndFades) {
  const auto frames = frames_of(R"(emitter do
      count = line_size(origin, target)
      particle do
        pos = line_cell(origin, target, index)
        lifetime = 2
        each do bg_mix = 1.0 - life_done end
      end
    end)");
  EXPECT_EQ(cells_of(frames.at(0)).size(), 11U);
  EXPECT_EQ(cells_of(frames.at(1)), cells_of(frames.at(0)));
  EXPECT_EQ(frames.at(1).at(0).bg_mix, 0.5F);
}

TEST(Where, ADiscIsFilledAndARingClosesIn) {
  const Frame disc =
      frames_of(
          "emitter do\n count = disc_size(3.0)\n particle do pos = disc_cell(target, 3.0, index) end\nend", 1)
          .at(0);
  EXPECT_EQ(cells_of(disc).size(), disc.size());
  EXPECT_TRUE(cells_of(disc).contains({10, 0}) && cells_of(disc).contains({13, 0}) &&
              !cells_of(disc).contains({14, 0}));
  const auto ring = frames_of(
      "emitter do\n count = ring_size(4.0)\n particle do\n pos = ring_cell(target, 4.0, index)\n speed = "
      "1.0\n end\nend");
  EXPECT_FALSE(cells_of(ring.front()).contains({10, 0}));
  EXPECT_EQ(cells_of(ring.back()), (Cells{{10, 0}}));
}

TEST(Where, ARingMovesOutFromTheOrigin) {
  const auto ring = frames_of(R"(emitter do
    count = ring_size(1.0)
    particle do
      pos = ring_cell(origin, 1.0, index)
      to = origin + normalize(pos - origin) * 5.0
      speed = 1.0
    end
  end)");
  for (const Drawn& particle : ring.front()) EXPECT_LT(std::hypot(particle.pos.x, particle.pos.y), 3);
  for (const Drawn& particle : ring.back()) EXPECT_NEAR(std::hypot(particle.pos.x, particle.pos.y), 5, 0.01);
  EXPECT_TRUE(cells_of(ring.back()).contains({-5, 0}) && cells_of(ring.back()).contains({0, 5}));
}

TEST(Colour, OneChannelIsScaledAtRandom) {
  const auto frames =
      frames_of("emitter do count = 50; particle do fg = 0xc8c8c8; fg.g *= rand_range(0.5, 0.75) end end", 1);
  std::set<uint32_t> greens;
  for (const Drawn& particle : frames.at(0)) {
    EXPECT_EQ(particle.fg & 0xff00ffffU, 0xc800c8ffU);
    greens.insert(green(particle.fg));
  }
  EXPECT_GT(greens.size(), 10U);
  EXPECT_TRUE(*greens.begin() >= 100 && *greens.rbegin() <= 150);
}

TEST(Where, TheFirstShotOfABurstIsExactAndTheRestStray) {
  const Frame frame = frames_of(R"(emitter do
      count = 9
      particle do
        if index > 0 do to = origin + rotate(target - origin, rand_range(-0.4, 0.4)) * rand_range(0.7, 1.2) end
        speed = 99.0
      end
    end)")
                          .at(0);
  EXPECT_EQ(frame.at(0).pos, (Vec2{10, 0}));
  EXPECT_GT(cells_of(frame).size(), 4U);
}

TEST(Where, BeamsRotateAndSweep) {
  const auto turning = frames_of(
      "emitter do\n count = 3\n particle do\n lifetime = 2\n each do pos = origin + polar(index + 1.0, age * "
      "tau / 4.0) end\n end\nend");
  EXPECT_EQ(cells_of(turning), (Cells{{1, 0}, {2, 0}, {3, 0}, {0, 1}, {0, 2}, {0, 3}}));
  Stage sweep = Stage::playing(R"(emitter do
      count = bounds.size.y
      particle do
        pos = bounds.min + vec2(-1, index)
        to = vec2(bounds.max.x, pos.y)
        speed = 1.0
      end
    end)");
  sweep.world.set_bounds({2, 3, 6, 4});
  EXPECT_EQ(cells_of(sweep.run()).size(), 24U);
}

TEST(Where, OnTheGamesCellsOrJustTheirBorderOrItsTargets) {
  Stage stage(R"(effect fx(border = false) do emitter do
      count = area_size
      particle do
        pos = area_cell(index)
        lifetime = 1
        visible = on_border(pos) or not border
      end
    end end
    effect rim = fx(border: true)
    effect chain do emitter do
      lifetime = target_count
      particle do
        pos = target_at(index)
        lifetime = 1
      end
    end end)");
  std::vector<Cell> area(9);
  for (int i = 0; i < 9; ++i) area[static_cast<size_t>(i)] = {7 - i % 3, 4 + i / 3};
  stage.play({.effect = "fx", .area = area});
  Cells cells = cells_of(stage.run());
  EXPECT_EQ(cells.size(), 9U);
  cells.erase({6, 5});
  stage.play({.effect = "rim", .area = area});
  EXPECT_EQ(cells_of(stage.run()), cells);
  const std::vector<Vec2> targets{{9, 1}, {2, 2}};
  stage.play({.effect = "chain", .targets = targets});
  const auto frames = stage.run();
  EXPECT_EQ(frames.at(0).at(0).pos, targets[0]);
  EXPECT_EQ(frames.at(1).at(0).pos, targets[1]);
}

TEST(Where, OutToTheTargetAndBack) {
  EXPECT_EQ(
      each_tick("speed = 5.0\n once arrived do to = origin end", [](const Drawn& d) { return d.pos.x; }),
      (Values{5, 10, 5, 0}));
}

TEST(When, CountAndLifetimeDependOnTheDistance) {
  EXPECT_EQ(sizes_of(frames_of(R"(emitter do
      delay = 1
      every = 3
      lifetime = ceil(distance(origin, target) / 2.0)
      count = distance(origin, target)
      particle do lifetime = 1 end
    end)")),
            (Sizes{0, 10, 0, 0, 10, 0}));
}

TEST(When, AnEmitterStopsSpawningButItsParticlesFadeByItsLife) {
  const auto frames = frames_of(R"(emitter do
      lifetime = 4
      when age >= 1 do active = false end
      particle do
        each do bg = color_lerp(:white, :black, emitter.life_done) end
        when emitter.done do die end
      end
    end)");
  EXPECT_EQ(sizes_of(frames), (Sizes{1, 2, 2, 2}));
  EXPECT_EQ(frames.at(1).at(0).bg, 0x808080ffU);
  EXPECT_EQ(frames.at(3).at(0).bg, kBlack);
}

TEST(When, AChargeThenTheShotThenTheImpact) {
  Stage stage(R"(effect part(mark = "x", ticks = 1) do emitter do particle do
      glyph = mark
      lifetime = ticks
    end end end
    effect fx do start part(mark: "c", ticks: 2) then part(mark: "s") then part(mark: "i") end)");
  stage.play({.effect = "fx"});
  std::u32string seen;
  for (const Frame& frame : stage.run()) seen += frame.at(0).glyph;
  EXPECT_TRUE(seen == U"ccsi");
}

TEST(Conditions, ByChanceTickJourneyArrivalAndLastTick) {
  EXPECT_EQ(signals_of(one_particle(R"(speed = 2.0
      arrival = :stay
      lifetime = 7
      when tick % 6 == 0 do signal :sixth, 600 + tick end
      once journey_done > 0.5 do signal :past_half, 500 + tick end
      once arrived do signal :there, 400 + tick end
      when age == lifetime - 1 do signal :last, 300 + tick end)")),
            (Values{600, 502, 404, 606, 306}));
  const size_t lucky = signals_of(
                           "emitter do\n count = 2000\n particle do\n lifetime = 1\n when chance(0.25) do "
                           "signal :lucky end\n end\nend")
                           .size();
  EXPECT_NEAR(static_cast<double>(lucky), 500, 70);
}

TEST(Conditions, TheParentIsDeadOrAnAncestorsFlagIsSet) {
  EXPECT_EQ(signals_of(R"(emitter shell do
      shared lit = false
      lifetime = 9
      every = 9
      once age == 5 do lit = true end
      particle do
        lifetime = 3
        emitter do
          lifetime = 1
          particle do
            lifetime = 9
            once not parent.alive do signal :orphan, tick end
            emitter do
              lifetime = 1
              particle do
                lifetime = 9
                once shell.lit do signal :lit, 100 + tick end
              end
            end
          end
        end
      end
    end)"),
            (Values{3, 106}));
}

TEST(Actions, ChangeSpeedExtendLifeAndDie) {
  EXPECT_EQ(
      each_tick("speed = 5.0\n each do speed = 1.0 + 2.0 * journey_done end\n when pos.x > 6.0 do die end",
                [](const Drawn& d) { return d.pos.x; }),
      (Values{5, 7}));
  EXPECT_EQ(frames_of(one_particle("lifetime = 2\n once age == 1 do lifetime += 3 end")).size(), 5U);
}

TEST(Actions, ScrambleCycleOrAimTheGlyph) {
  const std::u32string scrambled = glyphs_of("lifetime = 60\n each do glyph = pick(\"ab火\") end");
  EXPECT_TRUE(std::set(scrambled.begin(), scrambled.end()) == (std::set{U'a', U'b', U'火'}));
  EXPECT_TRUE(glyphs_of("lifetime = 4\n each do glyph = cycle(\"abc\", age) end") == U"abca");
  EXPECT_TRUE(
      glyphs_of("speed = 5.0\n each do glyph = by_heading(\">v<^\") end\n once arrived do to = origin end") ==
      U">><<");
}

TEST(Actions, ScaleChannelsAndTheMix) {
  const Drawn drawn =
      frames_of(one_particle("bg = 0x804020\n each do\n bg.g *= 0.5\n bg_mix *= rand_range(0.4, 0.6)\n end"),
                1)
          .at(0)
          .at(0);
  EXPECT_EQ(drawn.bg, 0x802020ffU);
  EXPECT_NEAR(drawn.bg_mix, 0.5, 0.1);
}

TEST(Actions, BlendByLifeJourneyOrTime) {
  const auto reds = [](const std::string& share) {
    return each_tick(
        "speed = 5.0\n lifetime = 2\n each do fg = color_lerp(:black, 0xc80000, " + share + ") end",
        [](const Drawn& d) { return static_cast<float>(red(d.fg)); });
  };
  EXPECT_EQ(reds("life_done"), (Values{0, 100}));
  EXPECT_EQ(reds("journey_done"), (Values{100, 200}));
  EXPECT_EQ(reds("wave(tick * pi / 2.0)"), (Values{100, 200}));
}

TEST(Drawing, DependsOnSightWallsOrAnyCondition) {
  const auto shown = [](const std::string& setting) {
    Stage stage = Stage::playing("emitter do\n count = 3\n particle do\n pos = vec2(index, 0)\n" + setting +
                                 "\n end\nend");
    stage.set_map({".?#"});
    return cells_of(stage.tick());
  };
  EXPECT_EQ(shown(""), (Cells{{0, 0}}));
  EXPECT_EQ(shown("sight = :unseen"), (Cells{{1, 0}}));
  EXPECT_EQ(shown("sight = :any"), (Cells{{0, 0}, {1, 0}}));
  EXPECT_EQ(shown("walls = :ignore"), (Cells{{0, 0}, {2, 0}}));
  EXPECT_EQ(shown("walls = :ignore\n sight = :any\n visible = wall(pos) or not seen(pos)"),
            (Cells{{1, 0}, {2, 0}}));
}

TEST(Drawing, OneParticleToACellAndItIsTheEldest) {
  Stage stage(R"(effect fx do emitter do
      count = 300
      particle do
        pos = in_circle(origin, 2.0)
        territorial = true
        size = index
        lifetime = 5
      end
    end end)");
  stage.play({.effect = "fx"});
  EXPECT_EQ(stage.tick().size(), 300U) << "the losers are drawn on the tick that they die";
  for (const Frame& frame : stage.run(2)) EXPECT_EQ(frame.size(), cells_of(frame).size());
  EXPECT_EQ(stage.drawn().at(0).size, 0);
  const size_t alone = stage.drawn().size();
  stage.play({.effect = "fx"});
  stage.tick();
  EXPECT_GT(stage.tick().size(), alone + 10) << "each instance has its own territory";
}

TEST(Reuse, AVariantIsOneLineAndTakesParametersToo) {
  Stage stage(R"(effect dot(tint :: color = :red, ticks = 1) do emitter do particle do
      fg = tint
      lifetime = ticks
    end end end
    effect blue_dot = dot(tint: :blue))");
  const std::vector<kernel::Parameter> longer{{"ticks", {.integer = 3}}};
  stage.play({.effect = "blue_dot", .parameters = longer});
  const auto frames = stage.run();
  EXPECT_EQ(frames.size(), 3U);
  EXPECT_EQ(frames.at(0).at(0).fg, 0x0000ffffU);
}

}  // namespace
}  // namespace mote::test
