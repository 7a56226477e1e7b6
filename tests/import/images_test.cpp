#include <zlib.h>

#include "import/support.h"
#include "importers/bitmap.h"

namespace mote::import_test {
namespace {

using importers::Result;
using importers::to_base64;

// What the samples embed.
const std::vector<uint8_t> kSwatch{255, 0,   0,   255, 0,   255, 0,   255, 0, 0, 255, 255,
                                   255, 255, 255, 255, 255, 0,   255, 102, 0, 0, 0,   0};

std::string zlib_of(const std::string& bytes) {
  std::string packed(compressBound(static_cast<uLong>(bytes.size())), '\0');
  auto size = static_cast<uLongf>(packed.size());
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
            static_cast<uLong>(bytes.size()), 1);
  return packed.substr(0, size);
}

Result embedding(const std::string& base64) {
  return imported("a.plist",
                  replaced(plist(designer(), "<key>textureImageData</key><string>" + base64 + "</string>\n"),
                           "dot.png", "gone.png"));
}

Result naming(const std::string& paths, const std::string& mode = "single", Files beside = {}) {
  return imported("a.p", gdx({{"Image Paths", paths + "\n"}, {"Options", options("", mode)}}),
                  std::move(beside));
}

void expect_stand_in(const Result& result, const std::string& warning) {
  EXPECT_NE(messages(result).find(warning), std::string::npos) << messages(result);
  EXPECT_TRUE(result.images.empty());
  Loaded loaded(result);
  loaded.play();
  EXPECT_FALSE(loaded.after(3).empty());
}

TEST(Images, EmbeddedOnesBecomePngs) {
  std::vector<std::string> names{"embers.pex"};
#ifdef MOTE_IMPORTS_TIFF
  names.insert(names.end(), {"whirl.plist", "whirl_binary.plist"});
#endif
  for (const std::string& name : names) {
    const Result result = imported(name, sample(name));
    ASSERT_EQ(result.images.size(), 1U) << messages(result);
    EXPECT_EQ(result.images[0].name, result.effect_name + ".png");
    EXPECT_TRUE(importers::is_png(result.images[0].bytes));
    const importers::Bitmap bitmap = importers::decode_image(result.images[0].bytes);
    EXPECT_EQ(bitmap.width, 3U);
    EXPECT_EQ(bitmap.rgba, kSwatch) << name;
  }
}

#ifdef MOTE_IMPORTS_TIFF
TEST(Images, ATiffBesideTheFileBecomesAPng) {
  const Result result = naming("swatch.tiff", "single", {{"swatch.tiff", sample("swatch.tiff")}});
  EXPECT_EQ(result.images.at(0).name, "a.png");
  EXPECT_EQ(importers::decode_image(result.images.at(0).bytes).rgba, kSwatch);
}
#endif

TEST(Images, EmbeddedOnesMayBePlainOrWrapped) {
  EXPECT_EQ(to_base64("Mote!"), "TW90ZSE");
  const std::string image = png(5, 5);
  for (const std::string& text : {to_base64(image), to_base64(zlib_of(image)).insert(20, "\n\t ") + "=="}) {
    const Result result = embedding(text);
    ASSERT_EQ(result.images.size(), 1U) << messages(result);
    EXPECT_EQ(result.images[0].bytes, image);
  }
}

TEST(Images, OneBesideTheFileComesFirst) {
  const Result result = imported("embers.pex", sample("embers.pex"), {{"swatch.png", png(2, 2)}});
  ASSERT_EQ(result.images.size(), 1U);
  EXPECT_EQ(result.images[0].name, "swatch.png");
  EXPECT_EQ(result.images[0].bytes, png(2, 2));

  const Result damaged =
      imported("embers.pex", sample("embers.pex"), {{"swatch.png", png(2, 2).substr(0, 40)}});
  EXPECT_NE(messages(damaged).find("`swatch.png` is damaged"), std::string::npos);
  EXPECT_EQ(importers::decode_image(damaged.images.at(0).bytes).rgba, kSwatch);
}

TEST(Images, ABadOneGetsAWarningAndAStandIn) {
  expect_stand_in(naming("gone.png"), "a.p:115:1: warning: the image `gone.png` is not beside this file");
  expect_stand_in(naming("a.jpg", "single", {{"a.jpg", "\xff\xd8\xff"}}), "neither a PNG nor a TIFF");
  expect_stand_in(embedding("!!"), "is not base64");
  expect_stand_in(embedding(to_base64(zlib_of(png(9, 9)).substr(0, 30))), "is damaged");
  expect_stand_in(embedding(to_base64("II*")), "warning: the embedded image");
  expect_stand_in(embedding(to_base64(zlib_of(std::string(importers::kMostImageBytes + 1, '\0')))),
                  "more than 32 MiB");
}

TEST(Images, AHugeOneIsRefusedByItsHeader) {
  std::string image = png(1, 1);
  image[17] = image[21] = 1;
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(&image[12]), 17);
  for (size_t i = 0; i < 4; ++i) image[29 + i] = static_cast<char>(sum >> (24 - 8 * i));
  expect_stand_in(embedding(to_base64(image)), "too large, at 65537 by 65537 pixels");
}

TEST(Images, OnlyTheBaseNameOfAPathCounts) {
  for (const std::string path :
       {"../../dot.png", "C:\\Users\\me\\dot.png", "/E:/my art/dot.png", "C:dot.png", "dot.jpg", "dot"})
    EXPECT_EQ(naming(path).images.at(0).name, "dot.png") << path;
  for (const std::string path : {"..", "art/..", "art/", "a\x1b.png"})
    expect_stand_in(naming(path), "no image is named");
}

TEST(Images, ANameThatIsUnfitForSourceIsReplaced) {
  for (const std::string name : {"a\" end #{x}.png", ".hidden.png", "run.mote", "\xe2\x80\xaegnp.png"}) {
    const Result result = naming(name, "single", {{name, png(2, 2)}});
    EXPECT_EQ(result.images.at(0).name, "a.png");
    const Loaded loaded(result);
  }
  const Result spaced = naming("é 1.png", "single", {{"é 1.png", png(2, 2)}});
  EXPECT_EQ(spaced.images.at(0).name, "é 1.png");
  const Loaded loaded(spaced);
}

TEST(Images, NoOtherImageLosesItsName) {
  EXPECT_EQ(imported("embers.pex", sample("embers.pex"), {{"embers.png", png(1, 1)}}).images.at(0).name,
            "embers_2.png");
  const Result both =
      imported("a.p", gdx() + gdx({{"Image Paths", "DOT.png\n"}}) + gdx(), {{"DOT.png", png(1, 1)}});
  ASSERT_EQ(both.images.size(), 2U);
  EXPECT_EQ(both.images[1].name, "DOT_2.png");
}

TEST(Images, TheCallerMayChooseTheirNames) {
  const std::string file = sample("embers.pex");
  for (const auto& [answer, name] :
       Files{{"free.png", "free.png"}, {"../up.png", "embers.png"}, {"", "embers.png"}}) {
    std::string chosen = answer;
    const Result result = importers::import_effect(
        {.file_name = "embers.pex",
         .bytes = file,
         .choose_image_name = [&](const std::string&, std::string_view) { return chosen; }});
    EXPECT_EQ(result.images.at(0).name, name);
    const Loaded loaded(result);
  }
}

struct Frame {
  size_t number = 0;
  double cell_width = 0;
};

// Of a sheet with two frames side by side.
std::vector<Frame> frames_drawn(Loaded& loaded, int ticks) {
  const std::vector<plain::Drawn> drawn = loaded.after(ticks);
  std::vector<Frame> frames;
  frames.reserve(drawn.size());
  for (const plain::Drawn& one : drawn) frames.push_back({one.image_x > 0.5 ? 1U : 0U, one.width});
  return frames;
}

TEST(Images, PickedSpritesShareASheetAndEachHasTheWidthAskedFor) {
  const Result result = naming("dot.png\nsmall.png", "random", {{"small.png", png(2, 2, 200)}});
  const importers::Bitmap sheet = importers::decode_image(result.images.at(0).bytes);
  ASSERT_EQ(sheet.width, 16U);
  ASSERT_EQ(sheet.height, 4U);
  std::string second_row;
  for (size_t x = 0; x < 16; ++x) second_row += static_cast<char>('0' + sheet.rgba[4 * (16 + x) + 3] / 50);
  EXPECT_EQ(second_row, "5555555500044000");

  Loaded loaded(result);
  loaded.play();
  std::array<int, 2> counts{};
  for (const Frame frame : frames_drawn(loaded, 55)) {
    ++counts.at(frame.number);
    EXPECT_NEAR(frame.cell_width, frame.number == 0 ? 16 : 64, 0.1);
  }
  EXPECT_NEAR(counts[0], counts[1], 40);
}

TEST(Images, AnimatedSpritesRunOnceOverALifeAtTheScaleOfTheFirst) {
  Loaded loaded(naming("small.png\ndot.png", "animated", {{"small.png", png(2, 2)}}));
  loaded.play();
  const Frame early = frames_drawn(loaded, 28).front();
  const Frame late = frames_drawn(loaded, 5).front();
  EXPECT_EQ(early.number, 0U);
  EXPECT_EQ(late.number, 1U);
  EXPECT_NEAR(early.cell_width, 64, 0.1);
  EXPECT_NEAR(late.cell_width, 64, 0.1);
}

TEST(Images, APremultipliedOneIsMadeStraight) {
  importers::Bitmap grey(1, 1);
  grey.rgba = {102, 51, 0, 102};
  const auto written = [&](const std::string& flags, const std::string& image) {
    const Result result = imported("a.p", gdx({{"Options", options(flags)}}), {{"dot.png", image}});
    return importers::decode_image(result.images.at(0).bytes).rgba;
  };
  EXPECT_EQ(written("premultipliedAlpha", importers::encode_png(grey)),
            (std::vector<uint8_t>{255, 128, 0, 102}));
  EXPECT_EQ(written("", importers::encode_png(grey)), grey.rgba);
  EXPECT_EQ(written("premultipliedAlpha", png(1, 1, 102)), (std::vector<uint8_t>{255, 255, 255, 102}));
}

}  // namespace
}  // namespace mote::import_test
