// The library's effects on text, as a game sees them.
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <string>
#include <vector>

#include "mote/mote.hpp"

namespace text_effects_test {
namespace {

constexpr int32_t kWidth = 24;
constexpr mote_rgba kInk{200, 180, 40, 255};
constexpr mote_rgba kBlack{0, 0, 0, 255};

using Screen = std::vector<mote_tile>;

std::string glyphs_of(const Screen& screen) {
  std::string glyphs;
  for (const mote_tile& tile : screen) glyphs += tile.glyph < 128 ? static_cast<char>(tile.glyph) : '?';
  return glyphs;
}

bool has_its_ink(const mote_tile& tile) {
  const auto near = [](int a, int b) { return std::abs(a - b) <= 12; };
  return tile.glyph == ' ' || (near(tile.fg.r, kInk.r) && near(tile.fg.g, kInk.g) && near(tile.fg.b, kInk.b));
}

// The bounds fit the text exactly, as in a terminal, so a letter that strays is lost.
std::vector<Screen> frames_of(mote::World& world, const char* effect, const std::string& rows,
                              const mote_play_options& how = {}) {
  const auto height = static_cast<int32_t>(rows.size()) / kWidth;
  Screen page;
  std::vector<mote_text_cell> text;
  for (const char glyph : rows) {
    const auto at = static_cast<int32_t>(page.size());
    page.push_back({static_cast<uint32_t>(glyph), kInk, kBlack});
    if (glyph != ' ') text.push_back({{at % kWidth, at / kWidth}, page.back().glyph, kInk, {}});
  }
  mote_play_options options = how;
  options.size = sizeof options;
  options.text = text.data();
  options.text_count = text.size();
  mote_instance instance = 0;
  mote_set_bounds(world.get(), {0, 0, kWidth, height});
  const mote_vec2 middle{kWidth / 2.0F, static_cast<float>(height - 1)};
  EXPECT_EQ(mote_play(world.get(), effect, middle, middle, &options, &instance), MOTE_OK);
  std::vector<Screen> frames;
  while (mote_is_playing(world.get(), instance) && frames.size() < 200) {
    mote_step(world.get());
    const mote_cell_buffer buffer{sizeof buffer, kWidth, height, frames.emplace_back(page).data()};
    mote_draw_cells(world.get(), &buffer);
  }
  mote_step(world.get());
  return frames;
}

TEST(TextEffects, EachChangesTheTextAndEndsWithItWholeOrGone) {
  mote::World world;
  ASSERT_EQ(world.load_library(), MOTE_OK);
  const std::string line = "The troll drops 12 gold.";
  int effects = 0;
  for (size_t i = 0; const mote_effect* listed = mote_effect_at(world.get(), i); ++i) {
    if (!listed->takes_text) continue;
    const std::string name = listed->name;
    const bool exits = std::string(listed->file).ends_with("text_exits.mote");
    ++effects;
    for (const std::string& rows : {line, line + "|  one, two and three  |" + line}) {
      const std::vector<Screen> frames = frames_of(world, name.c_str(), rows);
      ASSERT_LT(frames.size(), 200U) << name;
      EXPECT_EQ(glyphs_of(frames.back()) == rows, !exits) << name << ": " << glyphs_of(frames.back());
      if (exits) {
        EXPECT_EQ(glyphs_of(frames.back()).find_first_of("Tdgo12"), std::string::npos) << name;
      } else if (name != "flinch") {
        EXPECT_TRUE(std::ranges::all_of(frames.back(), has_its_ink)) << name;
      }
      const auto untouched = [&](const Screen& frame) {
        return glyphs_of(frame) == rows && std::ranges::all_of(frame, has_its_ink);
      };
      EXPECT_FALSE(std::ranges::all_of(frames, untouched)) << name;
    }
  }
  EXPECT_GE(effects, 16);
}

TEST(TextEffects, ADamageNumberShowsAnyInt) {
  mote::World world;
  ASSERT_EQ(world.load_library(), MOTE_OK);
  for (const int32_t amount : {0, 7, 10, 305, -42, 1'000'000, INT32_MAX, INT32_MIN}) {
    const mote_parameter given{"amount", {MOTE_INT, amount}};
    const std::string shown = glyphs_of(frames_of(world, "damage_number", std::string(2 * kWidth, ' '),
                                                  {.parameters = &given, .parameter_count = 1})
                                            .at(5));
    const size_t first = shown.find_first_not_of(' ');
    ASSERT_NE(first, std::string::npos);
    EXPECT_EQ(shown.substr(first, shown.find_last_not_of(' ') + 1 - first), std::to_string(amount));
  }
}

}  // namespace
}  // namespace text_effects_test
