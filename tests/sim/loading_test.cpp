#include "sim/stage.h"

namespace mote::test {
namespace {

std::string stream(const std::string& defaults, const std::string& glyph) {
  return "effect fx(" + defaults +
         ") do emitter do lifetime = forever\nparticle do lifetime = 3; glyph = \"" + glyph +
         "\"; size = a * 10 + b; pos = path_cell(0); signal :born end end end";
}

TEST(Reloading, CarriesAnInstanceOnWithWhatTheHostSet) {
  Stage stage(stream("a = 1, b = 1", "o"));
  const kernel::Parameter a{"a", {.integer = 5}};
  const Cell step{4, 4};
  const sim::Handle left = stage.play({.effect = "fx", .path = {&step, 1}});
  stage.play({.effect = "fx", .parameters = {&a, 1}, .path = {&step, 1}, .follows_reloads = true});
  stage.run(30);
  stage.events();
  for (int reload = 0; reload < 6; ++reload) stage.world.load("test", compile(stream("b = 2, a = 2", "x")));
  EXPECT_TRUE(stage.events().empty());

  const Frame frame = stage.drawn();
  EXPECT_EQ(std::ranges::count(frame, U'o', &Drawn::glyph), 3);
  EXPECT_EQ(std::ranges::count(frame, U'x', &Drawn::glyph), 3);
  EXPECT_EQ(std::pair(frame.back().size, frame.back().cell()), std::pair(52.0F, step));
  stage.world.kill(left);
  stage.world.stop(stage.instance);
  EXPECT_EQ(stage.run().size(), 2U);
  stage.tick();
  EXPECT_EQ(stage.world.counts().emitters, 0U);
}

TEST(Unloading, KillsWhatPlaysAndUncoversWhatWasHidden) {
  Stage stage(stream("a = 1, b = 1", "o"));
  stage.world.load("mod", compile(stream("a = 1, b = 1", "x")));
  const sim::Handle modded = stage.play({.effect = "fx"});
  stage.tick();
  EXPECT_FALSE(stage.world.unload("absent"));
  EXPECT_TRUE(stage.world.unload("mod"));
  EXPECT_FALSE(stage.world.playing(modded));
  EXPECT_EQ(stage.events().front().name, "born");
  stage.play({.effect = "fx"});
  EXPECT_EQ(stage.tick().at(0).glyph, U'o');
}

TEST(Loading, AnEffectThatYieldsHidesNone) {
  Stage stage(stream("a = 1, b = 1", "o"));
  stage.world.load("library", compile(stream("a = 1, b = 1", "x")), [](std::string_view) { return true; });
  stage.play({.effect = "fx"});
  EXPECT_EQ(stage.tick().at(0).glyph, U'o');
}

TEST(KillingAll, EndsEachAndLeavesNothing) {
  Stage stage(stream("a = 1, b = 1", "o"));
  for (int i = 0; i < 5; ++i) stage.play({.effect = "fx"});
  stage.run(4);
  stage.events();
  stage.world.kill_all();
  EXPECT_EQ(std::ranges::count(stage.events(), sim::EventKind::Finished, &sim::Event::kind), 5);
  const sim::Counts counts = stage.world.counts();
  EXPECT_EQ(counts.particles + counts.emitters + counts.instances, 0U);
  EXPECT_FALSE(stage.world.next_tick());
}

}  // namespace
}  // namespace mote::test
