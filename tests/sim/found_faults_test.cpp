// Faults that the plain evaluator and the fuzzers found, each with its right value.
#include "sim/stage.h"

namespace mote::test {
namespace {

TEST(FoundFaults, EmittersDoNotTakeTheRoomOfInstances) {
  Stage stage =
      Stage::playing("emitter do lifetime = forever; each do emitter do lifetime = forever end end end",
                     {.instances = 4, .emitters = 6});
  stage.run(20);
  EXPECT_EQ(stage.world.counts().emitters, 6U);
  for (int more = 0; more < 3; ++more) {
    sim::Handle instance{};
    EXPECT_EQ(stage.world.play({.effect = "fx"}, instance), sim::Status::Ok);
  }
}

TEST(FoundFaults, AStillParticleInAWallDiesOrStops) {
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

TEST(FoundFaults, AStopEndsAStillParticleThatWallsCouldKill) {
  Stage stage = Stage::playing("emitter do particle do\nwalls = :die\nspeed = 0.0 * rand()\nend end");
  stage.tick();
  stage.world.stop(stage.instance);
  stage.tick();
  EXPECT_FALSE(stage.world.playing(stage.instance));
}

TEST(FoundFaults, AStatementLeftHalfwayDoesNothing) {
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
