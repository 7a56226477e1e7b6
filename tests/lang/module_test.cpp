// What a file becomes as a whole: its encoding, its imports, its messages and its Module.
#include <gtest/gtest.h>

#include <algorithm>

#include "base/suggest.h"
#include "lang/checked.h"
#include "lang/color_names.h"

namespace mote::lang::testing {
namespace {

using namespace std::string_literals;

std::string replaced(std::string_view text, char old, std::string_view fresh) {
  std::string result;
  for (const char c : text) result += c == old ? fresh : std::string_view(&c, 1);
  return result;
}

template <class Items>
std::string names_of(const Items& items) {
  std::string names;
  for (const auto* item : items) names.append(names.empty() ? "" : " ").append(item->name);
  return names;
}

TEST(Prelude, EveryFunctionIsSound) {
  Diagnostics diagnostics;
  EXPECT_TRUE(check_prelude(diagnostics));
  for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << format_diagnostic(diagnostic);
}

TEST(Library, ChecksWithoutAWord) {
  Arena arena;
  Diagnostics diagnostics;
  const Module* library = check_library(arena, diagnostics);
  for (const Diagnostic& diagnostic : diagnostics.all()) ADD_FAILURE() << format_diagnostic(diagnostic);
  ASSERT_NE(library, nullptr);
  verify_tree(*library);
  EXPECT_EQ(library->top_level, nullptr);

  const Checked importer("import \"std\"");
  ASSERT_EQ(importer.output(), "");
  EXPECT_EQ(names_of(importer.module->effects), names_of(library->effects));
}

TEST(Standard, ACallerSuppliesThePreludeAndTheLibrary) {
  const std::array prelude{EmbeddedFile{"old.mote", "def twice(x :: float) :: float do x * 2.0 end"}};
  const std::array library{EmbeddedFile{"a.mote", "effect one(n = twice(1.0)) do end"},
                           EmbeddedFile{"b.mote", "import \"a\"\neffect two = one()"}};
  const Standard standard{prelude, library};
  for (const char* text : {"import \"std\"", "import \"b\""}) {
    const Checked checked(Source{.name = "fx.mote", .text = text, .standard = standard});
    ASSERT_EQ(checked.output(), "");
    EXPECT_EQ(names_of(checked.module->effects), "one two");
  }
  EXPECT_EQ(Checked(Source{.text = "print(lerp(0.0, 1.0, 0.5))", .standard = standard}).module, nullptr);

  Arena arena;
  Diagnostics diagnostics;
  const Module* module = check_library(arena, diagnostics, standard);
  ASSERT_NE(module, nullptr);
  EXPECT_EQ(names_of(module->effects), "one two");
}

TEST(Standard, APreludeKeepsItsMeaningWhenARowTakesItsName) {
  const std::array prelude{EmbeddedFile{"old.mote",
                                        "def sqrt(x :: float) :: int do 1 end\n"
                                        "defp floor(x :: float) :: bool do true end\n"
                                        "def inside() :: bool do floor(1.0) end"}};
  const Checked checked(Source{.name = "fx.mote",
                               .text = "a = sqrt(4.0)\nb = floor(1.5)\nc = inside()",
                               .standard = {.prelude = prelude}});
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(spell(checked.statements.at(1)), "(= a (sqrt:int 4f))");
  EXPECT_EQ(spell(checked.statements.at(2)), "(= b (floor:float 1.5f))");
}

TEST(Standard, SuppliedTextIsCheckedAndBounded) {
  const auto output = [](const Standard& standard) {
    return Checked(Source{.text = "import \"std\"\nprint(rgb())", .standard = standard}).output();
  };
  const auto says = [&](const Standard& standard, const char* words) {
    EXPECT_NE(output(standard).find(words), std::string::npos) << output(standard);
  };
  says({.prelude = std::array{EmbeddedFile{"p", "extern fn rgb()"}}}, "holds only functions");
  says({.prelude = std::array{EmbeddedFile{"p", "import \"std\""}}}, "holds only functions");
  says({.library = std::array{EmbeddedFile{"a", "print(1)"}}}, "holds no script");
  says({.library = std::array{EmbeddedFile{"./a", "import \"./a\""}}}, "makes a cycle");
  says({.library = std::vector<EmbeddedFile>(300)}, "too large together");
  EXPECT_EQ(output({std::array{EmbeddedFile{"p", "def rgb() do 1 end"}}, {}}), "");
}

TEST(Encoding, FilesAsPeopleSaveThemReadAlike) {
  const std::string clean =
      "## One\n## two.\neffect e do\n\temitter do\n\t\tparticle do bg = 0xFF6A00 end\n\tend\nend";
  for (const std::string& text :
       {clean, clean + "\n\n", "\xef\xbb\xbf" + clean, replaced(clean, '\n', "\r\n"),
        replaced(clean, '\n', "\r"), replaced(clean, '\n', " \t\n"), replaced(clean, '\t', "\xc2\xa0"),
        replaced(clean, '\t', "\u3000\u200b\ufeff"), replaced(clean, '\n', "\r\r\n"), clean + "\x1a"}) {
    const Checked checked(text);
    ASSERT_EQ(checked.output(), "");
    EXPECT_EQ(checked.module->effects[0]->description, "One two.");
    EXPECT_EQ(spell(checked.statements.at(5)), "(= $bg #ff6a00ff)");
  }
}

TEST(Encoding, Utf16IsReadInEitherOrderWithOrWithoutItsMark) {
  const std::u16string text = u"\ufeff## 火 \U0001f525\r\neffect e do emitter do particle do end end end\r\n";
  for (const std::u16string& units : {text, text.substr(1)}) {
    std::string little;
    std::string big;
    for (const char16_t unit : units) {
      little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
      big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    }
    for (const std::string& bytes : {little, big}) {
      const Checked checked(bytes);
      ASSERT_EQ(checked.output(), "");
      EXPECT_EQ(checked.module->effects[0]->description, "火 \U0001f525");
    }
  }
}

TEST(Encoding, ACodePageIsReadAsWindows1252WithAWarning) {
  const Checked checked("\r\n## Caf\xe9 \x95\xb7\r\neffect e do emitter do particle do end end end");
  ASSERT_NE(checked.module, nullptr);
  EXPECT_EQ(checked.module->effects[0]->description, "Café •·");
  EXPECT_EQ(checked.output(),
            "fx.mote:2:7: warning: this file is not UTF-8, so it is read as Windows-1252\n"
            "    2 | ## Café •·\n"
            "      |       ^ save it as UTF-8\n");
}

TEST(Encoding, WhatCannotBeReadIsNamedWithItsCure) {
  const std::pair<std::string, const char*> cases[] = {
      {"\177ELF\2\1\0\0"s, "binary file"},
      {"# ▓▒░\n# caf\xe9", "fx.mote:2:6: error: this byte is not UTF-8"},
      {"\xff\xd8\xff\xe0\x01", "fx.mote:1:1: error: this byte is not UTF-8"},
      {"x = “a”", "plain double quotes"},
      {"x = −1", "write a plain `-`"},
      {"x = #ff8000\nprint(1)", "a colour is written `0xff8000`"},
      {"Effect e do\nend", "keywords are written in lower case"},
      {"effect e DO\nend", "keywords are written in lower case"},
  };
  for (const auto& [text, message] : cases) {
    const Checked checked(text);
    EXPECT_EQ(checked.module, nullptr) << text;
    EXPECT_NE(checked.output().find(message), std::string::npos) << checked.output();
  }
}

TEST(Encoding, AnEmptyFileIsAnEmptyModule) {
  for (const char* text : {"", "\xef\xbb\xbf", "\n\n# nothing"}) {
    const Checked checked(text);
    ASSERT_NE(checked.module, nullptr);
    EXPECT_TRUE(checked.module->effects.empty());
    EXPECT_EQ(checked.module->top_level, nullptr);
  }
}

TEST(Messages, QuoteTheLineAndMarkTheRange) {
  EXPECT_EQ(
      Checked("effect e do emitter do particle do\r\n\tglyph = \"火\"; sped = 1.5\r\nend end end").output(),
      "fx.mote:2:15: error: nothing reads the field `sped`\n"
      "    2 |   glyph = \"火\"; sped = 1.5\n"
      "      |                 ^^^^ did you mean `speed`?\n");
}

TEST(Messages, NeverCarryControlCharacters) {
  const std::string output = Checked(Source{"a\x1b[2J.mote", "x = \x1b[31m # \a\xe2\x80\xae"}).output();
  EXPECT_EQ(output.find_first_of("\x1b\a\xe2"), std::string::npos);
  EXPECT_TRUE(output.starts_with("a\\x1b[2J.mote:1:5: error: `\\x1b` has no meaning here")) << output;
}

TEST(Messages, QuoteOnlyPartOfAVeryLongLine) {
  const std::string output =
      Checked("x = " + std::string(5000, ' ') + "nothing" + std::string(5000, ' ')).output();
  EXPECT_TRUE(output.starts_with("fx.mote:1:5005: error"));
  EXPECT_NE(output.find("| " + std::string(59, ' ') + "nothing"), std::string::npos);
  EXPECT_NE(output.find("| " + std::string(59, ' ') + "^^^^^^^\n"), std::string::npos);
  EXPECT_LT(output.size(), 400U);
}

TEST(Suggestions, FindNearNamesOnly) {
  const std::array names{"speed", "lifetime", "fg", "explosion"};
  EXPECT_EQ(nearest_name("sped", names), "speed");
  EXPECT_EQ(nearest_name("SPEED", names), "speed");
  EXPECT_EQ(nearest_name("gf", names), "fg");
  EXPECT_EQ(nearest_name("life", names), "lifetime");
  EXPECT_EQ(nearest_name("exploshun", names), "explosion");
  EXPECT_EQ(nearest_name("radius", names), "");
  EXPECT_EQ(nearest_name("x", names), "");
}

TEST(Suggestions, PreferADoubledOrSwappedLetterToAWrongOne) {
  EXPECT_EQ(nearest_name("sinn", std::array{"sign", "sin"}), "sin");
  EXPECT_EQ(nearest_name("flor", std::array{"flow", "floor"}), "floor");
  EXPECT_EQ(nearest_name("sing", std::array{"ring", "sign"}), "sign");
  EXPECT_EQ(nearest_name("sinx", std::array{"sine", "sin"}), "sine");
  EXPECT_EQ(nearest_name("ttaann", std::array{"tan", "ttaanx"}), "ttaanx");
}

TEST(Colours, EveryNameIsFound) {
  EXPECT_EQ(named_colors().size(), 150U);
  for (const NamedColor& entry : named_colors())
    EXPECT_EQ(color_from_name(entry.name), entry.color) << entry.name;
  EXPECT_EQ(color_from_hex("#FF6a00"), 0xff6a00ffU);
  EXPECT_EQ(color_from_hex("#ff6a0080"), 0xff6a0080U);
  EXPECT_EQ(color_from_hex("#-f6a00"), std::nullopt);
}

TEST(Module, EffectsAndTheirHelpersMakeNoScript) {
  const Checked checked(
      "def twice(x :: float) do x * 2 end\ndefp spare() do 1 end\neffect e do emitter do count = twice(2) "
      "end end");
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(checked.module->top_level, nullptr);
  EXPECT_TRUE(checked.module->functions.empty());
}

TEST(Module, AScriptListsOnlyWhatScriptsCanRun) {
  const Checked checked(
      "def first(g :: glyphs) do g[0] end\ndefp on_tick() do print(chance(0.5)) end\ndef spare() do 1 end");
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(names_of(checked.module->functions), "on_tick spare chance");
}

TEST(Module, AVariantSharesItsBodyAndChangesDefaults) {
  const Checked checked(
      "effect b = a(n: 2)\n## Of a.\neffect a(n = 1.0, tint :: color = :red) do tick_rate = 60; space = "
      ":pixels end");
  ASSERT_EQ(checked.output(), "");
  const Effect& variant = *checked.module->effects[0];
  EXPECT_EQ(variant.body, checked.module->effects[1]->body);
  EXPECT_EQ(spell(variant.defaults[0]) + " " + spell(variant.defaults[1]), "2f #ff0000ff");
  EXPECT_EQ(variant.description, "Of a.");
  EXPECT_EQ(variant.body->tick_rate, 60);
  EXPECT_EQ(variant.body->space, Atom::Pixels);
}

TEST(Module, ScopesRecordWhatTheirCodeDoes) {
  const Checked checked(
      "effect e do tick_rate = 30; emitter shell do particle do\n"
      "  layer = -2; speed = 1; kept = 1; moved = 0\n"
      "  each do moved += kept; fg.r = moved + shell.age; emitter do end end\n"
      "end end end");
  ASSERT_EQ(checked.output(), "");
  const Scope& shell = *checked.module->effects[0]->body->emitters[0];
  const Scope& particle = *shell.particles[0];
  EXPECT_EQ(particle.layer, -2);
  EXPECT_EQ(particle.tick_rate, 30);
  EXPECT_TRUE(particle.assigns(Field::Speed) && !particle.trigger_assigns(Field::Speed) &&
              !particle.reads(Field::Speed));
  EXPECT_TRUE(particle.trigger_assigns(Field::Fg) && particle.reads(Field::Fg) &&
              shell.reads(Field::EmitterAge));
  EXPECT_TRUE(!particle.variables[0]->assigned_in_trigger && particle.variables[1]->assigned_in_trigger);
  EXPECT_TRUE(particle.emitters[0]->made_in_trigger && !shell.made_in_trigger);
}

TEST(Module, CallSitesDoNotDependOnOtherCode) {
  const std::string effect = "effect e do\n_x = rand() + rand()\nend\n";
  for (const std::string& text : {effect, "effect d do _y = rand_range(rand(), 1) end; " + effect}) {
    const Checked checked(text);
    const Node* sum = checked.statements.at(2)->children[1];
    EXPECT_EQ(sum->children[0]->site, 1U);
    EXPECT_EQ(sum->children[1]->site, 2U);
  }
}

TEST(Imports, OwnDefinitionsHideImportedOnes) {
  const Checked checked("import \"lib\"\neffect fire = fire(n: 2)",
                        {{"lib.mote", "effect fire(n = 1) do end\neffect ice do start fire() end"}});
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(names_of(checked.module->effects), "_fire ice fire");
  EXPECT_TRUE(checked.module->effects[1]->imported && !checked.module->effects[2]->imported);
  EXPECT_EQ(checked.module->effects[1]->body->setup->children[0]->chain[0].effect,
            checked.module->effects[0]);
}

TEST(Imports, AFileIsLoadedOnceHoweverItIsReached) {
  const Files files{{"a/b.mote", "import \"../c\""}, {"c.chasm", "@n = 1\ndef c() do @n end"}};
  const Checked checked("import \"a/b\"\nimport \"./c\"\nprint(c())", files);
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(names_of(checked.module->variables), "@n");
}

TEST(Imports, FaultsAreExplained) {
  const Files files{{"a.mote", "def f() do 1 end\ndefp hidden() do 2 end"},
                    {"b.mote", "def f() do 2 end"},
                    {"loop.mote", "import \"fx\""}};
  const std::pair<const char*, const char*> faults[] = {
      {"import \"loop\"", "loop.mote:1:1: error: importing `fx` makes a cycle"},
      {"import \"../up\"", "cannot import `../up`: it is outside the root"},
      {"import \"/top\"", "a path from this file's folder"},
      {"import \"absent\"", "there is no `absent.mote` beside this file"},
      {"import \"a\"\nhidden()", "it is private to a.mote"},
      {"import \"a\"\nimport \"b\"\nf()", "two imports define `f`: a.mote and b.mote"},
  };
  for (const auto& [text, words] : faults) {
    const Checked checked(text, files);
    EXPECT_EQ(checked.diagnostics.error_count(), 1U) << text;
    EXPECT_NE(checked.output().find(words), std::string::npos) << checked.output();
  }
  EXPECT_NE(Checked(Source{"fx.mote", "import \"a\""}).output().find("no folder to import from"),
            std::string::npos);
}

}  // namespace
}  // namespace mote::lang::testing
