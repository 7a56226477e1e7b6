// The rules of a tick, as the manual gives them.
#include "sim/stage.h"

namespace mote::test {
namespace {

using Numbers = std::vector<float>;

TEST(Emitters, RunForTheirLifetimeAfterTheirDelay) {
  EXPECT_EQ(sizes_of(frames_of("emitter do\n delay = 2\n lifetime = 5\n every = 2\n count = 3\n particle do "
                               "lifetime = 1 end\nend")),
            (Sizes{0, 0, 3, 0, 3, 0, 3}));
}

TEST(Emitters, RunTheirPlainStatementsWhenTheyStartAndTheirCountAtEachSpawn) {
  EXPECT_EQ(signals_of("emitter do\n delay = 3\n signal :at, tick\nend"), Numbers{3});
  EXPECT_EQ(
      sizes_of(frames_of("emitter do\n lifetime = 3\n count = age + 1\n particle do lifetime = 1 end\nend")),
      (Sizes{1, 2, 3}));
  EXPECT_EQ(
      sizes_of(frames_of(
          "emitter do\n lifetime = 3\n if age == 1 do count = 4 end\n particle do lifetime = 1 end\nend")),
      (Sizes{1, 4, 1}));
}

TEST(Emitters, KeepACountThatATriggerAssigned) {
  EXPECT_EQ(sizes_of(frames_of("emitter do\n lifetime = 3\n count = 2\n each do count = count * 2.0 end\n "
                               "particle do lifetime = 1 end\nend")),
            (Sizes{2, 4, 8}));
}

TEST(Emitters, NumberTheirParticles) {
  EXPECT_EQ(signals_of("emitter do\n lifetime = 2\n count = 2\n particle do\n lifetime = 1\n signal :n, "
                       "index * 10 + nth\n end\nend"),
            (Numbers{0, 11, 20, 31}));
}

TEST(Emitters, MadeByATriggerStartInTheNextTickAndStayPut) {
  const auto frames = frames_of(R"(emitter do particle do
      speed = 1.0
      visible = false
      once age == 1 do
        emitter do
          lifetime = 2
          particle do lifetime = 1 end
        end
      end
    end end)");
  EXPECT_EQ(sizes_of(frames), (Sizes{0, 0, 1, 1, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(cells_of(frames), (Cells{{2, 0}}));
  EXPECT_EQ(signals_of("emitter do each do emitter do signal :at, tick end end end"), Numbers{1});
}

TEST(Emitters, ThatFollowAParticleLeaveATrailWithNoGap) {
  const auto frames = frames_of(R"(emitter do particle do
      speed = 4.0
      visible = false
      emitter do
        spacing = 1.0
        particle do lifetime = 1 end
      end
    end end)");
  EXPECT_EQ(total_of(frames), 10U);
  EXPECT_EQ(cells_of(frames),
            (Cells{{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}, {10, 0}}));
}

TEST(Emitters, ThatFollowAParticleLiveAsLong) {
  EXPECT_EQ(total_of(frames_of(R"(emitter do particle do
      lifetime = 4
      visible = false
      emitter do particle do lifetime = 1 end end
    end end)")),
            4U);
}

TEST(Particles, MoveAtTheirSpeedAndAreDrawnOnTheTickTheyArrive) {
  Numbers xs;
  for (const Frame& frame : frames_of("emitter do particle do speed = 3.0 end end"))
    xs.push_back(frame.at(0).pos.x);
  EXPECT_EQ(xs, (Numbers{3, 6, 9, 10}));
}

TEST(Particles, ReadTheirShareOfLifeAndJourney) {
  EXPECT_EQ(signals_of("emitter do particle do\n lifetime = 3\n each do signal :t, life_done end\nend end"),
            (Numbers{0, 1.0F / 3, 2.0F / 3}));
  EXPECT_EQ(signals_of("emitter do particle do\n speed = 5.0\n each do signal :t, journey_done end\nend end"),
            (Numbers{0.5, 1}));
}

TEST(Particles, FollowALiveTargetUnlessTheyAssignTheirOwn) {
  Stage stage = Stage::playing(
      "emitter do\n particle do speed = 1.0 end\n particle do\n speed = 1.0\n to = target\n end\nend");
  stage.tick();
  stage.world.move(stage.instance, {0, 0}, {1, 9});
  const Frame frame = stage.tick();
  EXPECT_EQ(frame.at(0).pos, (Vec2{1, 1}));
  EXPECT_EQ(frame.at(1).pos, (Vec2{2, 0}));
}

TEST(Particles, ThatAreAttachedMoveWithTheOriginAfterTheirEmitterIsDone) {
  Stage stage =
      Stage::playing("emitter do particle do\n attached = true\n pos += vec2(1, 0)\n lifetime = 9\nend end");
  stage.run(3);
  stage.world.move(stage.instance, {5, 2}, {10, 0});
  EXPECT_EQ(stage.tick().at(0).pos, (Vec2{6, 2}));
}

TEST(Particles, DieByLeavingTheBoundsButNotByStartingOutside) {
  Stage stage("effect fx do emitter do particle do speed = 1.0 end end end");
  stage.world.set_bounds({0, 0, 3, 3});
  stage.play({.effect = "fx", .origin = {-3, 0}, .target = {20, 0}});
  EXPECT_EQ(stage.run().back().at(0).pos.x, 3);
}

TEST(Particles, AtNoFinitePlaceAreRemovedUndrawn) {
  EXPECT_EQ(
      sizes_of(frames_of("emitter do particle do\n each do pos.x = 1.0 / to_float(1 - age) end\nend end")),
      (Sizes{1, 0}));
  EXPECT_EQ(sizes_of(frames_of("emitter do particle do pos.y = sqrt(-1.0 - rand()) end end")), Sizes{0});
}

TEST(Particles, AreDrawnByLayerThenBlockThenBirth) {
  std::u32string order;
  const auto frames = frames_of(R"(
    emitter do particle do
      layer = 1
      glyph = "t"
    end end
    emitter do
      count = 2
      particle do glyph = cycle("ab", index) end
      particle do glyph = cycle("cd", index) end
    end)",
                                1);
  for (const Drawn& particle : frames.at(0)) order += particle.glyph;
  EXPECT_TRUE(order == U"abcdt");
}

TEST(Triggers, RunInOrderAndSeeEachOthersWork) {
  EXPECT_EQ(signals_of(R"(emitter do particle do
      lifetime = 3
      n = 0
      each do n += 1 end
      once n >= 2 do signal :once, n end
      when n == 3 do signal :when, 30 else signal :else, -1 end
      on death do signal :death, age end
    end end)"),
            (Numbers{-1, 2, -1, 30, 3}));
}

TEST(Shared, ShowsFromTheNextTickWithTheLastBornWinningAndSumsAdded) {
  EXPECT_EQ(signals_of(R"(
    shared winner = -1
    shared sum = 0
    emitter do
      lifetime = 3
      each do signal :seen, winner * 1000 + sum end
    end
    emitter do
      delay = 1
      particle do
        lifetime = 1
        each do winner = 7 end
      end
    end
    emitter do
      count = 40
      particle do
        lifetime = 2
        each do
          winner = index
          sum += 2
        end
      end
    end)"),
            (Numbers{-1000, 39080, 7160}));
}

TEST(Starts, PassArgumentsAndWaitForTheirDelayAndTheirTurn) {
  Stage stage(R"(
    effect mark(n = 0, ticks = 2) do emitter do particle do
      lifetime = ticks
      signal :born, n + tick + origin.x
    end end end
    effect fx do
      start mark(n: 100, ticks: 3) then mark(n: 200, origin: vec2(5, 0))
      start mark(delay: 1)
    end)");
  stage.play({.effect = "fx"});
  EXPECT_EQ(sizes_of(stage.run()), (Sizes{1, 2, 2, 1, 1}));
  EXPECT_EQ(stage.signalled(), (Numbers{100, 0, 205}));
}

const std::vector<std::string> kRoom{"#######", "#.....#", "#.....#", "#.....#", "#######"};

std::vector<Frame> in_room(const std::string& particle, Vec2 target, int count = 1) {
  Stage stage("effect fx do emitter do\n count = " + std::to_string(count) + "\n particle do\n" + particle +
              "\nend end end");
  stage.set_map(kRoom);
  stage.play({.effect = "fx", .origin = {3, 2}, .target = target});
  return stage.run(40);
}

TEST(Walls, HideStopKillOrTurnAParticle) {
  EXPECT_EQ(sizes_of(in_room("speed = 1.0", {8, 2})), (Sizes{1, 1, 0, 1, 1}));
  EXPECT_EQ(sizes_of(in_room("speed = 1.0\n walls = :ignore", {8, 2})), (Sizes{1, 1, 1, 1, 1}));
  EXPECT_EQ(cells_of(in_room("speed = 9.0\n walls = :die", {30, 2})), (Cells{{5, 2}}));
  const auto stopped =
      in_room("speed = 9.0\n walls = :stop\n arrival = :stay\n when arrived do glyph = \"!\" end", {30, 2});
  EXPECT_EQ(stopped.back().at(0).cell(), (Cell{5, 2}));
  EXPECT_TRUE(stopped.front().at(0).glyph == U'!');
  EXPECT_EQ(in_room("speed = 1.0\n walls = :bounce", {9, 2}).back().at(0).cell(), (Cell{2, 2}));
}

TEST(Walls, HoldInEveryDirectionAtAnySpeed) {
  for (const std::string mode : {":stop", ":die", ":bounce"}) {
    for (const std::string motion :
         {"to = on_circle(pos, 900.0)\n speed = rand() * 50.0",
          "vel = polar(rand() * 50.0, index * tau / 8.0)\n each do pos += vel end"}) {
      const Cells cells =
          cells_of(in_room(std::string("walls = ").append(mode).append("\n").append(motion), {0, 0}, 200));
      EXPECT_GT(cells.size(), 7U);
      for (const auto& [x, y] : cells)
        EXPECT_TRUE(x >= 1 && x <= 5 && y >= 1 && y <= 3) << mode << " at " << x << "," << y;
    }
  }
}

TEST(Fields, ThatNothingReadsOrChangesAreNotStored) {
  Stage stage = Stage::playing(R"(space = :pixels
    emitter do particle do
      scratch = rand()
      lifetime = 5
      fg = :red
      size = scratch
    end end)");
  stage.run();
  const std::span<const std::string_view> stored = stage.world.profile().at(0).stored_fields;
  EXPECT_EQ(std::vector(stored.begin(), stored.end()),
            (std::vector<std::string_view>{"emitter", "identity", "size", "pos.x", "pos.y", "age"}));
}

TEST(Rules, AStillParticleInAWallDiesOrStops) {
  for (const std::string speed : {"0.0", "0.0 * rand()"}) {
    Stage stage = Stage::playing("emitter do\nparticle do\nspeed = " + speed + R"(
        walls = :die
        on death do signal :died, tick end
      end
      particle do
        walls = :stop
        once arrived do signal :stopped, tick end
      end end)");
    stage.set_map({"#."});
    stage.run(3);
    EXPECT_EQ(stage.signalled(), (std::vector<float>{0, 1})) << speed;
  }
}

TEST(Rules, AStopEndsAStillParticleThatWallsCouldKill) {
  Stage stage = Stage::playing("emitter do particle do\nwalls = :die\nspeed = 0.0 * rand()\nend end");
  stage.tick();
  stage.world.stop(stage.instance);
  stage.tick();
  EXPECT_FALSE(stage.world.playing(stage.instance));
}

TEST(Rules, AStatementLeftHalfwayDoesNothing) {
  EXPECT_EQ(signals_of(R"(
    kept = 7.0
    for i in 0..2 do
      signal :seen, if tick == i do continue else 1.0 end
      kept = if tick == 0 do break else 2.0 end
    end
    signal :kept, kept)"),
            (std::vector<float>{1, 7}));
}

}  // namespace
}  // namespace mote::test
