// Effects that name image files, in `render` and the previewer.
#include <gtest/gtest.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "output/decode.h"
#include "output/output_error.h"
#include "output/png_reader.h"
#include "support/terminal_process.h"
#include "support/tool.h"

namespace mote::output {
namespace {

using namespace testing_support;

constexpr Rgba kScarlet{255, 0, 0};
constexpr Rgba kAzure{0, 0, 255};

std::string png_bytes(uint32_t width, uint32_t format, const void* row) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width;
  png.height = 1;
  png.format = format;
  std::string bytes(size_t{1} << 16, '\0');
  png_alloc_size_t size = bytes.size();
  EXPECT_NE(png_image_write_to_memory(&png, bytes.data(), &size, 0, row, 0, nullptr), 0);
  return bytes.substr(0, size);
}

std::string png_of(const std::vector<Rgba>& row) {
  return png_bytes(static_cast<uint32_t>(row.size()), PNG_FORMAT_RGBA, row.data());
}

class Images : public testing::Test {
 protected:
  void write_effect(const std::string& file, const std::string& more = "image.filter = :pixel") const {
    folder.write("fx/e.mote",
                 "effect e do space = :pixels\nemitter do particle do\nsize = 200\nimage.file = \"" + file +
                     "\"\n" + more + "\nend end end\n");
  }
  Outcome render() const { return run_tool(folder, "render fx/e.mote --size 16x16 --ticks 1 -o a.gif"); }
  Image frame() const { return decode_gif(folder.path("a.gif")).frames.at(0); }

  TempFolder folder;
};

TEST_F(Images, AreDrawnAsPixelArtOrFiltered) {
  folder.write("fx/art/two.png", png_of({kScarlet, kAzure}));
  write_effect("art/two.png");
  EXPECT_EQ(render().err, "");
  EXPECT_TRUE(frame().at(7, 8) == kScarlet && frame().at(8, 8) == kAzure);
  write_effect("art/two.png", "image.filter = :smooth");
  EXPECT_EQ(render().err, "");
  EXPECT_NEAR(frame().at(7, 8).b, 128, 8);
}

TEST_F(Images, OneThatCannotBeHadGetsAMessageAndAPlaceholder) {
  const std::string good = png_of({kScarlet});
  folder.write("fx/cut.png", good.substr(0, good.size() - 20));
  folder.write("fx/text.png", "GIF89a");
  folder.write("fx/wide.png", png_of(std::vector<Rgba>(8193, kScarlet)));
  folder.write("outside.png", good);
  std::filesystem::create_symlink("../outside.png", folder.path("fx/link.png"));
  for (const auto& [file, reason] : {std::pair{"gone.png", "there is no such file"},
                                     {"cut.png", "it is damaged"},
                                     {"text.png", "it is not a PNG"},
                                     {"wide.png", "it is 8193x1 pixels"},
                                     {"link.png", "it is outside"}}) {
    write_effect(file);
    const Outcome outcome = render();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(
        holds(outcome.err, std::string("fx/") + file + ": warning: cannot read this image: " + reason))
        << outcome.err;
    const Image shown = frame();
    EXPECT_EQ(std::ranges::count(shown.pixels(), kScarlet), 0) << file;
    EXPECT_LT(std::ranges::count(shown.pixels(), Rgba{}), 256) << file;
  }
}

TEST_F(Images, AreInputsThatNoOutputReplaces) {
  folder.write("fx/a.png", png_of({kScarlet}));
  write_effect("a.png");
  EXPECT_EQ(run_tool(folder, "render fx/e.mote --ticks 1 -o fx/a.png").status, 2);
  EXPECT_EQ(read_text(folder.path("fx/a.png")), png_of({kScarlet}));
}

TEST_F(Images, AreReloadedWhenSaved) {
  write_effect("a.png");
  TerminalProcess terminal(tool_command(folder, {"play", "fx/e.mote"}));
  const auto turns = [&](uint32_t color) {
    return terminal.wait_until([&] { return terminal.screen().cell(40, 11).bg == color; });
  };
  EXPECT_TRUE(terminal.wait_for("a.png: cannot read this image"));
  folder.write("fx/a.png", png_of({kScarlet}));
  EXPECT_TRUE(turns(0xff0000));
  folder.replace("fx/a.png", png_of({kAzure}));
  EXPECT_TRUE(turns(0x0000ff));
  EXPECT_TRUE(terminal.wait_for_no("warning"));
}

TEST(ReadPng, TakesGreyAndKeepsWithinItsRoom) {
  const std::array<uint8_t, 4> grey_and_alpha{90, 255, 200, 7};
  const std::string bytes = png_bytes(2, PNG_FORMAT_GA, grey_and_alpha.data());
  EXPECT_TRUE(read_png(bytes, 2).at(1, 0) == (Rgba{200, 200, 200, 7}));
  EXPECT_THROW(read_png(bytes, 1), OutputError);
  EXPECT_EQ(read_png(png_of(std::vector<Rgba>(8192)), 8192).width(), 8192);
}

}  // namespace
}  // namespace mote::output
