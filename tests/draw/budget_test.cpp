#include "draw/game.h"

namespace mote::testing_support {
namespace {

constexpr uint64_t kSmallBudget = 3'000'000;

TEST(DrawingWork, AScriptsHugeCirclesStopAndTheParticlesAreStillDrawn) {
  Game game({.work = kSmallBudget});
  game.load("mod.mote", "def on_draw() do\nfor i in 0..16000 do draw_circle(40, 25, 9000, :blue) end\nend\n");
  game.start(spawning("glyph = \"*\"\nbg = :red"), {1, 0});
  game.step(4);
  const auto expect_bounded = [&](const char* call) {
    EXPECT_LE(game.last().work, kSmallBudget) << call;
    EXPECT_GT(game.last().left_out, 2000U) << call;
    EXPECT_EQ(game.last().instance, 0U) << call;
    EXPECT_STREQ(game.last().effect, "") << call;
  };
  EXPECT_EQ(game.cells(80, 50).at(1, 0).glyph, U'*');
  expect_bounded("cells");
  EXPECT_EQ(game.listed({0, 0, 80, 50})[1].tile.glyph, U'*');
  expect_bounded("list");
  EXPECT_GT(game.pixels(80, 50).at(1, 0).r, 200);
  expect_bounded("pixels");
  OwnedMesh mesh(100);
  mesh.screen = {8000, 9000};
  game.draw(mesh);
  expect_bounded("vertices");
}

TEST(DrawingWork, TheInstanceThatCostsMostIsNamedAndThoseAfterItAreDrawn) {
  Game game({.work = kSmallBudget});
  game.load("fx.mote",
            "effect blots(wide = 1.0, many = 1) do\n" +
                in_pixels(spawning("size = wide\nfg = if wide > 9 do :blue else :red end", "many")) +
                "end\n");
  const std::array<mote_parameter, 2> heavy{{{"wide", {MOTE_INT, 500}}, {"many", {MOTE_INT, 700}}}};
  const mote_play_options options{sizeof options, heavy.data(), heavy.size()};
  mote_instance hog = 0;
  game.play("blots", {5, 5});
  game.check(mote_play(game.world, "blots", {}, {}, &options, &hog));
  game.play("blots", {20.5F, 20.5F});
  game.step();
  EXPECT_GT(game.pixels(64, 64).at(20, 20).r, 200);
  EXPECT_LE(game.last().work, kSmallBudget);
  EXPECT_GT(game.last().left_out, 500U);
  EXPECT_EQ(game.last().instance, hog);
  EXPECT_STREQ(game.last().effect, "blots");

  game.cells(64, 64);
  EXPECT_EQ(game.last().left_out, 0U);
  EXPECT_EQ(game.last().instance, 0U);
}

// The first release filled 2^27 pixels before it left anything out.
TEST(DrawingWork, TheUsualBudgetHoldsWhatTheFirstReleaseDrew) {
  Game game;
  game.load("mod.mote", "def on_draw() do clear_background(:blue) end\n");
  game.step();
  game.pixels(256, 256);
  EXPECT_LT(game.last().work << (27 - 16), MOTE_USUAL_WORK / 5 * 4);
}

TEST(Canvas, TakesRowsOfAnyLengthAndTheHostsGlyphs) {
  Game game;
  game.load("mod.mote",
            "def on_draw() do\nclear_background(:black)\ndraw_text(\"a\", 0, 0, 4, :white)\nend\n");
  game.step();
  std::vector<mote_rgba> pixels(size_t{6} * 4, {9, 9, 9, 9});
  mote_draw_options options = kEverything;
  const auto solid = [](void*, uint32_t glyph, int32_t width, int32_t height) -> const uint8_t* {
    static const std::vector<uint8_t> kBytes(8, 255);
    return glyph == 'a' && width == 2 && height == 4 ? kBytes.data() : nullptr;
  };
  mote_canvas canvas{sizeof canvas, pixels.data(), 4, 4, 6, {}, {}, solid, nullptr, &options};
  game.check(mote_draw_pixels(game.world, &canvas));
  EXPECT_EQ((std::array{pixels[6].r, pixels[7].r, pixels[8].r, pixels[10].r}),
            (std::array<uint8_t, 4>{255, 255, 0, 9}));
  options.without_text = true;
  game.check(mote_draw_pixels(game.world, &canvas));
  EXPECT_EQ(pixels[6].r, 0);

  canvas.row_pixels = 3;
  EXPECT_EQ(mote_draw_pixels(game.world, &canvas), MOTE_BAD_ARGUMENT);
  canvas.row_pixels = 0;
  canvas.width = 16385;
  EXPECT_EQ(mote_draw_pixels(game.world, &canvas), MOTE_BAD_ARGUMENT);
}

}  // namespace
}  // namespace mote::testing_support
