#include "draw/font.h"

#include "base/utf8.h"
#include "draw/game.h"
#include "draw/stand_ins.h"
#include "lang/embedded.h"

namespace mote::testing_support {
namespace {

std::u32string stand_ins(const Game& game, std::u32string glyphs) {
  for (char32_t& glyph : glyphs) glyph = mote_stand_in(game.world, glyph);
  return glyphs;
}

void set_font(const Game& game, mote_font_layout layout, const std::vector<uint32_t>& glyphs = {}) {
  const mote_font font{sizeof font, layout, glyphs.data(), glyphs.size()};
  game.check(mote_set_font(game.world, &font));
}

TEST(Fonts, EachLayoutGetsTheNearestThatItHas) {
  const Game game;
  const std::u32string wanted = U"a╱╲╳╋╬█▓░⣿⠁●★➜↗éŁＱ ";
  EXPECT_EQ(stand_ins(game, wanted), wanted);
  set_font(game, MOTE_FONT_ASCII);
  EXPECT_EQ(stand_ins(game, wanted), U"a/\\X++##:#'O*>/eLQ ");
  set_font(game, MOTE_FONT_CP437);
  EXPECT_EQ(stand_ins(game, wanted), U"a/\\X┼╬█▓░▓'•*→/éLQ ");
  set_font(game, MOTE_FONT_TCOD);
  EXPECT_EQ(stand_ins(game, wanted), U"a/\\X┼╬▓▓░▓'O*→/eLQ ");
  set_font(game, MOTE_FONT_TABLE, {'A', 0, 'E', '#', U'╱'});
  EXPECT_EQ(stand_ins(game, U"aé╱█☃ "), U"AE╱## ");
  game.check(mote_set_font(game.world, nullptr));
  EXPECT_EQ(stand_ins(game, wanted), wanted);
}

TEST(Fonts, EveryChainEndsInAscii) {
  for (char32_t glyph = 1; glyph < 0x10000; glyph += glyph < 0x3100 || glyph > 0xfe00 ? 1 : 97) {
    char32_t last = glyph;
    for (int steps = 0; !draw::glyphs_like(last).empty(); ++steps) {
      ASSERT_LT(steps, 8) << std::hex << uint32_t{glyph};
      last = draw::glyphs_like(last).back();
    }
    ASSERT_TRUE(last == glyph || last < 127) << std::hex << uint32_t{glyph};
  }
}

TEST(Fonts, EveryGlyphOfTheLibraryHasAChosenStandIn) {
  for (const auto& file : lang::library_files()) {
    for (std::string_view text = file.text; !text.empty(); text.remove_prefix(decode_utf8(text).bytes)) {
      const char32_t glyph = decode_utf8(text).code_point;
      EXPECT_TRUE(glyph < 127 || !draw::glyphs_like(glyph).empty()) << std::hex << uint32_t{glyph};
    }
  }
}

TEST(Fonts, EveryCallUsesTheStandIn) {
  Game game;
  game.load("mod.mote", "def on_draw() do draw_text(\"é\", 2, 0, 1, :white) end\n");
  game.start(spawning("glyph = \"╱\"") + spawning("pos.x = 1\nglyph = cycle(\"╲╱\", index)"));
  game.step(4);
  set_font(game, MOTE_FONT_ASCII);
  EXPECT_EQ(game.row(3), U"/\\e");
  EXPECT_EQ(game.listed({0, 0, 1, 1})[0].tile.glyph, U'/');

  std::u32string asked;
  mote_rgba pixels[3]{};
  const auto note = [](void* user, uint32_t glyph, int32_t, int32_t) -> const uint8_t* {
    *static_cast<std::u32string*>(user) += static_cast<char32_t>(glyph);
    return nullptr;
  };
  const mote_canvas canvas{sizeof canvas, pixels, 3, 1, 0, {}, {}, note, &asked};
  game.check(mote_draw_pixels(game.world, &canvas));
  EXPECT_EQ(asked, U"e/\\");

  const auto tiles = [&] {
    OwnedMesh mesh(3);
    mesh.glyphs = {256, 1};
    game.draw(mesh);
    return std::array{mesh.vertices[0].uv.x * 256, mesh.vertices[4].uv.x * 256, mesh.vertices[8].uv.x * 256};
  };
  EXPECT_EQ(tiles(), (std::array<float, 3>{'e', '/', '\\'}));
  set_font(game, MOTE_FONT_UNICODE);
  EXPECT_EQ(tiles(), (std::array<float, 3>{130, '/', '\\'}));
  set_font(game, MOTE_FONT_TCOD);
  EXPECT_EQ(tiles(), (std::array<float, 3>{132, 15, 34}));
  set_font(game, MOTE_FONT_TABLE, {U'╲', 'E', '/'});
  EXPECT_EQ(tiles(), (std::array<float, 3>{1, 2, 0}));
}

TEST(Fonts, ABadOneIsRefusedAndTheOldOneStays) {
  const Game game;
  set_font(game, MOTE_FONT_ASCII);
  EXPECT_THROW(set_font(game, 5), std::runtime_error);
  EXPECT_THROW(set_font(game, MOTE_FONT_TABLE), std::runtime_error);
  EXPECT_THROW(set_font(game, MOTE_FONT_TABLE, {0, 27}), std::runtime_error);
  EXPECT_THROW(set_font(game, MOTE_FONT_TABLE, std::vector<uint32_t>(65537, 'a')), std::runtime_error);
  EXPECT_THROW(set_font(game, MOTE_FONT_CP437, {'a'}), std::runtime_error);
  EXPECT_EQ(stand_ins(game, U"░"), U":");
}

}  // namespace
}  // namespace mote::testing_support
