#include <unistd.h>

#include <array>
#include <cfenv>
#include <random>

#include "api/harness.h"
#include "support/temp_folder.h"

namespace api_test {
namespace {

TEST(Loading, ListsEffectsAndParameters) {
  World world = world_with_effects();
  EXPECT_STREQ(world.effect_at(0)->name, "dart");
  EXPECT_STREQ(world.effect_at(0)->description, "One glyph that flies to the target.");
  EXPECT_EQ(world.effect_at(1)->tick_rate, 60);
  EXPECT_TRUE(world.effect_at(2)->looping);
  EXPECT_TRUE(world.effect_at(5)->in_pixels);
  EXPECT_EQ(world.effect_at(6), nullptr);
  EXPECT_EQ(world.parameter_at("dart", 0)->value.x, 1.0);
  EXPECT_EQ(world.parameter_at("dart", 1)->value.integer, 0x102030ff);
  EXPECT_STREQ(world.parameter_at("dart", 2)->value.text, "*");
  EXPECT_STREQ(world.parameter_at("dart", 5)->value.text, "left");
  EXPECT_EQ(world.parameter_at("dart", 6), nullptr);
}

TEST(Loading, GivesDiagnosticsAsDataAndKeepsTheOldCode) {
  World world = world_with_effects();
  ASSERT_EQ(world.load_source("effects.mote",
                              "effect a() do\n  emitter do count = orign.x\n particle do end end\nend"),
            MOTE_COMPILE_ERROR);
  const mote_diagnostic* first = world.diagnostic_at(0);
  ASSERT_NE(first, nullptr);
  EXPECT_STREQ(first->file, "effects.mote");
  EXPECT_EQ((std::array{first->line, first->column, first->length}), (std::array{2U, 22U, 5U}));
  EXPECT_STREQ(first->source_line, "  emitter do count = orign.x");
  EXPECT_NE(std::strstr(first->hint, "origin"), nullptr);
  EXPECT_TRUE(says(world, "effects.mote:2:22: error"));
  play(world, "dart");
  EXPECT_OK(world, load_source("effects.mote", kEffects));
  EXPECT_EQ(world.diagnostic_at(0), nullptr);
}

TEST(Loading, LetsPlayingInstancesFinishOnTheOldCode) {
  World world = world_with_effects();
  play(world, "dart");
  step(world, 2);
  EXPECT_OK(world, load_source("effects.mote", R"(effect dart() do emitter do particle do
    speed = 1
    glyph = "n"
  end end end)"));
  play(world, "dart");
  step(world, 1);
  EXPECT_EQ(row_of(world), ".n.*....");
}

TEST(Loading, ReadsImportsOnlyFromUnderItsRoots) {
  const mote::testing_support::TempFolder folder;
  folder.write("common.mote", kEffects);
  folder.write("mod/part.mote", kEffects);
  folder.write("mod-2/part.mote", kEffects);
  ASSERT_EQ(symlink("../common.mote", folder.path("mod/link.mote").c_str()), 0);
  const auto import = [&](World& world, const std::string& name) {
    return world.load_file(
        folder.write("mod/main.mote", "import \"" + name + "\"\neffect mine = dart()").c_str());
  };
  World world;
  EXPECT_EQ(import(world, "part"), MOTE_OK) << world.error();
  for (const char* outside : {"../common", "link", "../mod-2/part"}) {
    EXPECT_EQ(import(world, outside), MOTE_COMPILE_ERROR) << outside;
    EXPECT_TRUE(says(world, "outside"));
  }
  EXPECT_EQ(world.load_source(folder.path("mod/memory.mote").c_str(), "import \"part\""), MOTE_COMPILE_ERROR);
  EXPECT_OK(world, add_import_root((folder.path() + "/").c_str()));
  EXPECT_EQ(import(world, "../common"), MOTE_OK) << world.error();
  EXPECT_OK(world, load_source(folder.path("mod/memory.mote").c_str(), "import \"part\""));
  EXPECT_EQ(world.load_file(folder.path("none.mote").c_str()), MOTE_FILE_ERROR);
  EXPECT_EQ(world.load_file(folder.path().c_str()), MOTE_FILE_ERROR);
}

TEST(Playing, TakesParametersOfEveryTypeAndRaisesEvents) {
  World world = world_with_effects();
  const std::array<mote_parameter, 5> parameters{{{"pace", {MOTE_INT, 2}},
                                                  {"mark", {.type = MOTE_TEXT, .text = "z"}},
                                                  {"loud", {MOTE_BOOL, 9}},
                                                  {"lift", {MOTE_VEC2, 0, 1, 0}},
                                                  {"side", {.type = MOTE_ATOM, .text = "right"}}}};
  const mote_instance dart = play(world, "dart", {}, {5, 0}, {0, parameters.data(), parameters.size()});
  const mote_instance plain = play(world, "dart", {}, {4, 0}, {.tag = 99});
  step(world, 1);
  EXPECT_EQ(row_of(world), ".*.z....");
  step(world, 6);
  const std::vector<mote_event> events = events_of(world);
  ASSERT_EQ(events.size(), 4U);
  EXPECT_STREQ(events[0].name, "bang");
  EXPECT_TRUE(events[1].kind == MOTE_EVENT_FINISHED && events[1].instance == dart);
  EXPECT_STREQ(events[2].name, "impact");
  EXPECT_TRUE(events[2].instance == plain && events[2].tag == 99 && events[2].tick == 3);
  EXPECT_TRUE(events[2].cell.x == 4 && events[2].value == 7);
  EXPECT_FALSE(world.is_playing(plain));
}

TEST(Playing, SteersAnInstance) {
  World world = world_with_effects();
  const mote_instance dart = play(world, "dart", {3, 0}, {7, 0});
  step(world, 1);
  EXPECT_OK(world, move(dart, {}, {0, 0}));
  EXPECT_OK(world, set_parameter(dart, {"tint", {MOTE_COLOR, 0xaabbccff}}));
  step(world, 1);
  mote_tile tile{};
  EXPECT_OK(world, draw_cells({0, 1, 1, &tile, {3, 0}}));
  EXPECT_TRUE(tile.glyph == '*' && tile.fg.r == 0xaa && tile.fg.b == 0xcc);
  EXPECT_OK(world, set_time_scale(dart, 0));
  EXPECT_OK(world, advance(0.2));
  EXPECT_EQ(row_of(world), "...*....");
  EXPECT_OK(world, set_time_scale(dart, 2));
  EXPECT_OK(world, advance(0.05));
  EXPECT_EQ(row_of(world), ".*......");
  EXPECT_OK(world, kill(dart));
  EXPECT_EQ(row_of(world), "........");
}

TEST(Playing, PrewarmsTeleportsAndStops) {
  World world = world_with_effects();
  const mote_instance drip = play(world, "drip");
  EXPECT_OK(world, prewarm(drip, 10));
  EXPECT_EQ(glyphs_in(world, {0, 0, 1, 7}), ".ooooo.");
  EXPECT_OK(world, teleport(drip, {6, 0}, {}));
  step(world, 1);
  EXPECT_EQ(glyphs_in(world, {0, 1, 8, 1}), "......o.");
  EXPECT_OK(world, stop(drip));
  step(world, 2);
  EXPECT_TRUE(world.is_playing(drip));
  step(world, 5);
  EXPECT_FALSE(world.is_playing(drip));
}

TEST(Playing, ReportsEachCellOnTheTickThatItIsFirstReached) {
  World world = world_with_effects();
  const std::array<mote_cell, 3> area{{{4, 1}, {4, 1}, {-2, 9}}};
  const mote_vec2 target{7, 7};
  play(world, "tour", {}, {}, {0, nullptr, 0, area.data(), area.size(), &target, 1, 0, true});
  std::vector<std::array<int, 3>> reached;
  for (int tick = 0; tick < 10; ++tick) {
    step(world, 1);
    for (const mote_event& event : events_of(world)) {
      if (event.kind == MOTE_EVENT_REACHED) reached.push_back({tick, event.cell.x, event.cell.y});
    }
  }
  EXPECT_EQ(reached, (std::vector<std::array<int, 3>>{{0, 4, 1}, {2, -2, 9}, {3, 7, 7}}));
}

TEST(Playing, ReadsWallsAndSightInPlace) {
  struct Square {
    int other = -1;
    bool wall = false;
    bool seen = true;
  };
  std::array<Square, 8> row;
  World world = world_with_effects();
  EXPECT_OK(world, set_walls({0, &row[0].wall, 8, 1, sizeof(Square)}));
  EXPECT_OK(world, set_sight({0, &row[0].seen, 8, 1, sizeof(Square)}));
  const mote_instance dart = play(world, "dart", {}, {7, 0});
  step(world, 2);
  EXPECT_EQ(row_of(world), "..*.....");
  row[2].seen = false;
  EXPECT_EQ(row_of(world), "........");
  EXPECT_OK(world, set_sight({}));
  EXPECT_EQ(row_of(world), "..*.....");
  row[4].wall = true;
  step(world, 4);
  EXPECT_FALSE(world.is_playing(dart));
  EXPECT_EQ(events_of(world).at(0).cell.x, 3);
}

TEST(Playing, SkipsToTheEndAndLosesNoEvent) {
  World world = world_with_effects({.events = 16});
  const mote_instance bystander = play(world, "dart");
  const mote_instance chatter = play(world, "chatter");
  std::vector<float> words;
  const auto hear = [&](const mote_event& event) {
    words.push_back(event.kind == MOTE_EVENT_SIGNAL ? event.value : -1);
  };
  EXPECT_EQ(world.skip(chatter, 30, hear), MOTE_TICK_LIMIT);
  EXPECT_EQ(words.size(), 300U);
  EXPECT_OK(world, skip(chatter, 1000, hear));
  ASSERT_EQ(words.size(), 1001U);
  EXPECT_EQ(words[999], 999);
  EXPECT_EQ(words[1000], -1);
  EXPECT_EQ(world.get_counts()->dropped_events, 0U);
  EXPECT_TRUE(world.is_playing(bystander));
}

// The hash after each whole second.
template <class FramesOfASecond>
std::vector<uint64_t> history_of(FramesOfASecond frames) {
  World world = world_with_effects();
  EXPECT_OK(world, load_source("script.mote", R"(
    @ticks = 0
    def on_tick(dt :: float) do
      @ticks += 1
      if @ticks % 25 == 0 do play(:spray, vec2(rand() * 9, 0), vec2(0, 0)) end
    end)"));
  std::vector<uint64_t> history;
  for (int second = 0; second < 4; ++second) {
    play(world, "drip", {static_cast<float>(second), 0});
    for (const double seconds : frames()) EXPECT_OK(world, advance(seconds));
    EXPECT_EQ(world.get_counts()->ticks, 60U * static_cast<unsigned>(second + 1));
    history.push_back(hash_of(world));
  }
  return history;
}

TEST(Time, DoesNotDependOnHowItIsCutIntoFrames) {
  const auto expected = history_of([] { return std::vector(60, 1.0 / 60); });
  for (const unsigned rate : {30U, 60U, 144U, 300U, 977U}) {
    EXPECT_EQ(history_of([&] { return std::vector(rate, 1.0 / rate); }), expected) << rate;
    EXPECT_EQ(history_of([&] { return std::vector(rate, 1.0F / static_cast<float>(rate)); }), expected)
        << rate;
  }
  std::mt19937 random(1);
  const auto jittered = [&] {
    std::vector<float> frames;
    for (double left = 1; left > 0;) {
      const double frame = std::min(left, static_cast<double>(random() % 40000) / 1e6);
      frames.push_back(static_cast<float>(frame));
      left -= frame;
    }
    return frames;
  };
  EXPECT_EQ(history_of(jittered), expected);
}

TEST(Time, StandsStillForZeroAndCatchesUpOnlySoFar) {
  World world = world_with_effects();
  play(world, "drip");
  for (int i = 0; i < 100; ++i) EXPECT_OK(world, advance(0));
  EXPECT_EQ(world.get_counts()->ticks, 0U);
  EXPECT_OK(world, advance(3600));
  EXPECT_EQ(world.get_counts()->ticks, 5U);
  World patient = world_with_effects({.catch_up_seconds = 2});
  play(patient, "drip");
  EXPECT_OK(patient, advance(600));
  EXPECT_EQ(patient.get_counts()->ticks, 40U);
}

TEST(Determinism, AnEffectLooksTheSameAloneAndAmongAHundred) {
  World alone = world_with_effects();
  World crowd = world_with_effects({.particles = 100000});
  for (int i = 0; i < 100; ++i) {
    if (i == 50) play(crowd, "spray", {}, {}, {.seed = 7});
    play(crowd, i % 3 == 0 ? "drip" : "spray", {100, static_cast<float>(i)});
  }
  play(alone, "spray", {}, {}, {.seed = 7});
  const auto picture = [](World& world) {
    std::vector<mote_tile> tiles(1600);
    EXPECT_OK(world, advance(1.0 / 60));
    EXPECT_OK(world, draw_cells({0, 40, 40, tiles.data(), {-20, -20}}));
    return std::string(reinterpret_cast<const char*>(tiles.data()), tiles.size() * sizeof(mote_tile));
  };
  for (int tick = 0; tick < 45; ++tick) {
    const std::string expected = picture(alone);
    ASSERT_NE(expected.find_first_not_of('\0'), std::string::npos);
    ASSERT_TRUE(picture(crowd) == expected) << tick;
  }
}

uint64_t hash_of_a_busy_world() {
  World world = world_with_effects();
  play(world, "spray", {0.1F, 0.3F});
  for (int frame = 0; frame < 25; ++frame) EXPECT_OK(world, advance(0.0171));
  return hash_of(world);
}

TEST(Determinism, TheHostsRoundingModeIsIgnoredAndKept) {
  const uint64_t expected = hash_of_a_busy_world();
  std::fesetround(FE_UPWARD);
  const uint64_t hash = hash_of_a_busy_world();
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(hash, expected);
  EXPECT_EQ(mode, FE_UPWARD);
}

TEST(Drawing, WritesIntoALayoutOfTheGamesOwnAndListsCells) {
  World world = world_with_effects();
  play(world, "dart", {-3, 2}, {5, 2});
  step(world, 1);
  std::array<uint32_t, 6> glyphs{};
  std::array<uint8_t, 18> fg{};
  std::array<uint8_t, 18> bg{};
  EXPECT_OK(world, draw_cells({0, 3, 2, nullptr, {-3, 1}, true, {glyphs.data()}, {fg.data()}, {bg.data()}}));
  EXPECT_EQ(glyphs, (std::array<uint32_t, 6>{0, 0, 0, 0, '*', 0}));
  EXPECT_EQ((std::array{fg[11], fg[12], fg[13], fg[14], fg[15]}),
            (std::array<uint8_t, 5>{0, 0x10, 0x20, 0x30, 0}));

  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  for (int again = 0; again < 2; ++again) EXPECT_OK(world, list_cells({-5, -5, 10, 10}, cells, count));
  ASSERT_EQ(count, 1U);
  EXPECT_TRUE(cells[0].cell.x == -2 && cells[0].cell.y == 2 && cells[0].tile.glyph == '*');
}

TEST(Drawing, GlidesBetweenTicksWithAtlasCoordinates) {
  World world = world_with_effects({.interpolate = true});
  play(world, "glide", {}, {1000, 0});
  EXPECT_OK(world, advance(0.1));
  std::array<mote_vertex, 4> vertices{};
  std::array<int32_t, 6> indices{};
  mote_run run{};
  mote_mesh mesh{0, vertices.data(), indices.data(), &run, 4, 6, 1};
  mesh.sprites = {4, 2};
  for (int frame = 0; frame < 40; ++frame) {
    EXPECT_OK(world, draw_vertices(mesh));
    ASSERT_EQ(mesh.index_count, 6U);
    mote_vec2 centre{};
    mote_vec2 uv{};
    for (const mote_vertex& vertex : vertices) {
      centre.x += vertex.position.x / 4;
      uv = {uv.x + vertex.uv.x / 4, uv.y + vertex.uv.y / 4};
    }
    EXPECT_NEAR(centre.x, 10 + frame * 200.0 / 144, 0.01);
    EXPECT_TRUE(std::abs(uv.x - 0.375) < 0.001 && std::abs(uv.y - 0.75) < 0.001);
    EXPECT_OK(world, advance(1.0 / 144));
  }
  EXPECT_EQ(run.texture, MOTE_TEXTURE_SPRITES);
  EXPECT_EQ(mote_shapes_texture()[MOTE_SHAPES_SIDE * (MOTE_SHAPES_SIDE + 1) / 2].a, 255);
}

TEST(Loading, ListsNoTemplates) {
  World world;
  EXPECT_OK(world, load_source("a.mote", "effect _part() do end\neffect whole = _part()"));
  EXPECT_STREQ(world.effect_at(0)->name, "whole");
  EXPECT_EQ(world.effect_at(1), nullptr);
}

constexpr const char* kLabels = R"(
  effect label(text = "-", more = "-", ticks = 2) do
    emitter do
      lifetime = ticks
      particle do
        born_with = text
        pos.x = index
        lifetime = ticks
        each do glyph = ramp(born_with, 0.0) end
      end
    end
  end)";

mote_parameter text_parameter(const char* name, const std::string& text) {
  return {name, {.type = MOTE_TEXT, .text = text.c_str()}};
}

TEST(Playing, TextOfEndedInstancesGivesUpItsRoom) {
  World world;
  EXPECT_OK(world, load_source("labels.mote", kLabels));
  const std::string first = "A, which a particle keeps";
  const std::string second = "B, which the instance keeps";
  const std::array lasting{text_parameter("text", first), mote_parameter{"ticks", {MOTE_INT, 100'000}}};
  const mote_instance sign = play(world, "label", {}, {}, {0, lasting.data(), 2});
  step(world, 1);
  EXPECT_OK(world, set_parameter(sign, text_parameter("text", second)));
  for (int number = 0; number < 1500; ++number) {
    const std::string text = std::to_string(number) + " points";
    const std::string more = "x" + text;
    const std::array both{text_parameter("text", text), text_parameter("more", more)};
    play(world, "label", {0, 1}, {}, {0, both.data(), 2});
    step(world, 2);
    ASSERT_EQ(glyphs_in(world, {1, 1, 1, 1})[0], text[0]) << number;
  }
  EXPECT_EQ(glyphs_in(world, {0, 0, 2, 1}) + glyphs_in(world, {3000, 0, 1, 1}), "ABB");
}

TEST(Playing, TextHasALimit) {
  World world;
  EXPECT_OK(world, load_source("labels.mote", kLabels));
  const auto play_text = [&](size_t length) {
    const std::string text(length, 'x');
    const mote_parameter parameter = text_parameter("text", text);
    return world.play("label", {}, {}, {0, &parameter, 1});
  };
  EXPECT_EQ(play_text(4095), MOTE_FULL);
  EXPECT_TRUE(says(world, "text"));
  EXPECT_EQ(play_text(4094), MOTE_OK);
}

TEST(Playing, AnInstanceThatHasEndedGivesUpItsPlace) {
  World world = world_with_effects({.instances = 1});
  const mote_instance slow = play(world, "dart");
  EXPECT_OK(world, set_time_scale(slow, 0.05F));
  EXPECT_EQ(world.play("dart", {}, {}), MOTE_FULL);
  while (world.is_playing(slow)) step(world, 1);
  EXPECT_OK(world, play("dart", {}, {}));
}

TEST(Playing, ASkipSaysWhenOneTickOverflowsTheEvents) {
  World world = world_with_effects({.events = 9});
  EXPECT_EQ(world.skip(play(world, "chatter"), 1000, [](const mote_event&) {}), MOTE_FULL);
  EXPECT_TRUE(says(world, "`events`"));
}

TEST(Time, ALongFrameDoesNotSkipAShortEmitter) {
  World world;
  EXPECT_OK(world, load_source("a.mote",
                               "effect blink() do emitter do lifetime = 1\n"
                               "particle do lifetime = 1; each do signal :seen end end end end"));
  play(world, "blink");
  EXPECT_OK(world, advance(0.2));
  const std::vector<mote_event> events = events_of(world);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_STREQ(events[0].name, "seen");
  EXPECT_EQ(events[1].kind, MOTE_EVENT_FINISHED);
}

TEST(Drawing, CountsWhatItHadNoRoomFor) {
  World world({.listed_cells = 2, .draw_calls = 3});
  EXPECT_OK(world, load_source("a.mote",
                               "def on_draw() do for i in 0..5 do draw_rect(2 * i, 0, 1, 1, :red) end end"));
  step(world, 1);
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  world.list_cells({0, 0, 20, 1}, cells, count);
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(world.get_counts()->dropped_draw_calls, 2U);
  EXPECT_EQ(world.get_counts()->dropped_listed_cells, 1U);
}

}  // namespace
}  // namespace api_test
