#include <gtest/gtest.h>

#include <set>

#include "lang/checked.h"

namespace mote::lang::testing {
namespace {

std::string codes_of(const Checked& checked) {
  std::string codes;
  for (const Diagnostic& found : checked.diagnostics.all())
    codes += std::to_string(found.line) + ":" + std::string(code_name(found.code)) + " ";
  return codes;
}

std::string in_a_particle(const std::string& line) {
  return "effect e(size = 2.0) do\n  emitter do\n    particle do\n      glyph = \"*\"\n      " + line +
         "\n    end\n  end\nend\n";
}

TEST(Codes, HaveNamesOfTheirOwn) {
  std::set<std::string_view> names;
  for (const CodeRow& code : kCodes) EXPECT_TRUE(names.insert(code.name).second) << code.name;
}

TEST(Recovery, ASyntaxErrorAndTwoTypeErrorsAreAllReported) {
  EXPECT_EQ(codes_of(Checked(in_a_particle("size = (1 +\n      speed = true\n      fg = 1.5"))),
            "5:syntax 6:type-mismatch 7:type-mismatch ");
  EXPECT_EQ(codes_of(Checked("a = 1 + true\nprint(1 2)\ndef f() :: int do \"x\" end")),
            "2:syntax 1:bad-operands 3:type-mismatch ");
}

TEST(Recovery, AMissingImportExcusesOnlyUnknownNames) {
  EXPECT_EQ(codes_of(Checked("import \"gone\"\neffect e do\n start lost(n: far())\n tick_rate = true\nend")),
            "1:missing-import 4:type-mismatch ");
}

TEST(Recovery, ABrokenLineMakesNoScriptOfAFileOfHelpers) {
  EXPECT_EQ(codes_of(Checked("wait = seconds(1)\ndef f() :: glyph do \"*\" end\neffe ct\n")), "3:syntax ");
}

TEST(Recovery, AnImportsSyntaxErrorLeavesItsOtherDefinitionsUsable) {
  const Checked checked("import \"lib\"\nprint(f(1))\nprint(g(1))",
                        {{"lib.mote", "def f(x :: ) do 1 end\ndef g() do 2 end"}});
  EXPECT_EQ(codes_of(checked), "1:syntax 3:bad-arguments 2: ");
}

// The first fix of the first diagnostic must give just this text, of which there is nothing more to say.
void expect_fix(const std::string& faulty, const std::string& fixed) {
  const Checked checked(faulty);
  ASSERT_FALSE(checked.diagnostics.all().empty()) << faulty;
  const Diagnostic& first = checked.diagnostics.all()[0];
  ASSERT_FALSE(first.fixes.empty()) << checked.output();
  const Fix& fix = first.fixes[0];
  EXPECT_NE(fix.title, "");
  EXPECT_EQ(std::string(faulty).replace(fix.range.begin, fix.range.end - fix.range.begin, fix.text), fixed);
  EXPECT_EQ(Checked(fixed).output(), "");
}

using Repair = std::pair<const char*, const char*>;

TEST(Fixes, RepairEffects) {
  for (const auto& [faulty, fixed] : std::initializer_list<Repair>{
           {"sped = 1.5", "speed = 1.5"},
           {"color = :red", "fg = :red"},
           {"fg = :ornage", "fg = :orange"},
           {"fg = orange", "fg = :orange"},
           {"fg = #ff8000", "fg = 0xff8000"},
           {"glyph = 'x'", "glyph = \"x\""},
           {"walls = stop", "walls = :stop"},
           {"walls = :bonce", "walls = :bounce"},
           {"size = size", "size = effect.size"},
           {"speed = size", "speed = effect.size"},
           {"speed = count", "speed = emitter.count"},
           {"speed = emitter.cont", "speed = emitter.count"},
           {"speed = sqr(2.0)", "speed = sqrt(2.0)"},
           {"speed = sinn(1.0)", "speed = sin(1.0)"},
           {"speed = rand", "speed = rand()"},
           {"speed = rand_sign", "speed = rand_sign()"},
           {"speed = pos.length", "speed = pos.length()"},
           {"speed = [1, 2].length", "speed = [1, 2].len"},
           {"light.color = :red\n      radius = 3.0", "light.color = :red\n      light.radius = 3.0"},
           {"speed = nth()", "speed = nth"},
           {"speed = .5", "speed = 0.5"},
           {"speed = max(1, 2", "speed = max(1, 2)"},
           {"speed == 1.0", "speed = 1.0"},
           {"pos = (1, 2)", "pos = vec2(1, 2)"},
           {"lifetime = 0.5", "lifetime = seconds(0.5)"},
           {"light.colour = :red", "light.color = :red"},
           {"on arrival do die end", "once arrived do die end"},
           {"eahc do die end", "each do die end"},
           {"when age = 3 do die end", "when age == 3 do die end"},
           {"when arrived&&visible do die end", "when arrived and visible do die end"},
           {"when !arrived do die end", "when not arrived do die end"},
           {"when arrived\n        die\n      end", "when arrived do\n        die\n      end"},
           {"each do\n        die  # now", "each do\n        die  # now\n      end"},
       }) {
    expect_fix(in_a_particle(faulty), in_a_particle(fixed));
  }
}

TEST(Fixes, RepairFiles) {
  for (const auto& [faulty, fixed] : std::initializer_list<Repair>{
           {"## Mine.\neffect e = laser()", "import \"std\"\n## Mine.\neffect e = laser()"},
           {"effect a(tint = 1) do end\neffect b = a(tnit: 2)",
            "effect a(tint = 1) do end\neffect b = a(tint: 2)"},
           {"effect a(n = 1) do end\neffect b = a(n = 2)", "effect a(n = 1) do end\neffect b = a(n: 2)"},
           {"effect a(n = :red) do end\neffect b = a(n=:blue)",
            "effect a(n = :red) do end\neffect b = a(n: :blue)"},
           {"effect a(n = :red) do end\neffect b = a(n:blue)",
            "effect a(n = :red) do end\neffect b = a(n: :blue)"},
           {"print([1, 2].length)", "print([1, 2].len)"},
           {"print(\"ab\".length)", "print(\"ab\".len)"},
           {"print([1, 2].size())", "print([1, 2].len())"},
           {"def f() do 1 end\nprint(f)", "def f() do 1 end\nprint(f())"},
           {"def f(x :: flaot) do x end", "def f(x :: float) do x end"},
           {"if true do print(1)\nelsif false do print(2) end",
            "if true do print(1)\nelse if false do print(2) end"},
           {"print(1)\nend", "print(1)\n"},
           {"@n = 1\nprint(n)", "@n = 1\nprint(@n)"},
           {"enum E { Idle }\nx = Idle", "enum E { Idle }\nx = E.Idle"},
           {"def on_updat(dt :: float) do end\ndef ondraw() do end",
            "def on_updat(dt :: float) do end\ndef on_draw() do end"},
           {"print(key_down(:spcae))", "print(key_down(:space))"},
           {"@n = 1\ndef f(x :: int) do @n = x end", "@n = 1\ndef f(x :: int) do @n = copy_to_script(x) end"},
       }) {
    expect_fix(faulty, fixed);
  }
}

TEST(Fixes, OfferNoCallThatWouldNotFit) {
  for (const char* faulty : {"print([1].sqrt)", "print(\"a\".clamp)", "print(sin)", "x = 1 with { sin: 2 }",
                             "def f(n :: int) do n end\nprint(f)"}) {
    const Checked checked(faulty);
    ASSERT_TRUE(checked.diagnostics.failed()) << faulty;
    EXPECT_TRUE(checked.diagnostics.all()[0].fixes.empty()) << checked.output();
  }
}

}  // namespace
}  // namespace mote::lang::testing
