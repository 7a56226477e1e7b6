// What a host can learn of sources, instances and the world, and how it gives and takes sources.
#include <array>
#include <map>

#include "api/harness.h"

namespace api_test {
namespace {

struct Archive {
  std::map<std::string, std::string> files;
  World* world = nullptr;  // If set, the reader tries to call it.

  mote_reader reader() {
    const auto read = [](void* user, const char* path, const void** bytes, size_t* count) {
      const auto& self = *static_cast<Archive*>(user);
      if (self.world != nullptr) {
        EXPECT_EQ(self.world->kill_all(), MOTE_NOT_NOW);
      }
      const auto found = self.files.find(path);
      if (found == self.files.end()) return false;
      *bytes = found->second.data();
      *count = found->second.size();
      return !found->first.ends_with("locked.mote");
    };
    return {read, this};
  }
};

std::vector<std::string> strings(const char* const* first, size_t count) { return {first, first + count}; }

TEST(Asking, TheVersionIsTheHeaders) {
  EXPECT_EQ(mote_version(), std::to_string(MOTE_VERSION_MAJOR) + "." + std::to_string(MOTE_VERSION_MINOR) +
                                "." + std::to_string(MOTE_VERSION_PATCH));
}

TEST(Asking, ColoursGoByNameOrInHex) {
  uint32_t color = 0;
  EXPECT_TRUE(mote_parse_color("orange", &color) && color == 0xffa500ff);
  EXPECT_TRUE(mote_parse_color("#10203040", &color) && color == 0x10203040);
  for (const char* wrong : {"", "#", "#12", "orang", static_cast<const char*>(nullptr)})
    EXPECT_FALSE(mote_parse_color(wrong, &color));
}

TEST(Reader, ServesAFileAndItsImports) {
  Archive archive{
      {{"fx/main.mote", "import \"parts/darts\"\neffect _slow = dart(pace: 0.5)\neffect lob = _slow()\n"},
       {"fx/parts/darts.mote", kEffects}}};
  World world({.recording_bytes = 1 << 20, .reader = archive.reader()});
  archive.world = &world;
  EXPECT_EQ(world.get_source(), nullptr);
  EXPECT_OK(world, load_file("fx/main.mote"));
  const mote_source& source = *world.get_source();
  EXPECT_EQ(strings(source.files, source.file_count),
            (std::vector<std::string>{"fx/main.mote", "fx/parts/darts.mote"}));
  EXPECT_EQ(strings(source.effects + source.effect_count - 2, 2), (std::vector<std::string>{"_slow", "lob"}));
  EXPECT_TRUE(world.find_effect("dart")->imported);
  EXPECT_STREQ(world.find_effect("dart")->file, "fx/parts/darts.mote");
  EXPECT_STREQ(world.find_effect("_slow")->source, "effect _slow = dart(pace: 0.5)");

  play(world, "lob");
  step(world, 4);
  const std::string file = recording_of(world);
  World viewer;
  EXPECT_OK(viewer, replay(file.data(), file.size()));
  EXPECT_OK(viewer, seek(4));
  EXPECT_EQ(row_of(viewer), "..*.....");
}

TEST(Reader, KeepsToTheRootsAndSaysWhatIsWrong) {
  Archive archive{{{"fx/greedy.mote", "import \"../secret\""},
                   {"secret.mote", ""},
                   {"fx/locked.mote", "it needs a password"},
                   {"fx/long.mote", std::string(5000, ' ')}}};
  World world({.source_bytes = 4096, .reader = archive.reader()});
  EXPECT_EQ(world.load_file("fx/greedy.mote"), MOTE_COMPILE_ERROR);
  EXPECT_TRUE(says(world, "outside"));
  EXPECT_EQ(world.load_file("fx/locked.mote"), MOTE_FILE_ERROR);
  EXPECT_TRUE(says(world, "it needs a password"));
  EXPECT_EQ(world.load_file("fx/long.mote"), MOTE_COMPILE_ERROR);
  EXPECT_TRUE(says(world, "limit"));
  EXPECT_EQ(world.load_file(MOTE_SOURCE_DIR "/examples/blast.mote"), MOTE_FILE_ERROR);
  EXPECT_EQ(world.get_source()->file_count, 1U);
}

TEST(Loading, WithoutScriptsOnlyTheEffectsLoad) {
  World world({.without_scripts = true});
  EXPECT_OK(world, load_source("mod.mote",
                               std::string(kEffects) + "extern fn missing()\nmissing()\ndef f() do 1 end"));
  EXPECT_TRUE(world.get_source()->has_script && world.get_source()->runs_itself);
  EXPECT_FALSE(world.get_progress()->script_runs);
  EXPECT_EQ(world.call("f"), MOTE_UNKNOWN_NAME);
  play(world, "dart");
  EXPECT_EQ(world.load_source("bad.mote", "print(nothing)"), MOTE_COMPILE_ERROR);
  EXPECT_TRUE(std::string_view(world.diagnostic_at(0)->text).starts_with("bad.mote:1:7: error: "));
}

TEST(Loading, UnloadingTakesEffectsInstancesAndTheScriptAway) {
  World world = world_with_effects({.recording_bytes = 1 << 20});
  EXPECT_OK(world, load_source("mod.mote", R"(
    effect dart() do emitter do particle do glyph = "m" end end end
    def on_tick(dt :: float) do end)"));
  const mote_instance modded = play(world, "dart");
  const mote_instance drip = play(world, "drip", {7, -1});
  step(world, 3);
  EXPECT_EQ(row_of(world)[0], 'm');
  EXPECT_OK(world, unload("mod.mote"));
  EXPECT_TRUE(!world.is_playing(modded) && world.is_playing(drip) && !world.get_progress()->script_runs);
  EXPECT_EQ(world.unload("mod.mote"), MOTE_UNKNOWN_NAME);
  EXPECT_TRUE(says(world, "`mod.mote`"));
  EXPECT_EQ(world.unload(nullptr), MOTE_BAD_ARGUMENT);
  play(world, "dart");
  step(world, 1);
  EXPECT_EQ(row_of(world).substr(0, 2), ".*");

  EXPECT_OK(world, kill_all());
  EXPECT_EQ(row_of(world), "........");
  EXPECT_EQ(world.get_counts()->instances, 0U);
  play(world, "spray");
  step(world, 2);
  expect_replays(world);
  EXPECT_EQ(world.kill_all(), MOTE_NOT_NOW);
}

TEST(Asking, AnInstanceTellsItsEffectParametersAndBox) {
  World world = world_with_effects();
  const std::array given{mote_parameter{"mark", {.type = MOTE_TEXT, .text = "é"}},
                         mote_parameter{"pace", {MOTE_INT, 2}}};
  const mote_instance dart = play(world, "dart", {0, 3}, {9, 3}, {0, given.data(), given.size()});
  EXPECT_EQ(world.get_box(dart), nullptr);
  EXPECT_OK(world, set_parameter(dart, {"side", {.type = MOTE_ATOM, .text = "right"}}));
  step(world, 2);
  EXPECT_STREQ(world.get_effect(dart)->name, "dart");
  EXPECT_STREQ(world.get_parameter(dart, "mark")->text, "é");
  EXPECT_STREQ(world.get_parameter(dart, "side")->text, "right");
  EXPECT_EQ(world.get_parameter(dart, "pace")->x, 2);
  EXPECT_EQ(world.get_parameter(dart, "tint")->integer, 0x102030ff);
  EXPECT_EQ(world.get_default("dart", "pace")->x, 1);
  EXPECT_EQ(world.get_parameter(dart, "pase"), nullptr);
  const mote_box box = *world.get_box(dart);
  EXPECT_TRUE(box.min.x + box.max.x == 8 && box.min.y + box.max.y == 6 && box.max.x - box.min.x <= 2);
  EXPECT_OK(world, kill(dart));
  EXPECT_TRUE(!world.get_effect(dart) && !world.get_box(dart) && !world.get_parameter(dart, "pace"));
}

TEST(Asking, ASeedMayBeZero) {
  const auto second_play = [](bool has_seed) {
    World world = world_with_effects();
    std::array<uint64_t, 2> hashes{};
    for (uint64_t& hash : hashes) {
      EXPECT_OK(world, kill_all());
      EXPECT_OK(world, prewarm(play(world, "spray", {}, {}, {.has_seed = has_seed}), 3));
      hash = hash_of(world);
    }
    return hashes[0] == hashes[1];
  };
  EXPECT_TRUE(second_play(true));
  EXPECT_FALSE(second_play(false));
}

TEST(Asking, ProgressAndTheDigestFollowTheWorld) {
  World world = world_with_effects({.particles = 30});
  EXPECT_LT(world.get_progress()->next_tick, 0);
  EXPECT_FALSE(world.get_digest()->in_cells || world.get_digest()->in_pixels);
  play(world, "spray");
  step(world, 2);
  const mote_progress progress = *world.get_progress();
  EXPECT_DOUBLE_EQ(progress.seconds, 2.0 / 60);
  EXPECT_DOUBLE_EQ(progress.next_tick, 3.0 / 60);
  EXPECT_TRUE(progress.dropped == 10 && progress.particle_ticks == 50 && progress.work > 0);
  const mote_digest digest = *world.get_digest();
  EXPECT_TRUE(digest.hash == hash_of(world) && digest.drawn == 30 && digest.in_cells);
}

TEST(Asking, AReplayShowsItsOwnMap) {
  World world = world_with_effects({.recording_bytes = 1 << 20});
  const std::array<uint8_t, 3> walkable{1, 0, 1};
  EXPECT_OK(world, set_bounds({1, 2, 3, 4}));
  EXPECT_OK(
      world,
      set_walls({.first = walkable.data(), .width = 3, .height = 1, .inverted = true, .open_corners = true}));
  play(world, "drip");
  step(world, 1);
  const std::string file = recording_of(world);
  World viewer;
  EXPECT_OK(viewer, replay(file.data(), file.size()));
  step(viewer, 1);
  for (World* shown : {&world, &viewer}) {
    const mote_map& map = *shown->get_map();
    ASSERT_TRUE(map.walls != nullptr && map.sight == nullptr);
    EXPECT_TRUE(map.bounds.y == 2 && map.bounds.height == 4 && map.walls->width == 3 &&
                map.walls->open_corners);
    const auto* bytes = static_cast<const uint8_t*>(map.walls->first);
    for (size_t x = 0; x < 3; ++x)
      EXPECT_EQ((bytes[x * map.walls->cell_stride] != 0) != map.walls->inverted, x == 1);
  }
}

TEST(Asking, AScriptsDrawCallsCanBeRead) {
  World world;
  EXPECT_OK(
      world,
      load_source("a.mote",
                  R"(def on_draw() do draw_circle(1, 2, 3, :red); draw_text("hi", 4, 5, 6, :blue) end)"));
  step(world, 1);
  const mote_draw_call circle = *world.draw_call_at(0);
  EXPECT_STREQ(circle.name, "circle");
  EXPECT_EQ(std::vector(circle.arguments, circle.arguments + circle.argument_count),
            (std::vector<double>{1, 2, 3}));
  EXPECT_TRUE(circle.color.r == 255 && circle.color.b == 0);
  const mote_draw_call text = *world.draw_call_at(1);
  EXPECT_EQ(std::string_view(text.text, text.text_bytes), "hi");
  EXPECT_EQ(world.draw_call_at(2), nullptr);
}

}  // namespace
}  // namespace api_test
