// Pixels and vertices, which must show the same shapes.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <numbers>

#include "base/random.h"
#include "draw/pixels.h"
#include "draw/playing.h"
#include "draw/vertices.h"

namespace mote::draw {
namespace {

using std::numbers::pi;
using testing_support::Playing;
using testing_support::spawning;

constexpr int32_t kCanvasSide = 100;

// Every glyph fills the left half of its box.
struct HalfGlyphs final : GlyphSource {
  std::vector<uint8_t> bytes;

  std::span<const uint8_t> coverage(char32_t, int32_t width, int32_t height) override {
    bytes.clear();
    for (int32_t i = 0; i < width * height; ++i) bytes.push_back(i % width < width / 2 ? 255 : 0);
    return bytes;
  }
};

struct Picture {
  std::vector<Rgba> pixels = std::vector<Rgba>(size_t{kCanvasSide} * kCanvasSide);
  Effort effort;

  explicit Picture(const Scene& scene, const View& view = {}) {
    HalfGlyphs glyphs;
    effort = draw_pixels(scene, view, {pixels, kCanvasSide, kCanvasSide}, &glyphs);
  }
  Rgba at(size_t x, size_t y) const { return pixels[y * kCanvasSide + x]; }
  double lit_area() const {
    double area = 0;
    for (const Rgba pixel : pixels) area += pixel.r / 255.0;
    return area;
  }
};

struct Triangles {
  std::vector<Vertex> vertices;
  std::vector<int32_t> indices;
  std::vector<Run> runs = std::vector<Run>(8);
  uint32_t dropped = 0;

  explicit Triangles(const Scene& scene, const View& view = {}, const Atlases& atlases = {},
                     size_t room = 1024)
      : vertices(room), indices(3 * room) {
    const MeshCounts counts =
        draw_vertices(scene, view, {kCanvasSide, kCanvasSide}, atlases, {vertices, indices, runs});
    vertices.resize(counts.vertices);
    indices.resize(counts.indices);
    runs.resize(counts.runs);
    dropped = counts.dropped;
  }
  double area() const {
    double area = 0;
    const auto corner = [&](size_t i) { return vertices.at(static_cast<size_t>(indices[i])).position; };
    for (size_t i = 0; i < indices.size(); i += 3) {
      const Vec2 a = corner(i);
      const Vec2 b = corner(i + 1);
      const Vec2 c = corner(i + 2);
      area += std::abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
    }
    return area;
  }
};

TEST(Shapes, CoverTheirTrueArea) {
  struct Case {
    DrawKind kind;
    std::array<double, 7> args;
    double area;
  };
  const std::vector<Case> cases{
      {DrawKind::Clear, {}, 10000},
      {DrawKind::Circle, {50.3, 50, 40}, pi * 1600},
      {DrawKind::Circle, {50, 50, 1e30}, 10000},
      {DrawKind::Circle, {50, 50, -5}, 0},
      {DrawKind::CircleLines, {50, 50, 30}, 2 * pi * 30},
      {DrawKind::Ellipse, {50, 50, 40, 10}, pi * 400},
      {DrawKind::Ring, {50, 50, 20, 40, 0, 360}, pi * 1200},
      {DrawKind::Ring, {50, 50, 20, 40, 300, 30}, pi * 900},
      {DrawKind::Ring, {50, 50, 0, 40, -20, 70}, pi * 400},
      {DrawKind::Poly, {50, 50, 4, 30, 17}, 1800},
      {DrawKind::Poly, {50, 50, 1e9, 40}, pi * 1600},
      {DrawKind::Triangle, {10, 10, 90, 10, 10, 60}, 2000},
      {DrawKind::Triangle, {10, 10, 10, 60, 90, 10}, 2000},
      {DrawKind::Triangle, {10, 10, 20, 20, 30, 30}, 0},
      {DrawKind::TriangleLines, {10, 10, 90, 10, 10, 70}, 240},
      {DrawKind::Rectangle, {10.5, 10, 20, 30}, 600},
      {DrawKind::Rectangle, {10, 10, 80, 0.25}, 20},
      {DrawKind::Rectangle, {90, 50, 1e30, 10}, 100},
      {DrawKind::Rectangle, {50, 50, -10, 10}, 0},
      {DrawKind::RectangleLines, {10, 10, 20, 30}, 96},
      {DrawKind::Line, {10, 10, 70, 90}, 101},
      {DrawKind::Line, {-1e9, 50, 1e9, 50}, 100},
  };
  for (const Case& test : cases) {
    SCOPED_TRACE(&test - cases.data());
    const DrawCall call{test.kind, kWhite, test.args};
    EXPECT_NEAR(Picture({{&call, 1}}).lit_area(), test.area, test.area * 0.02);
    EXPECT_NEAR(Triangles({{&call, 1}}).area(), test.area, test.area * 0.02);
  }
}

TEST(Shapes, AnyNumbersCostAtMostAFewCanvases) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::array numbers{
      0.0,   -0.0, 1e-300, 0.3,   7.0,       50.0,       99.5,
      -40.0, 3e9,  -3e9,   1e300, kInfinity, -kInfinity, std::numeric_limits<double>::quiet_NaN()};
  for (uint32_t seed = 0; seed < 1500; ++seed) {
    std::array<DrawCall, 2> calls{{{seed % 3 == 0 ? DrawKind::CameraBegin : DrawKind::CameraEnd},
                                   {static_cast<DrawKind>(seed / 3 % 14), kWhite, {}, "a\xff"}}};
    for (uint32_t i = 0; i < 14; ++i) calls[i / 7].args[i % 7] = numbers[derive(seed, i) % numbers.size()];
    ASSERT_LT(Picture({calls}).effort.work, 4'000'000U) << seed;
    for (const Vertex& vertex : Triangles({calls}, {}, {.glyphs = {16, 16}}).vertices) {
      ASSERT_TRUE(std::abs(vertex.position.x) < 1e6 && std::abs(vertex.position.y) < 1e6) << seed;
    }
  }
}

TEST(Pixels, WholeCoordinatesAreSharpAndHalvesAreSoft) {
  const std::array<DrawCall, 2> calls{
      {{DrawKind::Rectangle, kWhite, {10, 10, 5.5, 5}}, {DrawKind::Line, kWhite, {0, 30, 50, 30}}}};
  const Picture picture({calls});
  EXPECT_EQ(
      (std::array{picture.at(9, 12).r, picture.at(10, 10).r, picture.at(15, 12).r, picture.at(16, 12).r}),
      (std::array<uint8_t, 4>{0, 255, 128, 0}));
  EXPECT_EQ((std::array{picture.at(20, 29).r, picture.at(20, 30).r, picture.at(20, 31).r}),
            (std::array<uint8_t, 3>{0, 255, 0}));
}

TEST(Pixels, TheCameraTurnsAndZoomsAboutItsTarget) {
  const std::array<DrawCall, 2> calls{{{DrawKind::CameraBegin, kWhite, {50, 50, 200, 200, 90, 2}},
                                       {DrawKind::Circle, kWhite, {210, 200, 3}}}};
  const Picture picture({calls});
  EXPECT_EQ(picture.at(50, 70).r, 255);
  EXPECT_NEAR(picture.lit_area(), pi * 36, 1);
}

TEST(Pixels, TextAdvancesAndBreaksLines) {
  const DrawCall call{DrawKind::Text, kWhite, {10, 10, 18}, "a b\nc"};
  const Picture picture({{&call, 1}});
  EXPECT_NEAR(picture.lit_area(), 3 * 5 * 18, 0.1);
  EXPECT_EQ(
      (std::array{picture.at(10, 10).r, picture.at(20, 10).r, picture.at(30, 10).r, picture.at(10, 45).r}),
      (std::array<uint8_t, 4>{255, 0, 255, 255}));
}

TEST(Pixels, ParticlesHaveTheirShapes) {
  const std::vector<std::pair<std::string, double>> cases{
      {"size = 10", pi * 100},
      {"size = 10\nfg = 0xffffff80", pi * 50},
      {"size = 10\nshape = :square", 400},
      {"size = 10\nshape = :square\nrotation = 0.5", 400},
      {"size = 10\nshape = :sprite", 400},
      {"size = 10\nshape = :glyph\nglyph = \"x\"", 200},
      {"size = 10\nshape = :glyph", 0},
      {"size = 10\nshape = :streak", pi * 100},
      {"size = 20\nshape = :glow", pi * 100},
      {"size = 1e30", 10000},
      {"size = -3", 0},
      {"size = sqrt(-1.0)", 0},
  };
  for (const auto& [birth, area] : cases) {
    const Playing playing("space = :pixels\n" + spawning(birth), {.origin = {50, 50}});
    EXPECT_NEAR(Picture({.world = &playing.world}).lit_area(), area, area * 0.02) << birth;
  }
}

TEST(Pixels, AStreakFadesBackOverItsLastMove) {
  Playing playing("space = :pixels\n" + spawning("shape = :streak\nsize = 2\nspeed = 40"),
                  {.origin = {10, 50}, .target = {900, 50}});
  playing.world.advance_to(*playing.world.next_tick() - 1);
  const Picture picture({.world = &playing.world});
  EXPECT_EQ(picture.at(50, 50).r, 255);
  EXPECT_NEAR(picture.at(30, 50).r, 148, 6);
  EXPECT_EQ(picture.at(5, 50).r + picture.at(55, 50).r, 0);
}

TEST(Pixels, AdditiveLightSumsAndSaturates) {
  const Playing playing("space = :pixels\n" + spawning("size = 5\nfg = 0x802000\nblend = :add", "3"),
                        {.origin = {50, 50}});
  EXPECT_TRUE(Picture({.world = &playing.world}).at(50, 50) == (Rgba{255, 96, 0}));
}

TEST(Vertices, GlideBetweenTicks) {
  Playing playing("space = :pixels\n" + spawning("size = 2\nspeed = 8\nfg = 0x11223344"),
                  {.target = {900, 0}});
  playing.world.advance_to(playing.world.now() + sim::kFlicksPerSecond / 80);
  const Triangles mesh({.world = &playing.world}, {.camera = {-10, -10}, .scale = {2, 3}});
  ASSERT_EQ(mesh.vertices.size(), 4U);
  EXPECT_EQ(mesh.vertices[0].position, (Vec2{20, 24}));
  EXPECT_EQ(mesh.vertices[2].position, (Vec2{28, 36}));
  EXPECT_TRUE(mesh.vertices[0].color == (Rgba{0x11, 0x22, 0x33, 0x44}));
}

TEST(Vertices, ACellIsABackgroundAndAGlyphOfCodePage437) {
  const Playing playing(spawning("glyph = \"░\"\nbg = :red\nbg_mix = 0.5"), {.origin = {1, 0}});
  const Triangles mesh({.world = &playing.world}, {.scale = {8, 16}}, {.glyphs = {16, 16}});
  ASSERT_EQ(mesh.runs.size(), 2U);
  EXPECT_EQ(mesh.vertices[0].position, (Vec2{8, 0}));
  EXPECT_EQ(mesh.vertices[2].position, (Vec2{16, 16}));
  EXPECT_EQ(mesh.vertices[0].color.a, 128);
  EXPECT_EQ(mesh.runs[1].texture, Texture::Glyphs);
  EXPECT_EQ(mesh.vertices[4].uv, (Vec2{0, 11.0F / 16}));
}

TEST(Vertices, RunsSplitByBlendAndTextureAndTheRestIsCounted) {
  const Playing playing("space = :pixels\n" + spawning("size = 1", "3") + spawning("blend = :add", "2") +
                        spawning("shape = :sprite\nsprite = 5"));
  const Atlases atlases{.sprites = {4, 2}};
  const Triangles mesh({.world = &playing.world}, {}, atlases, 24);
  ASSERT_EQ(mesh.runs.size(), 3U);
  EXPECT_EQ(mesh.runs[1].blend, Blend::Add);
  EXPECT_EQ(std::pair(mesh.runs[1].first_index, mesh.runs[1].index_count), std::pair(18U, 12U));
  EXPECT_EQ(mesh.runs[2].texture, Texture::Sprites);
  EXPECT_EQ(mesh.vertices[20].uv, (Vec2{0.25, 0.5}));
  EXPECT_EQ(mesh.dropped, 0U);
  EXPECT_EQ(Triangles({.world = &playing.world}, {}, atlases, 23).dropped, 1U);
}

TEST(Vertices, ACirclesPatchOfTheTextureIsADisc) {
  for (const double radius : {1, 5, 20}) {
    const DrawCall call{DrawKind::Circle, kWhite, {50, 50, radius}};
    const Triangles mesh({{&call, 1}});
    const auto texel = [](float share) { return static_cast<size_t>(share * kShapesSide); };
    double covered = 0;
    double texels = 0;
    for (size_t y = texel(mesh.vertices[0].uv.y); y < texel(mesh.vertices[2].uv.y); ++y) {
      for (size_t x = texel(mesh.vertices[0].uv.x); x < texel(mesh.vertices[2].uv.x); ++x, ++texels) {
        covered += shapes_texture()[y * kShapesSide + x].a / 255.0;
      }
    }
    EXPECT_NEAR(covered / texels, pi / 4, 0.02) << radius;
  }
}

}  // namespace
}  // namespace mote::draw
