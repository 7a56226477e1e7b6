// Images, reshaped particles, ribbons and blends, in pixels, batches, quads and runs.
#include <filesystem>
#include <set>

#include "draw/card.h"
#include "support/temp_folder.h"

namespace mote::testing_support {
namespace {

using MeshForm = OwnedMesh::Form;

constexpr int32_t kStage = 64;
constexpr mote_rgba kBackdrop{60, 90, 120, 255};
constexpr mote_rgba kRedTexel{255, 0, 0, 255}, kGreenTexel{0, 255, 0, 255}, kBlueTexel{0, 0, 255, 255},
    kWhiteTexel{255, 255, 255, 255};

// Four quarters of 4 by 4 pixels.
Sheet<mote_rgba> quarters() {
  Sheet image(8, 8, kRedTexel);
  for (int32_t i = 0; i < 64; ++i)
    image.at(i % 8, i / 8) =
        i < 32 ? (i % 8 < 4 ? kRedTexel : kGreenTexel) : (i % 8 < 4 ? kBlueTexel : kWhiteTexel);
  return image;
}

// One emitter of pixel particles in the middle of the stage. The image "q.png" is set, with the tag 7.
struct Show : Game {
  explicit Show(const std::string& birth, const std::string& count = "1", int ticks = 1) {
    start(in_pixels(spawning(birth, count)), {32, 32}, {900, 32});
    const Sheet<mote_rgba> image = quarters();
    const mote_image given{sizeof given, "q.png", 8, 8, image.all.data(), 7};
    check(mote_set_image(world, &given));
    step(ticks);
  }

  Sheet<mote_rgba> picture() const { return pixels(kStage, kStage, kEverything, kBackdrop); }
  Sheet<mote_rgba> on_card(MeshForm form) const {
    OwnedMesh mesh(200, form);
    mesh.screen = {kStage, kStage};
    draw(mesh);
    Card card(kStage, kStage, kBackdrop);
    card.images.emplace(7, quarters());
    card.draw(mesh);
    return card.picture;
  }
  // Least x and y, then most, of all vertices.
  std::array<float, 4> box(const mote_draw_options& options = kEverything) const {
    OwnedMesh mesh(50);
    draw(mesh, options);
    std::array<float, 4> box{1e9, 1e9, -1e9, -1e9};
    for (const mote_vertex& vertex : std::span(mesh.vertices, mesh.vertex_count)) {
      const auto [x, y] = vertex.position;
      box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
    }
    return box;
  }
};

double total_gap(const Sheet<mote_rgba>& a, const Sheet<mote_rgba>& b) {
  double gap = 0;
  for (size_t i = 0; i < a.all.size(); ++i)
    gap += std::abs(a.all[i].r - b.all[i].r) + std::abs(a.all[i].g - b.all[i].g) +
           std::abs(a.all[i].b - b.all[i].b);
  return gap;
}

TEST(Batches, AndQuadsShowWhatPixelsDo) {
  const Sheet blank(kStage, kStage, kBackdrop);
  const std::string wave = "shape = :ribbon\nsize = 5\npos = vec2(6 + index * 10, 20 + index % 2 * 22)\n";
  for (const std::string& birth : std::vector<std::string>{
           "size = 20\nfg = 0xff802060", "size = 25\nshape = :glow\nfg = 0x802010\nblend = :add",
           "size = 14\nshape = :square\nrotation = 0.4\nlook.stretch = vec2(1.5, -0.7)\nlook.pivot.x = 0.5",
           "size = 5\nshape = :streak\nspeed = 9", "size = 20\nfg = 0xff802060\nblend = :multiply",
           "size = 20\nfg = 0xff802030\nblend = :screen",
           "size = 20\nfg = 0x20100010\nblend = :premultiplied",
           "size = 30\nimage.stock = :smoke\nimage.frame = index", "size = 40\nimage.stock = :spark",
           "size = 30\nimage.stock = :flare", "size = 30\nimage.stock = :ring",
           "size = 20\nimage.stock = :star\nrotation = 1", "size = 28\nimage.file = \"none.png\"",
           "size = 20\nimage.file = \"q.png\"\nrotation = 0.3\nfg = 0xffffff40",
           std::string("size = 20\nimage.file = \"q.png\"\nimage.filter = :pixel\n") +
               "image.grid = vec2(2, 1)\nimage.frame = 1",
           wave + "fg = rgb(index * 50, 200, 0)", wave + "image.file = \"q.png\"\nblend = :screen"}) {
    const Show show(birth, "6", 2);
    const Sheet<mote_rgba> expected = show.picture();
    const double drawn = total_gap(expected, blank);
    EXPECT_GT(drawn, 10000) << birth;
    const Sheet<mote_rgba> triangles = show.on_card(MeshForm::Batches);
    EXPECT_LT(total_gap(triangles, expected), 0.08 * drawn) << birth;
    EXPECT_LT(total_gap(show.on_card(MeshForm::Quads), triangles), 0.01 * drawn) << birth;
  }
}

TEST(Batches, ShapesStockImagesAndThreeBlendsShareOne) {
  Game game;
  game.start(in_pixels(spawning("size = 2") + spawning("blend = :add\nshape = :glow") +
                       spawning("image.stock = :smoke") +
                       spawning("image.stock = :star\nblend = :premultiplied")));
  game.step();
  OwnedMesh mesh(4, MeshForm::Quads);
  game.draw(mesh);
  EXPECT_EQ((std::array{mesh.run_count, mesh.quad_count, mesh.vertex_count, mesh.dropped}),
            (std::array{1U, 4U, 0U, 0U}));
  mesh.quad_room = 3;
  game.draw(mesh);
  EXPECT_EQ(mesh.dropped, 1U);
  mesh.runs = mesh.run_store.data();
  EXPECT_THROW(game.draw(mesh), std::runtime_error);
}

TEST(Batches, RibbonsAndScriptsKeepTheirPlaceAmongQuads) {
  Game game;
  game.load("mod.mote", "def on_draw() do draw_circle(0, 0, 3, :white) end\n");
  game.start(in_pixels(spawning("size = 2") + spawning("layer = 1\nshape = :ribbon\npos.x = index * 9", "3") +
                       spawning("layer = 2")));
  game.step(4);
  OwnedMesh mesh(9, MeshForm::Quads);
  game.draw(mesh);
  std::vector<std::pair<uint32_t, uint32_t>> counts;
  for (const mote_batch& batch : std::span(mesh.batches, mesh.run_count))
    counts.emplace_back(batch.index_count, batch.quad_count);
  EXPECT_EQ(counts, (decltype(counts){{6, 0}, {0, 1}, {12, 0}, {0, 1}}));
}

TEST(Runs, GetOnlyTheFirstBlendsAndTextures) {
  struct Case {
    std::string birth;
    int blend;
    mote_rgba color;
  };
  for (const auto& [birth, blend, color] : std::vector<Case>{
           {"blend = :screen\nfg = 0x102030", MOTE_BLEND_ADD, {16, 32, 48, 255}},
           {"blend = :multiply\nfg = 0x404040", MOTE_BLEND_ALPHA, {0, 0, 0, 191}},
           {"blend = :premultiplied\nfg = 0x40200080", MOTE_BLEND_ALPHA, {127, 63, 0, 128}},
           {"image.stock = :ring", MOTE_BLEND_ALPHA, kWhiteTexel},
           {"image.file = \"q.png\"", MOTE_BLEND_ALPHA, kWhiteTexel},
           {"image.file = \"q.png\"\nshape = :ribbon\npos.x = index * 9", MOTE_BLEND_ALPHA, kWhiteTexel}}) {
    OwnedMesh mesh(2);
    Show(birth, "2").draw(mesh);
    ASSERT_EQ(mesh.run_count, 1U) << birth;
    EXPECT_EQ(mesh.runs[0].texture, MOTE_TEXTURE_SHAPES) << birth;
    EXPECT_EQ(mesh.runs[0].blend, blend) << birth;
    EXPECT_EQ(mesh.vertices[0].color, color) << birth;
  }
}

TEST(Images, FramesRegionsFlipsAndFilters) {
  const std::string art = "size = 16\nimage.file = \"q.png\"\n";
  const auto corners = [&](const std::string& more) {
    Sheet<mote_rgba> picture = Show(art + more).picture();
    return std::array{picture.at(16, 16), picture.at(47, 16), picture.at(16, 47), picture.at(47, 47)};
  };
  EXPECT_EQ(corners(""), (std::array{kRedTexel, kGreenTexel, kBlueTexel, kWhiteTexel}));
  EXPECT_EQ(corners("look.stretch = vec2(-1, 1)"),
            (std::array{kGreenTexel, kRedTexel, kWhiteTexel, kBlueTexel}));
  EXPECT_EQ(corners("image.corner = vec2(4, 0)"),
            (std::array{kGreenTexel, kGreenTexel, kWhiteTexel, kWhiteTexel}));
  // No frame bleeds into the next.
  for (const std::string frame : {"2", "6", "-2"})
    EXPECT_EQ(corners("image.grid = vec2(2, 2)\nimage.frame = " + frame),
              (std::array{kBlueTexel, kBlueTexel, kBlueTexel, kBlueTexel}));
  EXPECT_EQ(Show(art + "image.filter = :pixel").picture().at(31, 20), kRedTexel);
  EXPECT_GT(Show(art).picture().at(31, 20).g, 60);
}

TEST(Images, AreListedSetAndForgottenAndAPlaceholderStandsIn) {
  const Show show("size = 16\nimage.file = \"q.png\"");
  const mote_image listed = *mote_image_at(show.world, 0);
  EXPECT_STREQ(listed.path, "q.png");
  EXPECT_EQ(std::pair(listed.width, listed.tag), std::pair(8, uint64_t{7}));
  EXPECT_EQ(mote_image_at(show.world, 1), nullptr);

  mote_image image{sizeof image, "q.png", MOTE_MOST_IMAGE_SIDE + 1, 1};
  EXPECT_EQ(mote_set_image(show.world, &image), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(show.picture().at(20, 20), kRedTexel);
  image.width = image.height = 0;
  show.check(mote_set_image(show.world, &image));
  EXPECT_EQ(mote_image_at(show.world, 0)->width, 0);
  Sheet<mote_rgba> placeholder = show.picture();
  EXPECT_EQ(placeholder.at(20, 20), kWhiteTexel);
  EXPECT_EQ(Show("size = 16\nimage.file = \"q.png\"\nimage.corner = vec2(8, 0)").picture().all,
            placeholder.all);
}

TEST(Images, AreReadOnlyIfNamedAndFromUnderTheRoots) {
  const TempFolder folder;
  std::filesystem::create_directory(folder.path("mod"));
  folder.write("mod/in.png", "inside");
  folder.write("mod/other.png", "unnamed");
  folder.write("out.png", "outside");
  folder.write("mod/fx.mote",
               "effect fx do\n" +
                   in_pixels(spawning("image.file = \"in.png\"") + spawning("image.file = \"../out.png\"") +
                             spawning("image.file = \"gone.png\"")) +
                   "end\n");
  const Game game;
  game.check(mote_load_file(game.world, folder.path("mod/fx.mote").c_str()));
  const auto read = [&](const std::string& path) -> std::string {
    const void* bytes = nullptr;
    size_t count = 0;
    if (mote_read_image(game.world, path.c_str(), &bytes, &count) == MOTE_FILE_ERROR) return "refused";
    return {static_cast<const char*>(bytes), count};
  };
  std::multiset<std::string> results;
  for (size_t i = 0; const mote_image* image = mote_image_at(game.world, i); ++i)
    results.insert(read(image->path));
  EXPECT_EQ(results, (std::multiset<std::string>{"inside", "refused", "refused"}));
  EXPECT_EQ(read(folder.path("mod/other.png")), "refused");
}

TEST(Shapes, StretchPivotAndWholePixels) {
  using Box = std::array<float, 4>;
  EXPECT_EQ(Show("size = 2\nlook.stretch = vec2(3, 0.5)").box(), (Box{26, 31, 38, 33}));
  EXPECT_EQ(Show("size = 2\nlook.pivot = vec2(-1, 1)").box(), (Box{32, 28, 36, 32}));
  EXPECT_EQ(Show("size = 2\nlook.pivot = vec2(-1, 1)\nlook.stretch = vec2(-2, 1)").box(),
            (Box{24, 28, 32, 32}));
  mote_draw_options whole = kEverything;
  whole.whole_pixels = true;
  EXPECT_EQ(Show("size = 1.5\npos = vec2(13.42, 13.83)").box(whole), (Box{12, 12, 15, 15}));
  EXPECT_EQ(Show("size = 0.1\npos = vec2(13.42, 13.83)\nrotation = tau / 4").box(whole),
            (Box{13, 13, 14, 14}));
  for (const mote_rgba pixel :
       Show("size = 1.3\nshape = :square\npos = vec2(3.42, 3.83)").pixels(8, 8, whole).all)
    EXPECT_TRUE(pixel.r == 0 || pixel.r == 255);
}

TEST(Ribbons, HaveNoGapsAndBlendNothingTwice) {
  for (const std::string place :
       {"vec2(5 + index * 13, 12 + index % 2 * 12)", "vec2(5 + index * 13, 10 + index % 2 * 44)",
        "vec2(32, 32) + polar(16, index * 1.1)"}) {
    const Show show("shape = :ribbon\nsize = 4\nfg = 0xffffff80\npos = " + place, "5");
    Sheet<mote_rgba> picture = show.pixels(kStage, kStage);
    for (const mote_rgba pixel : picture.all) ASSERT_LE(pixel.r, 128) << place;
    OwnedMesh spine(5);
    Show("pos = " + place, "5").draw(spine);
    for (size_t i = 4; i < 20; i += 4) {
      for (const float along : {0.1F, 0.3F, 0.5F, 0.7F, 0.9F}) {
        const mote_vec2 from = spine.vertices[i - 4].position;
        const mote_vec2 to = spine.vertices[i].position;
        EXPECT_EQ(picture
                      .at(static_cast<int32_t>(std::lerp(from.x, to.x, along) + 1),
                          static_cast<int32_t>(std::lerp(from.y, to.y, along) + 1))
                      .r,
                  128)
            << place;
      }
    }
  }
}

TEST(Culling, OnlyWhatIsOnTheScreenTakesRoom) {
  for (const std::string look : {"size = 3", "shape = :square\nrotation = 1", "image.stock = :star"}) {
    Game game;
    game.start(in_pixels(spawning("pos += vec2(rand() * 50, rand() * 50)\n" + look, "100")), {-25000, 0});
    for (int i = -24; i < 25; ++i) game.play("e0", {1000.0F * static_cast<float>(i), 0});
    game.step();
    for (const MeshForm form : {MeshForm::Runs, MeshForm::Quads}) {
      OwnedMesh mesh(100, form);
      mesh.screen = {800, 600};
      game.draw(mesh);
      EXPECT_EQ(std::pair(mesh.vertex_count / 4 + mesh.quad_count, mesh.dropped), std::pair(100U, 0U))
          << look;
    }
  }
}

TEST(Culling, KeepsAllThatReachesTheScreenOnEveryInstructionSet) {
  for (size_t i = 0; const char* isa = mote_instruction_set_at(i); ++i) {
    for (const std::string look : {"", "shape = :streak\nlook.stretch = vec2(rand() * 3, 2)",
                                   "rotation = rand() * tau\nlook.stretch = vec2(rand_range(-3, 3), "
                                   "1)\nlook.pivot = vec2(rand(), -1)"}) {
      Game game({.interpolate = true, .instruction_set = isa});
      game.start(
          in_pixels(spawning("pos = polar(rand() * 200, rand() * tau)\nto = polar(900, rand() * tau)\nspeed "
                             "= 30\nsize = rand() * 9\n" +
                                 look,
                             "333")));
      game.check(mote_advance(game.world, 0.17));
      OwnedMesh mesh(333);
      mesh.scale = {2, 0.7F};
      game.draw(mesh);
      uint32_t reaching = 0;
      for (const mote_vertex* v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v += 4) {
        const auto [left, right] =
            std::minmax({v[0].position.x, v[1].position.x, v[2].position.x, v[3].position.x});
        const auto [top, bottom] =
            std::minmax({v[0].position.y, v[1].position.y, v[2].position.y, v[3].position.y});
        reaching += right > 0 && left < 150 && bottom > 0 && top < 60 ? 1 : 0;
      }
      mesh.screen = {150, 60};
      game.draw(mesh);
      EXPECT_GT(reaching, 5U);
      EXPECT_EQ(mesh.vertex_count / 4, reaching) << isa << " " << look;
    }
  }
}

// A shape that is chosen for each particle takes the plain way, and one for the whole block the vector loops.
TEST(Quads, TheVectorLoopsAgreeWithThePlainWayOnEveryInstructionSet) {
  const std::string moving =
      "pos = polar(rand() * 90, rand() * tau)\nto = polar(900, rand() * tau)\nspeed = 3\nvisible = "
      "chance(0.9)\n"
      "each do\nsize = rand() * 40\nfg = color_lerp(rgb(rand() * 255, 9, 99), :transparent, rand() * 1.3)\n"
      "if chance(0.2) do fg = :transparent end\nend\n";
  const std::string turning = "each do rotation = rand_range(-9, 9) end\n";
  const std::string reshaped = "look.stretch = vec2(rand_range(-2, 2), 1.5)\nlook.pivot = vec2(rand(), -1)\n";
  for (const auto& [shape, more] : std::vector<std::pair<std::string, std::string>>{
           {":circle", ""},
           {":glow", "blend = :add"},
           {":square", turning + reshaped + "blend = :multiply"},
           {":streak", ""},
           {":streak", reshaped},
           {":circle", turning + "image.stock = :smoke\nimage.frame = index - 9\nblend = :premultiplied"}}) {
    // A game that is sped up is drawn past its last tick.
    const auto draw = [&, &more = more](const std::string& chosen, const char* isa, mote_vec2 scale,
                                        OwnedMesh& mesh) {
      Game game({.interpolate = true, .instruction_set = isa});
      const mote_instance instance =
          game.start(in_pixels(spawning(moving + more + "\nshape = " + chosen, "85")));
      if (scale.y < 0) game.check(mote_set_time_scale(game.world, instance, 3.5));
      game.check(mote_advance(game.world, 0.17));
      mesh.screen = {200, 100};
      mesh.scale = scale;
      game.draw(mesh);
    };
    for (const auto& [form, scale] : {std::pair(MeshForm::Runs, mote_vec2{1, 1}),
                                      {MeshForm::Batches, {1.5F, 1}},
                                      {MeshForm::Batches, {2, -2}},
                                      {MeshForm::Quads, {1.5F, 1}},
                                      {MeshForm::Quads, {-1, -1}}}) {
      OwnedMesh plain(85, form);
      draw("if index < 0 do :sprite else " + shape + " end", "scalar", scale, plain);
      ASSERT_GT(plain.vertex_count / 4 + plain.quad_count, 8U);
      for (size_t set = 0; const char* isa = mote_instruction_set_at(set); ++set) {
        SCOPED_TRACE(shape + " " + more + " " + isa);
        OwnedMesh quick(85, form);
        draw(shape, isa, scale, quick);
        ASSERT_EQ(std::pair(quick.vertex_count, quick.quad_count),
                  std::pair(plain.vertex_count, plain.quad_count));
        ASSERT_EQ(quick.index_store, plain.index_store);
        for (size_t i = 0; i < plain.vertex_count; ++i) {
          const mote_vertex a = quick.vertices[i], b = plain.vertices[i];
          ASSERT_LT(std::hypot(a.position.x - b.position.x, a.position.y - b.position.y), 1e-3);
          ASSERT_LT(std::hypot(a.uv.x - b.uv.x, a.uv.y - b.uv.y), 1e-6);
          ASSERT_EQ(a.color, b.color);
        }
        for (size_t i = 0; i < plain.quad_count; ++i) {
          const mote_quad a = quick.quads[i], b = plain.quads[i];
          ASSERT_LT(std::hypot(a.centre.x - b.centre.x, a.centre.y - b.centre.y), 1e-3);
          for (size_t k = 0; k < 4; ++k) {
            ASSERT_NEAR(Card::from_half(a.axes[k]), Card::from_half(b.axes[k]), 0.07);
            ASSERT_NEAR(a.uv[k], b.uv[k], 1);
          }
          ASSERT_EQ((std::array{a.color, a.tail_color}), (std::array{b.color, b.tail_color}));
        }
      }
    }
  }
}

TEST(Shapes, AnyParticleGivesSoundVerticesAndBoundedWork) {
  const std::string odd =
      "[0.0, 1e-30, 0.4, 3.0, -3.0, 40.0, 1e9, -1e30, exp(999.0), sqrt(-1.0)][rand_int(0, 9)]";
  for (const std::string look : {"shape = :circle", "shape = :streak", "shape = :glow",
                                 "image.stock = :smoke", "image.file = \"q.png\"", "shape = :ribbon",
                                 "shape = :ribbon\nribbon.length = 3\nimage.file = \"q.png\""}) {
    const Show show(look + "\neach do\npos = vec2(" + odd + ", rand() * 9)\nsize = " + odd + "\nrotation = " +
                        odd + "\nlook.stretch = vec2(" + odd + ", " + odd + ")\nlook.pivot = vec2(0, " + odd +
                        ")\nlight.color = :red\nlight.radius = " + odd + "\nend",
                    "300", 2);
    mote_draw_options options = kEverything;
    for (const bool whole : {false, true}) {
      options.whole_pixels = whole;
      show.pixels(8, 8, options);
      EXPECT_LT(show.last().work, 5'000'000U);
      show.cells(8, 8, options);
      OwnedMesh mesh(1000, MeshForm::Batches);
      show.draw(mesh, options);
      EXPECT_GT(mesh.vertex_count, 0U);
      for (const mote_vertex& vertex : std::span(mesh.vertices, mesh.vertex_count))
        ASSERT_TRUE(std::abs(vertex.position.x) < 2e6 && std::abs(vertex.position.y) < 2e6) << look;
    }
  }
}

}  // namespace
}  // namespace mote::testing_support
