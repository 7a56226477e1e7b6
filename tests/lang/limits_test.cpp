#include <gtest/gtest.h>

#include "lang/bounds.h"
#include "lang/checked.h"
#include "support/patterns.h"

namespace mote::lang::testing {
namespace {

using testing_support::numbered;
using testing_support::times;

void expect_refused(const Checked& checked, std::string_view words) {
  EXPECT_EQ(checked.module, nullptr);
  EXPECT_NE(checked.output().find(words), std::string::npos) << checked.output().substr(0, 600);
}

struct Limit {
  const char* name;
  size_t most;
  size_t far_over;
  const char* words;
  std::string (*source)(size_t n);
};

const Limit kLimits[] = {
    {"list_parameter", 64, 1000, "at most 64 items",
     [](size_t n) { return "effect e(items = [1" + times(n - 1, ", 1") + "]) do end"; }},
    {"brackets", 200, 100000, "nested more than 200",
     [](size_t n) { return "x = " + times(n, "(") + "1" + times(n, ")"); }},
    {"calls", 200, 100000, "nested more than 200",
     [](size_t n) { return "x = " + times(n, "abs(") + "1" + times(n, ")"); }},
    {"signs", 200, 100000, "nested more than 200",
     [](size_t n) { return "x = " + times(n, "not ") + "true"; }},
    {"blocks", 200, 100000, "nested more than 200",
     [](size_t n) { return times(n, "if true do\n") + times(n, "end\n"); }},
    {"conditions", 200, 100000, "nested more than 200",
     [](size_t n) { return "x = " + times(n, "if ") + "true" + times(n, " do true else false end"); }},
    {"strings", 200, 100000, "nested more than 200",
     [](size_t n) { return "x = " + times(n, "\"#{") + "1" + times(n, "}\""); }},
    {"emitters", 199, 100000, "nested more than 200",
     [](size_t n) { return "effect e do\n" + times(n, "emitter do\n") + times(n + 1, "end\n"); }},
    {"operators", 597, 100000, "", [](size_t n) { return "x = 1" + times(n, " + 1"); }},
    {"pipes", 597, 100000, "", [](size_t n) { return "x = 1" + times(n, " |> abs"); }},
    {"else_ifs", 597, 20000, "600 levels deep",
     [](size_t n) { return "if true do\n" + times(n, "else if false do\n") + "end"; }},
    {"case_arms", 596, 20000, "600 levels deep",
     [](size_t n) { return "case 1 do\n" + times(n, "when $ -> 0\n") + "end"; }},
    {"inlined_calls", 297, 5000, "deep",
     [](size_t n) {
       return "effect e do _x = f0() end\n" + times(n, "def f$() do f&() end\n") +
              numbered("def f", n, "() do 1 end");
     }},
    {"variants", 64, 5000, "more than 64 deep",
     [](size_t n) { return "effect e0 do end\n" + times(n, "effect e& = e$()\n"); }},
    {"variants_from_the_top", 64, 5000, "more than 64 deep",
     [](size_t n) { return times(n, "effect e$ = e&()\n") + numbered("effect e", n, " do end"); }},
    {"starts", 64, 5000, "more than 64 deep",
     [](size_t n) { return "effect e0 do end\n" + times(n, "effect e& do start e$() end\n"); }},
    {"starts_from_the_top", 64, 5000, "more than 64 deep",
     [](size_t n) { return times(n, "effect e$ do start e&() end\n") + numbered("effect e", n, " do end"); }},
    {"thens", 64, 5000, "at most 64",
     [](size_t n) { return "effect a do end\neffect b do start a()" + times(n - 1, " then a()") + " end"; }},
    {"doubling_structs", 10, 5000, "more than 1024 values",
     [](size_t n) {
       return "defstruct S0 do x :: int end\n" + times(n, "defstruct S& do a :: S$, b :: S$ end\n");
     }},
    {"doubling_empty_structs", 10, 5000, "more than 1024 values",
     [](size_t n) { return "defstruct S0 do end\n" + times(n, "defstruct S& do a :: S$, b :: S$ end\n"); }},
    {"nested_structs", 32, 5000, "more than 32 deep",
     [](size_t n) {
       return times(n, "defstruct S$ do a :: S& end\n") + numbered("defstruct S", n, " do end");
     }},
    {"nested_arrays", 32, 5000, "more than 32 deep",
     [](size_t n) { return "a0 = 1\n" + times(n, "a& = [a$]\n"); }},
    {"list_items", 1024, 20000, "more than 1024 values",
     [](size_t n) { return "effect e do _x = [" + times(n, "$,") + "] end"; }},
    {"fields", 256, 20000, "at most 256",
     [](size_t n) { return "defstruct S do\n" + times(n, "f$ :: int\n") + "end"; }},
    {"enum_variants", 256, 20000, "at most 256", [](size_t n) { return "enum E {" + times(n, "V$,") + "}"; }},
    {"parameters", 256, 20000, "at most 256",
     [](size_t n) { return "effect e(" + times(n, "p$ = 1,") + ") do end"; }},
    {"source_bytes", size_t{4} << 20, size_t{5} << 20, "larger than the limit",
     [](size_t n) { return std::string(n, '#'); }},
};

class LimitTest : public ::testing::TestWithParam<Limit> {};

TEST_P(LimitTest, HoldsJustUnderAndRefusesOver) {
  const Limit& limit = GetParam();
  EXPECT_EQ(Checked(limit.source(limit.most)).output(), "");
  expect_refused(Checked(limit.source(limit.most + 1)), limit.words);
  expect_refused(Checked(limit.source(limit.far_over)), limit.words);
}

INSTANTIATE_TEST_SUITE_P(FrontEnd, LimitTest, ::testing::ValuesIn(kLimits),
                         [](const auto& limit) { return limit.param.name; });

TEST(Limits, TheHostSetsSizeAndNesting) {
  const Limits limits{.source_bytes = 9, .nesting = 2};
  EXPECT_EQ(Checked("x = ((1))", {}, limits).output(), "");
  expect_refused(Checked("x = ((1)) ", {}, limits), "limit of 9 bytes");
  expect_refused(Checked("x=(((1)))", {}, limits), "more than 2 deep");
}

TEST(Limits, ImportDepth) {
  const auto chain = [](size_t n) {
    Files files{{numbered("f", n, ".mote"), ""}};
    for (size_t i = 1; i < n; ++i) files[numbered("f", i, ".mote")] = numbered("import \"f", i + 1, "\"");
    return files;
  };
  EXPECT_EQ(Checked("import \"f1\"", chain(64)).output(), "");
  expect_refused(Checked("import \"f1\"", chain(65)), "more than 64 deep");
  expect_refused(Checked("import \"f40\"\nimport \"f1\"", chain(65)), "more than 64 deep");
}

TEST(Limits, NumberOfFiles) {
  Files files;
  for (size_t i = 0; i < kMostFiles; ++i) files[numbered("f", i, ".mote")] = "";
  EXPECT_EQ(Checked(times(kMostFiles - 1, "import \"f$\"\n"), files).output(), "");
  expect_refused(Checked(times(kMostFiles, "import \"f$\"\n"), files), "at most 256 files");
}

TEST(Limits, BytesOfAllFiles) {
  const Limits limits{.source_bytes = 100};
  const std::string root = times(3, "import \"f$\"\n") + "import \"last\"";
  Files files{{"f0.mote", std::string(100, '#')},
              {"f1.mote", std::string(100, '#')},
              {"f2.mote", std::string(100, '#')}};
  files["last.mote"] = std::string(100 - root.size(), '#');
  EXPECT_EQ(Checked(root, files, limits).output(), "");
  files["last.mote"] += '#';
  expect_refused(Checked(root, files, limits), "too large together");
}

TEST(Limits, Tokens) {
  // The stray bracket ends the parse at once, which keeps the test quick.
  EXPECT_EQ(Checked(std::string(kMostTokens, ')')).output().find("words and signs"), std::string::npos);
  expect_refused(Checked(std::string(kMostTokens + 1, ')')), "words and signs");
}

TEST(Limits, SmallProgramsThatExplode) {
  expect_refused(Checked("defstruct S do x :: int = S{}.x + S{}.x end"), "deep");
  const std::string doubling =
      "defstruct S0 do x :: int end\n" + times(40, "defstruct S& do x :: int = S${}.x + S${}.x end\n");
  expect_refused(Checked(doubling), "too large to check");
  expect_refused(Checked("defstruct S do\n" + times(200, "f$ :: int\n") + "end\nx = S{}" +
                         times(500, " with {" + times(200, "f$: 1,") + "}")),
                 "600 levels deep");
}

TEST(Limits, ScriptsMayChainAnyNumberOfInferredResults) {
  const Checked checked("x = f0()\n" + times(2000, "def f$() do f&() end\n") + "def f2000() do 1.5 end");
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(spell(checked.statements.at(1)), "(= x (f0:float))");
}

TEST(Limits, OnlyTheFirstTwentyErrorsShow) {
  for (const char* line : {"print(a$)\n", "x = )\n", "x = ?\n", "def f$() do a end\n"}) {
    EXPECT_EQ(Checked(times(19, line)).diagnostics.all().size(), 19U) << line;
    const Checked many(times(3000, line));
    ASSERT_EQ(many.diagnostics.all().size(), 20U) << line;
    EXPECT_EQ(many.diagnostics.all().back().line, 20U) << line;
  }
}

}  // namespace
}  // namespace mote::lang::testing
