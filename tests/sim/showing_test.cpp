// What drawing is shown: later fields, poses, ribbons, images and parts of a world.
#include <numbers>

#include "sim/stage.h"

namespace mote::test {
namespace {

constexpr float kQuarter = std::numbers::pi_v<float> / 2;

struct Look {
  Vec2 pos;
  float size;
  float rotation;
  Vec2 stretch;
  Color fg;
  Atom blend;
  uint32_t image;
};

struct Seen final : sim::BatchVisitor {
  explicit Seen(const Stage& stage, const sim::Selection& selection = {}) {
    stage.world.visit_batches(*this, selection, sim::Moment::Now);
  }
  void visit(const sim::Batch& batch) override {
    for (size_t i = 0; i < batch.count; ++i) {
      if (batch.present(i))
        looks.push_back({batch.position(i), batch.size[i], batch.rotation[i], batch.stretch[i], batch.fg[i],
                         batch.blend[i], batch.image_number});
    }
  }
  void visit_ribbon(const sim::Ribbon& ribbon) override {
    ribbons.emplace_back(ribbon.points.begin(), ribbon.points.end());
  }

  std::vector<Look> looks;
  std::vector<std::vector<sim::RibbonPoint>> ribbons;
};

Stage particle_stage(const std::string& code, const std::string& emitter = "") {
  return Stage::playing("space = :pixels\nemitter do " + emitter + "\nparticle do\n" + code + "\nend end");
}

std::vector<float> xs_of(const std::vector<sim::RibbonPoint>& ribbon) {
  std::vector<float> xs;
  xs.reserve(ribbon.size());
  for (const sim::RibbonPoint& point : ribbon) xs.push_back(point.position.x);
  return xs;
}

uint64_t hash_of(const std::string& code) {
  Stage stage = particle_stage(code);
  stage.tick();
  return stage.world.digest().hash;
}

TEST(Hash, TakesLaterFieldsOnlyWhereTheyChangeAndNeverLight) {
  const uint64_t plain = hash_of("");
  EXPECT_EQ(hash_of("light.color = :red; light.radius = 9"), plain);
  EXPECT_EQ(hash_of("look.stretch = vec2(1 + nth, 1)"), plain);
  std::set<uint64_t> hashes{plain};
  for (const char* code : {"look.stretch.y = 2", "look.pivot.y = 2", "look.tint = :red", "image.frame = 1",
                           "blend = :screen", "blend = :multiply", "shape = :ribbon"})
    EXPECT_TRUE(hashes.insert(hash_of(code)).second) << code;
}

TEST(LaterChoices, ReadBackAsTheyWereWritten) {
  Stage stage = particle_stage(
      "blend = if nth == 0 do :screen else :add end\n each do signal :s, to_int(blend == :screen) end",
      "count = 2");
  stage.tick();
  EXPECT_EQ(stage.signalled(), (std::vector<float>{1, 0}));
  EXPECT_EQ(Seen(stage).looks.at(0).blend, Atom::Screen);
}

TEST(Align, FacesTheLastMoveOnTopOfRotation) {
  Stage stage = particle_stage("look.align = true; rotation = 1\n when age == 0 do pos.y += 3 end");
  for (int tick = 0; tick < 3; ++tick) {
    stage.tick();
    EXPECT_FLOAT_EQ(Seen(stage).looks.at(0).rotation, 1 + kQuarter);
  }
}

TEST(Heading, OutlastsAVelocityThatDragWearsAway) {
  Stage stage = particle_stage("vel = vec2(1, 1000)\n each do vel *= 0.01; rotation = heading end");
  stage.run(40);
  EXPECT_NEAR(Seen(stage).looks.at(0).rotation, std::atan2(1000.0F, 1.0F), 1e-6);
}

TEST(Limit, CapsTheLivingAndDropsNothing) {
  Stage stage = particle_stage("lifetime = 4", "lifetime = 9; count = 2; limit.alive = 5");
  EXPECT_EQ(sizes_of(stage.run(6)), (Sizes{2, 4, 5, 5, 5, 5}));
  EXPECT_EQ(stage.world.counts().dropped_particles, 0U);
}

TEST(EmitterVelocity, IsKnownFromTheFirstTickOfAGlideAndIsNoneInAJump) {
  Stage stage = particle_stage("lifetime = 1; signal :v, emitter_velocity().x", "lifetime = 4");
  stage.world.glide(stage.instance, {40, 0}, {}, sim::kFlicksPerSecond / 10);
  stage.run(3);
  stage.world.teleport(stage.instance, {900, 0}, {});
  stage.run();
  EXPECT_EQ(stage.signalled(), (std::vector<float>{20, 20, 0, 0}));
}

TEST(Pose, TurnsScalesAndTintsAboutTheOrigin) {
  Stage stage = particle_stage("pos.x += 10; size = 3; fg = 0x80ff40; signal :here");
  stage.world.teleport(stage.instance, {100, 50}, {});
  stage.world.set_pose(stage.instance, {kQuarter, {2, 2}, 0xff8000ff});
  stage.tick();
  const Look look = Seen(stage).looks.at(0);
  EXPECT_NEAR(look.pos.x, 100, 1e-3);
  EXPECT_NEAR(look.pos.y, 70, 1e-3);
  EXPECT_EQ(std::tuple(look.size, look.rotation, look.fg), std::tuple(6.0F, kQuarter, 0x808000ffU));
  EXPECT_NEAR(stage.events().at(0).position.y, 70, 1e-3);
}

TEST(Pose, LeavesATrailWhereItWasLeftAndStillHitsTheTarget) {
  Stage trail = particle_stage("", "lifetime = 2");
  trail.world.set_pose(trail.instance, {.scale = {-2, 2}});
  trail.tick();
  trail.world.move(trail.instance, {30, 0}, {});
  trail.tick();
  const std::vector<Look> looks = Seen(trail).looks;
  EXPECT_EQ(std::pair(looks.at(0).pos.x, looks.at(1).pos.x), std::pair(0.0F, 30.0F));
  EXPECT_EQ(looks[0].stretch, (Vec2{1, -1}));
  EXPECT_NEAR(std::abs(looks[0].rotation), 2 * kQuarter, 1e-6);

  Stage shot = particle_stage("speed = 1");
  shot.world.set_pose(shot.instance, {1, {2, 0.5F}});
  shot.run();
  EXPECT_NEAR(Seen(shot).looks.at(0).pos.x, 10, 1e-4);
}

TEST(Pose, GrowsFromNothingWhileItMoves) {
  Stage stage = particle_stage("pos.x += 10");
  stage.world.set_pose(stage.instance, {.scale = {0, 0}});
  stage.tick();
  stage.world.move(stage.instance, {500, 0}, {});
  EXPECT_EQ(Seen(stage).looks.at(0).pos.x, 500);
  stage.world.set_pose(stage.instance, {});
  EXPECT_EQ(Seen(stage).looks.at(0).pos.x, 510);
  EXPECT_EQ(stage.world.set_pose(stage.instance, {.rotation = NAN}), sim::Status::BadValue);
}

TEST(Ribbons, GoThroughPastPlacesAndTaper) {
  Stage stage = particle_stage(
      "shape = :ribbon; ribbon.length = 4; size = 8; fg = :red; ribbon.tail_size = 0.5\n each do pos.x += 10 "
      "end");
  stage.run(2);
  EXPECT_EQ(xs_of(Seen(stage).ribbons.at(0)), (std::vector<float>{20, 10, 0}));
  EXPECT_EQ(Seen(stage).ribbons[0].back().radius, 4);
  stage.run(7);
  const std::vector<sim::RibbonPoint> ribbon = Seen(stage).ribbons.at(0);
  EXPECT_EQ(xs_of(ribbon), (std::vector<float>{90, 80, 70, 60, 50}));
  EXPECT_EQ(std::pair(ribbon[2].radius, ribbon[2].color), std::pair(6.0F, 0xff000080U));
  EXPECT_EQ(stage.world.bounds_of(stage.instance)->min.x, 46);
}

TEST(Ribbons, JoinEachEmittersOwnParticlesAndBreakAtAHiddenOne) {
  Stage stage = particle_stage("shape = :ribbon; pos.x += index; visible = index != 2", "lifetime = 5");
  stage.play({.effect = "fx", .origin = {100, 0}});
  stage.run(5);
  std::set<std::vector<float>> strips;
  for (const auto& ribbon : Seen(stage).ribbons) strips.insert(xs_of(ribbon));
  EXPECT_EQ(strips, (std::set<std::vector<float>>{{4, 3}, {1, 0}, {104, 103}, {101, 100}}));
}

TEST(Selection, TakesLayersOrOneInstance) {
  Stage stage = particle_stage("layer = -1 end\n particle do layer = 2; light.color = :red; size = 2");
  const sim::Handle second = stage.play({.effect = "fx", .origin = {7, 0}});
  stage.tick();
  EXPECT_EQ(Seen(stage, {.highest_layer = 0}).looks.size(), 2U);
  EXPECT_EQ(Seen(stage, {.lights_only = true}).looks.at(0).size, 2);
  const std::vector<Look> one = Seen(stage, {.lowest_layer = 0, .instance = second}).looks;
  ASSERT_EQ(one.size(), 1U);
  EXPECT_EQ(one[0].pos.x, 7);
  stage.world.kill(second);
  EXPECT_TRUE(Seen(stage, {.instance = second}).looks.empty());
}

TEST(Images, KeepTheirNumbersWhileAnyCodeNamesThem) {
  const auto naming = [](const std::string& effect, const std::string& file) {
    return "effect " + effect + " do space = :pixels\n emitter do particle do image.file = \"" + file +
           "\" end end end\n";
  };
  Stage stage(naming("a", "a.png") + naming("b", "b.png"));
  stage.world.load("more", compile(naming("c", "c.png") + naming("d", "b.png")));
  EXPECT_EQ(stage.world.image_count(), 3U);
  stage.play({.effect = "d"});
  stage.tick();
  const uint32_t number = Seen(stage).looks.at(0).image;
  EXPECT_TRUE(stage.world.unload("test"));
  EXPECT_EQ(stage.world.image(number).image->file, "b.png");
  EXPECT_EQ(stage.world.image(number).source, "more");
  EXPECT_EQ(stage.world.image(1 - number).image, nullptr);
  stage.world.load("test", compile(naming("e", "e.png")));
  EXPECT_EQ(stage.world.image_count(), 3U);
}

}  // namespace
}  // namespace mote::test
