#include <random>

#include "editing/server/text.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

using namespace lsp;

std::string with_line_ends(const std::string& text, const std::string& end) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? end : std::string(1, c);
  return changed;
}

// Each way to count, with each way to save.
template <class Check>
void for_each_form(Check check) {
  for (const char* encoding : {"utf-16", "utf-8", "utf-32"}) {
    for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n"}) {
      for (const std::string mark : {"", "\xef\xbb\xbf"}) {
        SCOPED_TRACE(encoding + Json(mark + end).dump(-1, ' ', true));
        Editor editor(encoding);
        ASSERT_EQ(editor.offered["positionEncoding"], encoding);
        check(editor, [&](const std::string& text) { return mark + with_line_ends(text, end); });
      }
    }
  }
}

TEST(Positions, MarkTheRightWords) {
  for_each_form([](Editor& editor, auto saved) {
    editor.type(saved("print(\"é🔥█\" + first)\n# 🔥\n\tprint(\"🔥🔥\" + second)"));
    EXPECT_EQ(editor.marked(), (Strings{"first", "second"}));
  });
}

TEST(Positions, LeadToTheRightEdits) {
  for_each_form([](Editor& editor, auto saved) {
    editor.type(saved("def f(a :: int) do \"é🔥#{a}\" end\nprint(\"🔥🔥█\" + ^f(1))\n"));
    EXPECT_EQ(editor.with_edits(editor.ask("rename", {{"newName", "show"}}).at("changes").at(kMain)),
              saved("def show(a :: int) do \"é🔥#{a}\" end\nprint(\"🔥🔥█\" + show(1))\n"));
  });
}

TEST(Positions, OfChangedRangesAreRight) {
  for (const auto& [encoding, column] : {std::pair{"utf-16", 13}, {"utf-8", 15}, {"utf-32", 12}}) {
    Editor editor(encoding);
    editor.type("x = 1\r\nprint(\"🔥\" + nope)\r\n");
    const auto change = [](int line, int from, int to, const char* text) {
      return Json{
          {"range",
           {{"start", {{"line", line}, {"character", from}}}, {"end", {{"line", line}, {"character", to}}}}},
          {"text", text}};
    };
    const Json changes{change(1, column, column + 4, "\"\" + other"), change(0, 900, 900, "\r\n"),
                       change(50, 0, 0, "print(last)")};
    editor.notify("textDocument/didChange",
                  {{"textDocument", {{"uri", kMain}}}, {"contentChanges", changes}});
    editor.texts[kMain] = "x = 1\r\n\r\nprint(\"🔥\" + \"\" + other)\r\nprint(last)";
    EXPECT_EQ(editor.marked(), (Strings{"other", "last"})) << encoding;
  }
}

TEST(Positions, OutOfRangeAreClamped) {
  const Text text("a🔥b\r\nc", Encoding::Utf16);
  EXPECT_EQ(text.offset_of({0, 2}), 1U);
  EXPECT_EQ(text.offset_of({0, 99}), 6U);
  EXPECT_EQ(text.offset_of({9, 0}), 8U);
  EXPECT_EQ(text.position_of(3), (Position{0, 1}));
  EXPECT_EQ(text.position_of(99), (Position{1, 1}));
}

TEST(Positions, AndOffsetsGoBackAndForth) {
  std::mt19937 dice(1);
  const char* pieces[] = {"a", "é", "█", "🔥", "\n", "\r\n", "\r", "\t"};
  for (const Encoding encoding : {Encoding::Utf8, Encoding::Utf16, Encoding::Utf32}) {
    std::string saved = "\xef\xbb\xbf";
    for (int i = 0; i < 500; ++i) saved += pieces[dice() % std::size(pieces)];
    const Text text(saved, encoding);
    for (uint32_t offset = 0; offset <= text.plain().size(); ++offset) {
      if ((text.plain()[offset] & 0xc0) == 0x80) continue;
      ASSERT_EQ(text.offset_of(text.position_of(offset)), offset);
    }
  }
}

TEST(Formatting, KeepsLineEndsAndTouchesOnlySpace) {
  for (const std::string end : {"\n", "\r\n"}) {
    Editor editor;
    editor.type("\xef\xbb\xbf" + with_line_ends("def f(a::int) do\n\n\n\n\"🔥\"+\"é\"\n# a  b\nend", end));
    const Json edits = editor.ask("formatting");
    const std::string formatted = editor.with_edits(edits);
    EXPECT_EQ(formatted,
              "\xef\xbb\xbf" + with_line_ends("def f(a :: int) do\n  \"🔥\" + \"é\"\n  # a  b\nend\n", end));
    for (const Json& edit : edits)
      EXPECT_EQ(editor.text_at(edit["range"]).find_first_not_of(" \r\n"), std::string::npos);
    EXPECT_EQ(editor.type(formatted).ask("formatting"), Json::array());
  }
}

TEST(Formatting, ReplacesSpacesBeyondAscii) {
  Editor editor;
  EXPECT_EQ(editor.with_edits(editor.type("x =\u00a01\ny=2").ask("formatting")), "x = 1\ny = 2\n");
}

TEST(Formatting, LeavesWhatDoesNotParse) { EXPECT_EQ(Editor().type("x=(1").ask("formatting"), nullptr); }

}  // namespace
}  // namespace mote::editing::tests
