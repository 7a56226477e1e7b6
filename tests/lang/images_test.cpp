#include <gtest/gtest.h>

#include "lang/checked.h"

namespace mote::lang::testing {
namespace {

const Scope& first_particle(const Checked& checked) {
  return *checked.module->effects.back()->body->emitters[0]->particles[0];
}

TEST(Images, TheConstantFieldsGoIntoTheScope) {
  const Checked checked(
      "tile = vec2(16, 8)\n"
      "effect e do emitter do particle do\n"
      "  image.file = \"art/../sheet.png\"; image.corner = tile; image.size = tile * vec2(4, 2 + 1)\n"
      "  image.grid = vec2(4, 3); image.filter = :pixel; shape = :ribbon; ribbon.length = 2 * 4\n"
      "end end end");
  ASSERT_EQ(checked.output(), "");
  const Image& image = *first_particle(checked).image;
  EXPECT_EQ(image.file, "sheet.png");
  EXPECT_EQ((std::array{image.x, image.y, image.width, image.height, image.columns, image.rows}),
            (std::array{16, 8, 64, 24, 4, 3}));
  EXPECT_FALSE(image.smooth);
  EXPECT_EQ(first_particle(checked).ribbon_length, 8);
  EXPECT_EQ(first_particle(checked).setup->children.size(), 1U);
}

TEST(Images, AStockImageIsWholeAndSmooth) {
  const Checked checked("effect e do emitter do particle do image.stock = :flare end end end");
  ASSERT_EQ(checked.output(), "");
  const Image& image = *first_particle(checked).image;
  EXPECT_EQ(image.stock, StockImage::Flare);
  EXPECT_TRUE(image.file.empty() && image.smooth && image.width == 0 && image.columns == 1);
}

TEST(Images, AFileLiesBesideTheSourceThatNamesIt) {
  const Checked checked(
      "import \"art/set\"\neffect e do emitter do particle do image.file = sheet end end end",
      {{"art/set.mote", "sheet = \"puffs.png\""}});
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(first_particle(checked).image->file, "art/puffs.png");
}

}  // namespace
}  // namespace mote::lang::testing
