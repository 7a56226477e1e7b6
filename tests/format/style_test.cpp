#include "format/formatting.h"
#include "format/scramble.h"

namespace mote::editing::test {
namespace {

// Each case is a source, this line, and the source formatted.
constexpr std::string_view kDivider = "======== becomes\n";

// A whole file in the message would bury the difference.
void expect_to_become(std::string_view source, const File& file) {
  const std::string text = format_source(file.path, source).text.value_or("");
  const auto differs = std::ranges::mismatch(text, file.text).in1;
  EXPECT_TRUE(text == file.text) << file.path << ":" << 1 + std::count(text.begin(), differs, '\n')
                                 << " is not as `mote fmt` has it\n"
                                 << refusal_of(source);
}

TEST(Style, Cases) {
  for (const File& file : files_in("tests/format/cases", ".txt")) {
    const size_t divider = file.text.find(kDivider);
    ASSERT_NE(divider, std::string::npos) << file.path;
    EXPECT_EQ(formatted(file.text.substr(0, divider)), file.text.substr(divider + kDivider.size()))
        << file.path;
  }
}

TEST(Style, HoldsTheLibraryAndTheExamples) {
  for (const char* folder : {"effects", "examples"}) {
    for (const File& file : files_in(folder)) expect_to_become(file.text, file);
  }
}

TEST(Style, LeavesNoChoiceOfSpaces) {
  oracle::Dice dice(1);
  for (const char* folder : {"effects", "examples"}) {
    for (const File& file : files_in(folder)) {
      const std::string scrambled = with_other_spaces(file.text, dice);
      ASSERT_NE(scrambled, file.text);
      expect_to_become(scrambled, file);
    }
  }
}

TEST(Style, ALineMayHave120Characters) {
  const auto call = [](size_t width) {
    std::string dots;
    for (size_t i = 0; i < width - 8; ++i) dots += "·";
    return "f(\"" + dots + "\",";
  };
  EXPECT_EQ(formatted(call(120) + " 1)"), call(120) + " 1)\n");
  EXPECT_EQ(formatted(call(121) + " 1)"), call(121) + "\n  1)\n");
}

TEST(Style, NothingStaysNothing) {
  EXPECT_EQ(formatted(""), "");
  EXPECT_EQ(formatted(" \n\n;\n"), "");
  EXPECT_EQ(formatted("\n  # Only this.  "), "# Only this.\n");
}

}  // namespace
}  // namespace mote::editing::test
