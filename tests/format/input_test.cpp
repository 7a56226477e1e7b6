// Files as people save them, and those that are refused.
#include "format/formatting.h"
#include "lang/front_end.h"

namespace mote::editing::test {
namespace {

using namespace std::string_literals;

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xff);
    bytes += static_cast<char>(big_endian ? unit & 0xff : unit >> 8);
  }
  return bytes;
}

std::string repeated(std::string_view part, size_t times) {
  std::string text;
  for (size_t i = 0; i < times; ++i) text += part;
  return text;
}

void expect_refusal(std::string_view source, std::string_view words) {
  EXPECT_FALSE(format_source("test.mote", source).text);
  const std::string report = refusal_of(source);
  EXPECT_NE(report.find(words), std::string::npos) << report;
}

TEST(SavedFiles, KeepTheirLineEnds) {
  EXPECT_EQ(formatted("a=1;b=2\r\nc=3"), "a = 1\r\nb = 2\r\nc = 3\r\n");
  EXPECT_EQ(formatted("a=1\rb=2"), "a = 1\rb = 2\r");
  EXPECT_EQ(formatted("a=1\r\r\nb=2\r\r\n\x1a"), "a = 1\r\nb = 2\r\n");
}

TEST(SavedFiles, WithMixedLineEndsGetTheCommonest) {
  EXPECT_EQ(formatted("a=1\nb=2\r\nc=3\r\n"), "a = 1\r\nb = 2\r\nc = 3\r\n");
  EXPECT_EQ(formatted("a=1\r\nb=2\nc=3\n"), "a = 1\nb = 2\nc = 3\n");
}

TEST(SavedFiles, KeepTheirByteOrderMark) { EXPECT_EQ(formatted("\xef\xbb\xbfx=1"), "\xef\xbb\xbfx = 1\n"); }

TEST(SavedFiles, StayUtf16) {
  // One byte of 上 is that of a line feed.
  for (const bool big_endian : {false, true}) {
    for (const std::u16string& mark : {u""s, u"\ufeff"s}) {
      EXPECT_EQ(formatted(as_utf16(mark + u"x=\"上上🔥\"\r\n", big_endian)),
                as_utf16(mark + u"x = \"上上🔥\"\r\n", big_endian));
    }
  }
}

TEST(SavedFiles, KeepTheBytesOfAnyCodePage) {
  EXPECT_EQ(formatted("# \x81\x8d\x90\nx=\"\xe9\x80\"\n"), "# \x81\x8d\x90\nx = \"\xe9\x80\"\n");
}

TEST(SavedFiles, LoseSpacesThatWerePasted) {
  EXPECT_EQ(formatted("x\u00a0=\u3000\"a\u00a0b\"\n"), "x = \"a\u00a0b\"\n");
}

TEST(Refusals, OfWhatDoesNotParse) {
  expect_refusal("x = 1\ny = (2 +\n", "test.mote:2:9: error: expected a value");
  expect_refusal("effect a do\n  emitter do\nend\n", "test.mote:2:3: error: this `emitter` has no `end`");
  expect_refusal("x = \"open\n", "test.mote:1:5: error: this string is not closed");
  expect_refusal("x = 1\0\0\0\0"s, "binary file");
  expect_refusal("# é é\n# \xff\n", "test.mote:2:3: error: this byte is not UTF-8");
}

TEST(Refusals, AreNotForWhatOnlyTheCheckerFinds) {
  EXPECT_EQ(formatted("import \"nowhere\"\nx=nothing+true"), "import \"nowhere\"\nx = nothing + true\n");
}

TEST(Refusals, OfALayoutThatWouldMeanSomethingElse) {
  // Indented, the second line would be the block of an `each` whose `do` is missing.
  expect_refusal("effect a do\neach\n|> f\nend\n", "without changing what it means");
}

TEST(Refusals, OfWhatWouldBeReadInAnotherEncoding) {
  // Without the two Latin-1 spaces, the bytes of the string are good UTF-8.
  expect_refusal("x\xa0=\xa0\"\xc3\xa9\"\n", "another encoding");
}

TEST(Limits, OfSize) {
  const size_t most = lang::Limits{}.source_bytes;
  expect_refusal(std::string(most + 1, '#'), "this file is larger than the limit");
  expect_refusal(repeated("if a do\n", 150) + repeated("b\n", 30'000) + repeated("end\n", 150),
                 "formatted, this file would be larger than the limit");
}

TEST(Limits, OfNesting) {
  EXPECT_NE(formatted("x=" + repeated("(", 200) + "1" + repeated(")", 200)), "");
  expect_refusal("x=" + repeated("(", 201) + "1" + repeated(")", 201), "nested more than 200 deep");
}

}  // namespace
}  // namespace mote::editing::test
