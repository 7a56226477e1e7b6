#include "draw/game.h"

namespace mote::testing_support {
namespace {

TEST(Layers, EveryCallTakesARangeOrAnInstance) {
  Game game;
  game.load("mod.mote", "def on_draw() do draw_rectangle(3, 0, 1, 1, :white) end\n");
  game.start(spawning("layer = -1\nglyph = \"a\"\nbg = :white"), {0, 0});
  const mote_instance first = game.start(spawning("layer = 2\nglyph = \"b\"\nbg = :white"), {1, 0});
  game.play("e1", {2, 0});
  game.step(4);
  mote_draw_options one = kEverything;
  one.instance = first;
  mote_draw_options no_script = kEverything;
  no_script.without_script = true;
  const std::vector<std::pair<mote_draw_options, std::string>> cases{
      {kEverything, "####"},  {layers(INT32_MIN, -1), "#..."}, {layers(0, 0), "...#"},
      {layers(1, 2), ".##."}, {layers(3, 9), "...."},          {one, ".#.."},
      {no_script, "###."}};
  for (const auto& [options, expected] : cases) {
    std::string cells, pixels, listed = "....", vertices = "....";
    for (const mote_tile& tile : game.cells(4, 1, options).all) cells += tile.bg.r == 255 ? '#' : '.';
    for (const mote_rgba pixel : game.pixels(4, 1, options).all) pixels += pixel.r == 255 ? '#' : '.';
    for (const auto& touched : game.listed({0, 0, 4, 1}, options))
      listed.at(static_cast<size_t>(touched.cell.x)) = '#';
    OwnedMesh mesh(8);
    game.draw(mesh, options);
    for (uint32_t i = 0; i < mesh.vertex_count; i += 4)
      vertices.at(static_cast<size_t>(mesh.vertices[i].position.x)) = '#';
    EXPECT_EQ((std::array{cells, pixels, listed, vertices}),
              (std::array{expected, expected, expected, expected}));
  }
}

TEST(Layers, ARangeThatMakesNoSenseIsRefused) {
  const Game game;
  mote_draw_options unmarked = layers(1, 2);
  unmarked.by_layer = false;
  EXPECT_THROW(game.cells(1, 1, unmarked), std::runtime_error);
  EXPECT_THROW(game.cells(1, 1, layers(2, 1)), std::runtime_error);
}

TEST(Runs, RainWithAGlyphAtlasTakesAHandful) {
  Game game;
  game.start(spawning("pos = vec2(index % 21, index / 21)\nglyph = \"|\"\nbg = :blue\nbg_mix = 0.2", "441"));
  game.step();
  OwnedMesh mesh(882);
  mesh.glyphs = {16, 16};
  game.draw(mesh);
  EXPECT_EQ(mesh.vertex_count, 4U * 882);
  EXPECT_LE(mesh.run_count, 4U);
}

}  // namespace
}  // namespace mote::testing_support
