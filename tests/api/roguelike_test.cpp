// What a roguelike hands in: its line of fire, the cells under an effect, and lists.
#include <array>
#include <cmath>

#include "api/harness.h"

namespace api_test {
namespace {

constexpr const char* kSource = R"(
effect shot() do
  emitter do lifetime = path_size(); particle do
    lifetime = 1; pos = path_cell(index); glyph = "-"; walls = :ignore
    once index == path_size() - 1 do signal :impact end
  end end
end

effect lift() do
  emitter do count = text_size(); particle do
    lifetime = 9; pos = text_cell(nth) - vec2(0, 1); glyph = text_glyph(nth); fg = text_fg(nth); bg = text_bg(nth)
  end end
end

effect stripes(colors :: []color = [:red, :lime], gaps :: []float = [1.0]) do
  emitter do count = colors.len; particle do
    lifetime = 9; pos.x += nth * gaps[0]; glyph = "#"; fg = colors[nth]
  end end
end)";

World recording_world() {
  World world = world_with_effects({.area_cells = 8, .recording_bytes = 1 << 20});
  EXPECT_OK(world, load_source("roguelike.mote", kSource));
  return world;
}

mote_tile tile_at(World& world, mote_cell cell) {
  mote_tile tile{};
  EXPECT_OK(world, draw_cells({0, 1, 1, &tile, cell}));
  return tile;
}

TEST(Roguelike, EffectsSayWhatTheyTake) {
  World world = recording_world();
  const auto takes = [&](const char* name) {
    const mote_effect& effect = *world.find_effect(name);
    return std::array{effect.takes_path, effect.takes_area, effect.takes_text};
  };
  EXPECT_EQ(takes("shot"), (std::array{true, false, false}));
  EXPECT_EQ(takes("tour"), (std::array{false, true, false}));
  EXPECT_EQ(takes("lift"), (std::array{false, false, true}));
}

TEST(Roguelike, APathIsCopiedAndFollowed) {
  World world = recording_world();
  std::array<mote_cell, 3> path{{{1, 0}, {1, 1}, {2, 2}}};
  play(world, "shot", {}, {9, 9}, {.path = path.data(), .path_count = path.size()});
  path = {};
  step(world, 2);
  EXPECT_EQ(glyphs_in(world, {0, 0, 3, 3}), "....-....");
  step(world, 1);
  const mote_event impact = events_of(world).at(0);
  EXPECT_TRUE(impact.cell.x == 2 && impact.cell.y == 2);
  expect_replays(world);
}

TEST(Roguelike, TextIsCopiedWithItsColours) {
  World world = recording_world();
  std::array<mote_text_cell, 2> text{
      {{{3, 1}, 'o', {1, 2, 3, 255}, {4, 5, 6, 255}}, {{4, 1}, 'T', {255, 0, 0, 255}}}};
  play(world, "lift", {}, {}, {.text = text.data(), .text_count = text.size()});
  text = {};
  step(world, 1);
  EXPECT_EQ(row_of(world), "...oT...");
  const mote_tile orc = tile_at(world, {3, 0});
  EXPECT_TRUE(orc.fg.r == 1 && orc.fg.b == 3 && orc.bg.r == 4 && orc.bg.b == 6);
  expect_replays(world);
}

TEST(Roguelike, PathsAndTextShareTheRoomOfAreas) {
  World world = recording_world();
  const std::array<mote_cell, 9> path{};
  const std::array<mote_text_cell, 9> text{};
  EXPECT_EQ(world.play("shot", {}, {}, {.path = path.data(), .path_count = 9}), MOTE_FULL);
  EXPECT_EQ(world.play("lift", {}, {}, {.text = text.data(), .text_count = SIZE_MAX}), MOTE_FULL);
  EXPECT_EQ(world.play("shot", {}, {}, {.path_count = 1}), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(world.play("lift", {}, {}, {.text_count = 1}), MOTE_BAD_ARGUMENT);
  EXPECT_OK(world, play("shot", {}, {}, {.path = path.data(), .path_count = 8}));
}

TEST(Roguelike, TheHostCanOpenCorners) {
  const std::array<uint8_t, 4> walkable{1, 0, 0, 1};
  for (const bool open : {false, true}) {
    World world = recording_world();
    EXPECT_OK(
        world,
        set_walls(
            {.first = walkable.data(), .width = 2, .height = 2, .inverted = true, .open_corners = open}));
    EXPECT_OK(world, set_sight({}));
    EXPECT_OK(world, prewarm(play(world, "dart", {}, {1, 1}), 9));
    EXPECT_EQ(events_of(world).at(0).cell.x, open ? 1 : 0);
    expect_replays(world);
  }
}

TEST(Roguelike, AListMayHaveAnotherLength) {
  World world = recording_world();
  std::array<uint32_t, 3> colors{0x010000ff, 0x020000ff, 0x030000ff};
  const int32_t gap = 2;
  const std::array given{mote_parameter{"colors", mote::color_list(colors.data(), 3)},
                         mote_parameter{"gaps", mote::int_list(&gap, 1)}};
  const mote_instance stripes = play(world, "stripes", {}, {}, {0, given.data(), given.size()});
  colors = {};
  step(world, 1);
  EXPECT_EQ(row_of(world), "#.#.#...");
  EXPECT_EQ(tile_at(world, {4, 0}).fg.r, 3);
  const mote_value kept = *world.get_parameter(stripes, "colors");
  ASSERT_TRUE(kept.type == MOTE_COLOR_LIST && kept.integer == 3);
  EXPECT_EQ(reinterpret_cast<const uint32_t*>(kept.text)[1], 0x020000ffU);
  EXPECT_OK(world, set_parameter(stripes, {"colors", {MOTE_COLOR, 0xff}}));
  EXPECT_EQ(world.get_parameter(stripes, "colors")->integer, 1);
  expect_replays(world);
}

TEST(Roguelike, AnOlderHostMeetsNoListAndCanHandBackWhatItGets) {
  World world = recording_world();
  const mote_parameter colors = *world.parameter_at("stripes", 0);
  EXPECT_TRUE(colors.value.type == MOTE_COLOR && colors.value.integer == 0xff0000ff);
  EXPECT_OK(world, play("stripes", {}, {}, {0, &colors, 1}));
  EXPECT_EQ(world.get_default("stripes", "colors")->integer, 2);
}

TEST(Roguelike, AWrongListIsRefused) {
  World world = recording_world();
  const std::array<float, 65> numbers{0, NAN};
  const auto with = [&](mote_parameter parameter) {
    return world.play("stripes", {}, {}, {0, &parameter, 1});
  };
  for (const mote_value& list : {mote::float_list(numbers.data(), 0), mote::float_list(numbers.data(), 65),
                                 mote::float_list(numbers.data(), 2), mote::float_list(nullptr, 1)}) {
    EXPECT_EQ(with({"gaps", list}), MOTE_BAD_ARGUMENT);
  }
  EXPECT_EQ(with({"colors", mote::float_list(numbers.data(), 1)}), MOTE_WRONG_TYPE);
  EXPECT_TRUE(says(world, "takes a MOTE_COLOR_LIST, not a MOTE_FLOAT_LIST"));
  const mote_parameter pace{"pace", mote::float_list(numbers.data(), 1)};
  EXPECT_EQ(world.play("dart", {}, {}, {0, &pace, 1}), MOTE_WRONG_TYPE);
}

}  // namespace
}  // namespace api_test
