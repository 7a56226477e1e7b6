#include <gtest/gtest.h>

#include <string_view>

#define SDL_MAIN_HANDLED
#include "mote_sdl2.h"

namespace {

// SDL's software renderer needs no window.
class Sdl2Adapter : public testing::Test {
 protected:
  static constexpr int kSide = 40;
  static constexpr uint32_t kParticles = 100;

  void SetUp() override {
    ASSERT_EQ(mote_create(nullptr, &world), MOTE_OK);
    ASSERT_TRUE(mote_sdl2_open(&drawer, renderer, kParticles)) << SDL_GetError();
  }
  void TearDown() override {
    mote_sdl2_close(&drawer);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    mote_destroy(world);
  }

  void play(std::string_view source) {
    ASSERT_EQ(mote_add_import_root(world, MOTE_SOURCE_DIR "/tests/hosts"), MOTE_OK);
    ASSERT_EQ(mote_load_source(world, MOTE_SOURCE_DIR "/tests/hosts/fx.mote", source.data(), source.size()),
              MOTE_OK)
        << mote_error(world);
    ASSERT_EQ(mote_play(world, "fx", {}, {}, nullptr, nullptr), MOTE_OK);
    ASSERT_EQ(mote_step(world), MOTE_OK);
  }
  mote_rgba pixel(int x, int y) const {
    return static_cast<const mote_rgba*>(surface->pixels)[y * kSide + x];
  }

  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, kSide, kSide, 32, SDL_PIXELFORMAT_RGBA32);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(surface);
  mote_world* world = nullptr;
  mote_sdl2 drawer{};
};

TEST_F(Sdl2Adapter, HasRoomForTheBackgroundAndTheGlyphOfEachParticle) {
  play(R"(effect fx do emitter do count = 100; particle do
    pos = vec2(nth % 10, floor(nth * 0.1 + 0.01)); glyph = "*"; bg = 0xff0000
  end end end)");
  drawer.textures[MOTE_TEXTURE_GLYPHS] = mote_sdl2_make_texture(renderer, surface);
  drawer.mesh.glyphs = {16, 16};
  drawer.mesh.scale = {4, 4};
  drawer.mesh.camera = {-0.5F, -0.5F};
  ASSERT_TRUE(mote_sdl2_draw(&drawer, world)) << SDL_GetError();
  EXPECT_EQ(drawer.mesh.dropped, 0U);
  EXPECT_EQ(drawer.mesh.vertex_count, 8 * kParticles);
  EXPECT_GT(pixel(38, 38).r, 250);
}

TEST_F(Sdl2Adapter, NamesAnImageThatFailsAndStillDraws) {
  play(R"(effect fx do space = :pixels; emitter do particle do
    pos = vec2(20, 20); size = 15; image.file = "card.png"
  end end end)");
  EXPECT_FALSE(mote_sdl2_load_images(&drawer, world, SDL_LoadBMP_RW));
  EXPECT_NE(std::string_view(SDL_GetError()).find("card.png: "), std::string_view::npos) << SDL_GetError();
  ASSERT_TRUE(mote_sdl2_draw(&drawer, world)) << SDL_GetError();
  EXPECT_GT(pixel(20, 20).r, 100);
}

}  // namespace
