// A replay is told of a corrected rule exactly where it makes a difference.
#include "sim/stage.h"

namespace mote::test {
namespace {

Rules touched_by(const std::string& particle, Vec2 target, Rules watched = corrected_since(1)) {
  Stage stage("");
  stage.world.load("test",
                   compile("effect fx do emitter do lifetime = 3; count = 2; particle do lifetime = 5\n" +
                               particle + "\nend end end",
                           {.watched = watched}));
  stage.set_map({".#..", "....", "....", "#..."});
  const sim::Handle instance = stage.play({.effect = "fx", .target = target});
  stage.tick();
  if (particle.starts_with("attached")) stage.world.move(instance, target, target);
  stage.run();
  return stage.world.touched_rules();
}

TEST(Watching, TheLine) {
  for (const char* code : {"speed = 1.0; walls = :stop", "size = reach(origin, target).x"}) {
    EXPECT_EQ(touched_by(code, {3, 2}), bit_of(Rule::Line)) << code;
    EXPECT_EQ(touched_by(code, {0, 9}), 0U) << code;
    EXPECT_EQ(touched_by(code, {3, 2}, 0), 0U) << code;
  }
}

TEST(Watching, Attachment) {
  EXPECT_EQ(touched_by("attached = false", {3, 2}), bit_of(Rule::Attached));
  EXPECT_EQ(touched_by("attached = false", {0, 0}), 0U);
  EXPECT_EQ(touched_by("attached = true", {3, 2}), 0U);
}

TEST(Watching, AFollowerOfAParticleThatOnlyOverwritesItsPlace) {
  Stage stage = Stage::playing(
      "space = :pixels\n emitter do particle do lifetime = 2; pos = vec2(30, 40)\n"
      "each do pos = vec2(31 + age, 40) end\n emitter do each do signal :x, pos.x end end end end");
  stage.run();
  EXPECT_EQ(stage.signalled(), (std::vector<float>{30, 31, 32}));
  EXPECT_EQ(stage.world.touched_rules(), bit_of(Rule::Follow));
}

TEST(Watching, Heading) {
  EXPECT_EQ(touched_by("vel = vec2(0, 1)\n each do vel.y -= 0.5; rotation = heading end", {}),
            bit_of(Rule::Heading));
  EXPECT_EQ(touched_by("vel = vec2(0, 1)\n each do vel.y *= 0.5; rotation = heading end", {}), 0U);
}

TEST(Watching, Transparency) {
  EXPECT_EQ(touched_by("fg = color_lerp(:orange, :transparent, 0.5)", {}), bit_of(Rule::Transparent));
  EXPECT_EQ(touched_by("each do fg = gradient([:red, :transparent], life_done) end", {}),
            bit_of(Rule::Transparent));
  EXPECT_EQ(touched_by("each do fg = color_lerp(:black, :transparent, life_done) end", {}), 0U);
  EXPECT_EQ(touched_by("each do fg = color_lerp(:red, :blue, life_done) end", {}), 0U);
}

}  // namespace
}  // namespace mote::test
