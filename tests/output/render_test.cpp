#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <sstream>

#include "output/decode.h"
#include "output/font.h"
#include "output/gif_palette.h"
#include "output/output_error.h"
#include "output/survey.h"
#include "support/process.h"
#include "support/temp_folder.h"

namespace mote::output {
namespace {

using namespace testing_support;

constexpr const char* kEffects = R"(
effect walker(mark = " ") do
  emitter do
    particle do
      speed = 1
      glyph = mark
      bg = 0xff0000
    end
  end
end

effect letters do
  emitter do
    count = 4
    particle do
      lifetime = 2
      pos = vec2(index * 2, 0)
      glyph = cycle("\"火\\x", index)
    end
  end
end
)";

std::string circler(int tick_rate) {
  return "effect circler do\nspace = :pixels\ntick_rate = " + std::to_string(tick_rate) +
         "\nemitter do\nparticle do\nsize = 3\neach do pos = vec2(16, 16) + polar(10.0, age * 0.3) "
         "end\nend\nend\nend\n";
}

class Render : public ::testing::Test {
 protected:
  Render() { folder_.write("fx.mote", kEffects); }

  Outcome attempt(const std::string& line) const {
    Command command{{MOTE_TOOL, "render"}, folder_.path(), {"MOTE_FONT"}};
    std::istringstream words(line);
    for (std::string word; words >> word;) command.arguments.push_back(word);
    return run_process(command);
  }

  // Gives the file's path.
  std::string render(const std::string& line, const std::string& name) const {
    const Outcome outcome = attempt(line + " -o " + name);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return folder_.path(name);
  }

  TempFolder folder_;
};

const std::string kWalk = "fx.mote:walker --size 40x20 --origin 10,5 --target 16,5";
constexpr Rgba kRed{255, 0, 0};

TEST_F(Render, AGifShowsEachTickInItsOwnColours) {
  const Animation gif = decode_gif(render(kWalk + " --cell 4x6", "a.gif"));
  EXPECT_TRUE(gif.loops);
  EXPECT_FALSE(gif.has_local_palettes);
  ASSERT_EQ(gif.delays, std::vector<int>(6, 5));
  for (int32_t tick = 0; tick < 6; ++tick) {
    const Image& frame = gif.frames[static_cast<size_t>(tick)];
    EXPECT_EQ(std::pair(frame.width(), frame.height()), std::pair(160, 120));
    EXPECT_EQ(std::ranges::count(frame.pixels(), kRed), 24);
    EXPECT_TRUE(frame.at(4 * (11 + tick), 30) == kRed) << tick;
  }
}

TEST_F(Render, AGifKeepsTimeAtAnyTickRate) {
  for (const auto& [rate, ticks] :
       {std::pair{60, 60}, {60, 61}, {7, 10}, {50, 25}, {144, 145}, {1000, 503}}) {
    folder_.write("circler.mote", circler(rate));
    const Animation gif =
        decode_gif(render("circler.mote --size 32x32 --ticks " + std::to_string(ticks), "a.gif"));
    EXPECT_GE(std::ranges::min(gif.delays), 2) << rate;
    EXPECT_NEAR(std::reduce(gif.delays.begin(), gif.delays.end()), 100.0 * ticks / rate, 0.5) << rate;
  }
}

TEST_F(Render, AGifHasNoMoreColoursThanAskedFor) {
  folder_.write("circler.mote", circler(20));
  for (const size_t most : {2U, 4U, 16U}) {
    const Animation gif =
        decode_gif(render("circler.mote --size 32x32 --ticks 9 --palette " + std::to_string(most), "a.gif"));
    std::set<Color> colors;
    for (const Image& frame : gif.frames) {
      for (const Rgba pixel : frame.pixels()) colors.insert(to_color(pixel));
    }
    EXPECT_EQ(colors.size(), most);
    EXPECT_TRUE(colors.contains(kBlack));
  }
}

TEST_F(Render, WhatNeverEndsGetsFourSecondsAndANote) {
  folder_.write("s.mote", "def on_draw() do draw_rectangle(2, 2, 4, 4, :red) end\n");
  const Outcome outcome = attempt("s.mote --size 8x8 -o a.gif");
  EXPECT_NE(outcome.err.find("--ticks"), std::string::npos) << outcome.err;
  const Animation gif = decode_gif(folder_.path("a.gif"));
  ASSERT_EQ(gif.delays, std::vector<int>{400});
  EXPECT_EQ(std::ranges::count(gif.frames[0].pixels(), kRed), 16);
}

TEST_F(Render, CropsAndStartsLate) {
  const Animation given = decode_gif(render(kWalk + " --cell 1x1 --crop 12,5,5x2 --from 2", "a.gif"));
  ASSERT_EQ(given.frames.size(), 4U);
  EXPECT_EQ(given.frames[0].pixels().size(), 10U);
  EXPECT_TRUE(given.frames[0].at(1, 0) == kRed);
  const Animation found = decode_gif(render(kWalk + " --cell 1x1 --crop auto", "a.gif"));
  EXPECT_EQ(found.frames[0].pixels().size(), 81U);
  for (const Image& frame : found.frames) EXPECT_EQ(std::ranges::count(frame.pixels(), kRed), 1);
}

TEST_F(Render, ASheetHoldsTheFramesAskedForUnderLabels) {
  const Image all = decode_png(render(kWalk + " --cell 10x10", "a.png"));
  EXPECT_EQ(std::ranges::count(all.pixels(), kRed), 600);
  const Image some = decode_png(render(kWalk + " --cell 10x10 --frames 3 --columns 1", "a.PNG"));
  EXPECT_EQ(std::ranges::count(some.pixels(), kRed), 300);
  EXPECT_GT(some.height(), 3 * some.width());
  EXPECT_GT(std::ranges::count_if(some.pixels(), [](Rgba pixel) { return pixel.g > 150; }), 30);
  EXPECT_EQ(std::ranges::count(decode_png(render(kWalk + " --cell 10x10 --every 3", "a.png")).pixels(), kRed),
            200);
}

TEST_F(Render, TextKeepsItsColumns) {
  EXPECT_EQ(read_text(render("fx.mote:letters --size 8x1 --every 2", "a.txt")), "tick 0\n\" 火\\ x\n");
}

TEST_F(Render, ACastIsLinesOfJsonInTime) {
  std::istringstream lines(read_text(render("fx.mote:letters --size 8x3", "a.cast")));
  std::vector<nlohmann::json> values;
  for (std::string line; std::getline(lines, line);) values.push_back(nlohmann::json::parse(line));
  ASSERT_EQ(values.size(), 4U);
  EXPECT_EQ(values[0]["version"], 2);
  EXPECT_EQ(values[0]["width"], 8);
  EXPECT_EQ(values[0]["height"], 3);
  EXPECT_EQ(values[2][1], "o");
  EXPECT_NE(values[2][2].get<std::string>().find("\" 火"), std::string::npos);
  EXPECT_EQ(values[3][0], 0.1);
}

TEST_F(Render, AFailureLeavesTheOldFileAndNothingElse) {
  folder_.write("old.gif", "old");
  folder_.write("s.mote", "@n = 9\ndef on_tick(dt :: float) do\n@n -= 1\n@n = @n + 0 / @n\nend\n");
  struct Case {
    std::string line;
    int status;
    std::string message;
  };
  const std::vector<Case> cases{
      {"s.mote --size 8x8 -o old.gif", 1, "s.mote:4"},
      {kWalk + " --set mark=x --font fx.mote -o old.gif", 1, "cannot read the font"},
      {"fx.mote --size 65x4 --cell 256x256 -o old.gif", 1, "16640x1024"},
      {kWalk + " --from 6 -o old.gif", 1, "nothing to render"},
      {kWalk + " --crop 38,0,3x3 -o old.gif", 2, "outside"},
      {kWalk + " -o old.mp4", 2, ".gif"},
      {kWalk + " -o nowhere/a.gif", 1, "folder does not exist"},
  };
  for (const Case& test : cases) {
    const Outcome outcome = attempt(test.line);
    EXPECT_EQ(outcome.status, test.status) << test.line;
    EXPECT_NE(outcome.err.find(test.message), std::string::npos) << outcome.err;
    EXPECT_EQ(read_text(folder_.path("old.gif")), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 3);
  }
}

TEST(Image, HasALimitOnItsSidesAndItsArea) {
  EXPECT_EQ(Image(16384, 1).width(), 16384);
  EXPECT_THROW(Image(16385, 1), OutputError);
  EXPECT_THROW(Image(8192, 8193), OutputError);
}

TEST(Image, ATileWithAClearBackgroundIsSeeThroughAroundItsGlyph) {
  Font font;
  const GridTile tile{U'▄', kRed, {0, 0, 0, 0}};
  const Image image = image_of_tiles({{&tile, 1}, 1}, {0, 0, 1, 1}, {1, 2}, font);
  EXPECT_EQ(image.at(0, 0).a, 0);
  EXPECT_TRUE(image.at(0, 1) == kRed);
}

TEST(GifPalette, DithersAGradientWithoutBandsOrFlicker) {
  Image gradient(256, 64);
  for (int32_t y = 0; y < 64; ++y) {
    for (int32_t x = 0; x < 256; ++x)
      gradient.at(x, y) = {static_cast<uint8_t>(x), static_cast<uint8_t>(y), 0};
  }
  ColorCensus census;
  census.count(gradient);
  const std::vector<Rgba> palette = census.palette(255);
  EXPECT_EQ(palette.size(), 255U);
  const auto blurred_error = [&](const std::vector<uint8_t>& places) {
    std::vector<int> blocks(places.size() / 16);
    for (size_t i = 0; i < places.size(); ++i)
      blocks[i / 1024 * 64 + i % 256 / 4] += palette[places[i]].r - gradient.pixels()[i].r;
    return std::transform_reduce(blocks.begin(), blocks.end(), 0.0, std::plus(),
                                 [](int sum) { return std::abs(sum); }) /
           (16.0 * 1024);
  };
  Indexer indexer(palette, true);
  const std::vector<uint8_t> places = indexer.index(gradient);
  EXPECT_LT(blurred_error(places), 1.0);
  EXPECT_GT(blurred_error(Indexer(palette, false).index(gradient)), 1.5);
  EXPECT_EQ(indexer.index(gradient), places);
}

TEST(Survey, ChoosesTheEndsAndThePeakAndSkipsWhatIsEmpty) {
  Survey survey;
  for (int32_t tick = 0; tick < 100; ++tick)
    survey.moments.push_back({tick, tick < 10 || tick > 90 ? 0 : 5, 1});
  survey.moments[33].presence = 99;
  EXPECT_EQ(telling_ticks(survey, 5), (std::vector<int32_t>{10, 33, 50, 70, 90}));
  EXPECT_EQ(telling_ticks(survey, 1), std::vector<int32_t>{33});
  EXPECT_EQ(telling_ticks(survey, 500).size(), 81U);
}

TEST(Font, BlocksAndBoxesReachTheEdgesOfTheirCell) {
  Font font;
  const auto picture = [&](char32_t glyph, int32_t width, int32_t height) {
    std::string text;
    for (const uint8_t cover : font.coverage(glyph, width, height)) text += cover == 255 ? '#' : '.';
    return text;
  };
  EXPECT_EQ(picture(U'█', 3, 2), "######");
  EXPECT_EQ(picture(U'▚', 2, 2), "#..#");
  EXPECT_EQ(picture(U'▄', 1, 4), "..##");
  EXPECT_EQ(picture(U'┼', 3, 3), ".#.###.#.");
  EXPECT_EQ(picture(U'└', 3, 3), ".#..##...");
  EXPECT_EQ(picture(U'═', 4, 3), "####....####");
  EXPECT_EQ(picture(U'╔', 5, 5), "......####.#....#.##.#.#.");
  EXPECT_EQ(picture(U'?', 8, 8).size(), 64U);
}

}  // namespace
}  // namespace mote::output
