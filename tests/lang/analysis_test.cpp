#include "lang/analysis.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "lang/checked.h"
#include "lang/syntax/lexer.h"

namespace mote::lang::testing {
namespace {

// A source in which each `$` marks a place, and is no part of the text.
struct Marked {
  explicit Marked(std::string marked, const Files& imports = {}) : text(std::move(marked)) {
    for (size_t at = 0; (at = text.find('$', at)) != std::string::npos; text.erase(at, 1))
      marks.push_back(static_cast<uint32_t>(at));
    const auto read = [&](const std::string& path, std::string&) {
      return imports.contains(path) ? std::optional(imports.at(path)) : std::nullopt;
    };
    analysis = analyse({"fx.mote", text, read});
  }

  const Symbol& symbol(size_t mark) const {
    static const Symbol kNone{.name = "no symbol", .signature = "no symbol"};
    const Occurrence* found = analysis.occurrence_at(marks.at(mark));
    return found == nullptr ? kNone : analysis.symbols[found->symbol];
  }

  // Of the symbol at a mark, in the root file.
  std::vector<uint32_t> occurrences(size_t mark) const {
    std::vector<uint32_t> places;
    for (const Occurrence& one : analysis.occurrences) {
      if (&analysis.symbols[one.symbol] == &symbol(mark) && one.range.file == analysis.root)
        places.push_back(one.range.begin);
    }
    return places;
  }

  // With a blank on both sides of each.
  std::string names(const std::vector<SymbolId>& ids) const {
    std::string all = " ";
    for (const SymbolId id : ids) all += analysis.symbols[id].name + " ";
    return all;
  }
  bool sees(size_t mark, const std::string& name) const {
    return names(analysis.visible_at(marks.at(mark))).find(" " + name + " ") != std::string::npos;
  }
  std::string members(size_t mark) const { return names(analysis.members_at(marks.at(mark))); }

  std::string call(size_t mark) const {
    const std::optional<CallPlace> found = analysis.call_at(marks.at(mark));
    if (!found) return "none";
    return analysis.symbols[found->callees[found->chosen]].signature + " at " +
           std::to_string(found->argument) + found->label;
  }

  std::string output() const {
    std::string all;
    for (const Diagnostic& diagnostic : analysis.diagnostics.all()) all += format_diagnostic(diagnostic);
    return all;
  }

  std::string text;
  std::vector<uint32_t> marks;
  Analysis analysis;
};

std::string in_particle(const std::string& lines) {
  return "effect e(power = 1.0) do\n  emitter do\n    particle do\n      " + lines +
         "\n      glyph = \"*\"\n    end\n  end\nend\n";
}

TEST(Index, EveryWayToNameAThingIsOneSymbol) {
  for (const char* source : {
           "effect a($n = 1) do emitter do count = $n + effect.$n end end\neffect b = a($n: 2)\n"
           "effect c do start b($n: 3) end",
           "effect e do emitter do particle do $heat = 1.0\n each do $heat *= 0.5 end\n"
           " on death do emitter do count = $heat + parent.$heat end end end end end",
           "effect e do emitter $gun do particle do when $gun.done do die end end end end",
           "effect e do shared $hits = 0\n emitter do each do $hits += 1 end end end",
           "def twice($x :: float) :: float do $x + $x end\nprint(twice(1))\neffect e do emitter do count = "
           "twice(2) end end",
           "def $twice(x :: float) do x + x end\nprint(1.0.$twice() |> $twice)\neffect e do emitter do count "
           "= $twice(2) end end",
           "$ticks = 20\nlong = 2 * $ticks\neffect e do emitter do lifetime = $ticks + long end end",
           "$@score = 0\ndef on_tick(dt :: float) do $@score += 1 end",
           "defstruct P do $x :: int end\np = P{$x: 1} with {$x: 2}\nprint(p.$x)",
           "defstruct $P do x :: int end\ndef f(p :: []$P) :: $P do $P{x: 1} end",
           "enum E { $A, B }\nprint(case E.$A do when $A -> 1\n _ -> 2 end)",
           "enum $E { A }\ndef f(e :: $E) do e == $E.A end",
           "effect $a do end\neffect b = $a()\neffect c do start $a() then $a() end\nplay(:$a, vec2(0, 0))",
           "for $i in 0..3 do print(($i)) end\nfor i in 0..2 do print(i) end",
           "effect e do emitter do particle do light.$color = :red\n bg = light.$color end end end",
       }) {
    const Marked marked(source);
    EXPECT_EQ(marked.output(), "");
    EXPECT_EQ(marked.occurrences(0), marked.marks) << source;
  }
}

TEST(Index, SymbolsSayWhatTheyAre) {
  const Marked marked(
      "import \"std\"\n## Half of it.\ndef $half(x :: float) do x / 2.0 end\n"
      "effect $mine = $laser($size: 2.0)\n" +
      in_particle("$v = $vec2(half(1), $sqrt(2))\n $speed = v.$x\n fg = $fade(:red, 0.5)"));
  EXPECT_EQ(marked.output(), "");
  EXPECT_EQ(marked.symbol(0).signature, "half(x: float) -> float");
  EXPECT_EQ(marked.symbol(0).doc, "Half of it.");
  EXPECT_NE(marked.symbol(1).signature.find("size: 2.0"), std::string::npos);
  EXPECT_EQ(marked.symbol(2).origin, Origin::Library);
  EXPECT_EQ(marked.analysis.files[marked.symbol(2).definition->file].name, "std/beams.mote");
  EXPECT_EQ(marked.symbol(3).type, "float");
  EXPECT_EQ(marked.symbol(4).signature, "v: vec2");
  EXPECT_EQ(marked.symbol(4).kind, SymbolKind::OwnField);
  EXPECT_EQ(marked.symbol(5).signature, "vec2(x: float, y: float) -> vec2");
  EXPECT_EQ(marked.symbol(6).doc, row(Builtin::Sqrt).help);
  EXPECT_EQ(marked.symbol(7).field, Field::Speed);
  EXPECT_EQ(marked.analysis.occurrence_at(marked.marks[7])->role, Role::Write);
  EXPECT_EQ(marked.symbol(8).signature, "x: float");
  EXPECT_EQ(marked.symbol(9).origin, Origin::Prelude);
}

TEST(Index, AHelperOfEffectsHasTheirTypes) {
  const Marked marked("def f() do $g = \"ab\"\n g[0] end\n" + in_particle("glyph = f()"));
  EXPECT_EQ(marked.symbol(0).type, "glyphs");
}

TEST(Index, ReachesIntoImports) {
  const Marked marked("import $\"lib\"\nprint($f())", {{"lib.mote", "def f() do 1 end\ndef g() do f() end"}});
  const Analysis& analysis = marked.analysis;
  ASSERT_EQ(analysis.imports.size(), 1U);
  EXPECT_EQ(analysis.imports[0].range.begin, marked.marks[0]);
  EXPECT_EQ(analysis.imports[0].file, marked.symbol(1).definition->file);
  const auto is_f = [&](const Occurrence& one) { return &analysis.symbols[one.symbol] == &marked.symbol(1); };
  EXPECT_EQ(std::ranges::count_if(analysis.occurrences, is_f), 3);
}

TEST(Index, ColoursAreTheLiteralsUsedAsSuch) {
  const Marked marked(
      in_particle("fg = $0xff8000\n bg = pick([$:red, $\"#00ff00\"])\n sprite = 0x123456\n walls = :stop"));
  std::vector<uint32_t> places;
  std::vector<Color> colors;
  for (const ColorLiteral& literal : marked.analysis.colors) {
    places.push_back(literal.range.begin);
    colors.push_back(literal.color);
  }
  EXPECT_EQ(places, marked.marks);
  EXPECT_EQ(colors, (std::vector<Color>{0xff8000ff, 0xff0000ff, 0x00ff00ff}));
}

TEST(Index, BlocksKnowTheirScopes) {
  const Marked marked(in_particle("$size = power\n each do $die end") + "$\n");
  const Block* particle = marked.analysis.block_at(marked.marks[0]);
  ASSERT_NE(particle, nullptr);
  ASSERT_NE(particle->scope, nullptr);
  EXPECT_TRUE(particle->scope->assigns(Field::Size));
  EXPECT_EQ(marked.analysis.block_at(marked.marks[1])->kind, BlockKind::Trigger);
  EXPECT_EQ(marked.analysis.block_at(marked.marks[2]), nullptr);
}

TEST(Index, VisibleNamesFollowTheBlock) {
  const Marked marked(
      "effect e(power = 1) do\n  $\n  emitter gun do\n    particle do\n      each do\n        t = 1\n        "
      "$\n      end\n"
      "      $\n      heat = 1.0\n      for i in 0..2 do $ end\n      $\n    end\n  end\nend\n"
      "def main() do\n  mine = 1\n  $\nend\n");
  for (const char* name : {"power", "origin", "tick_rate", "effect", "rand", "seconds", "pi"})
    EXPECT_TRUE(marked.sees(0, name)) << name;
  for (const char* name : {"speed", "count", "heat", "gun", "print", "mine"})
    EXPECT_FALSE(marked.sees(0, name)) << name;
  for (const char* name : {"t", "heat", "speed", "light", "gun", "emitter", "power"})
    EXPECT_TRUE(marked.sees(1, name)) << name;
  for (const char* name : {"t", "heat", "count", "parent"}) EXPECT_FALSE(marked.sees(2, name)) << name;
  EXPECT_TRUE(marked.sees(3, "i"));
  EXPECT_FALSE(marked.sees(4, "i"));
  EXPECT_TRUE(marked.sees(4, "heat"));
  EXPECT_TRUE(marked.sees(5, "mine") && marked.sees(5, "print"));
  EXPECT_FALSE(marked.sees(5, "power") || marked.sees(5, "seconds"));
}

TEST(Index, NamesAreVisibleInBlocksThatNeverEnd) {
  const Marked marked("effect e(power = 1) do\n  emitter do\n    particle do\n      heat = 1\n      $");
  EXPECT_TRUE(marked.sees(0, "heat") && marked.sees(0, "power") && marked.sees(0, "glyph"));
}

TEST(Index, MembersFollowAnUnfinishedDot) {
  const auto members = [](const std::string& line) { return Marked(in_particle(line)).members(0); };
  EXPECT_TRUE(members("size = pos.$").starts_with(" x y "));
  EXPECT_NE(members("size = pos.$").find(" length "), std::string::npos);
  EXPECT_TRUE(members("size = max(1, fg.$").starts_with(" r g b a "));
  EXPECT_TRUE(members("size = (pos + to).le$").starts_with(" x y "));
  EXPECT_TRUE(members("if pos.$ do die end").starts_with(" x y "));
  EXPECT_EQ(members("light.$"), " light.color light.radius ");
  EXPECT_EQ(members("to = bounds.$"), " bounds.min bounds.max bounds.size ");
  EXPECT_TRUE(members("size = effect.$").starts_with(" power origin "));
  EXPECT_NE(members("size = emitter.$").find(" every "), std::string::npos);
  EXPECT_NE(members("heat = 1\n      emitter do count = parent.$ end").find(" heat "), std::string::npos);
  EXPECT_EQ(members("size = nothing.$"), " ");
  for (const std::string below : {"", "lifetime = 3", "light.color = :red", "each do die end"}) {
    const Marked marked("effect e(power = 1.0) do\n emitter gun do\n  particle do\n   speed = gun.$\n   " +
                        below + "\n  end\n end\nend");
    EXPECT_TRUE(marked.members(0).starts_with(" lifetime delay ")) << below;
  }
  EXPECT_TRUE(
      Marked(
          "effect e(power = 1.0) do\n  emitter do\n    particle do\nspeed = effect.$\n    end\n  end\nend\n")
          .members(0)
          .starts_with(" power "));
  EXPECT_EQ(Marked("enum E { A, B }\nx = E.$").members(0), " A B ");
}

TEST(Index, TheCallAroundAPlaceNeedNotBeClosed) {
  const auto call = [](const std::string& line) { return Marked(in_particle(line)).call(0); };
  EXPECT_EQ(call("size = pow($"), "pow(x: float, y: float) -> float at 0");
  EXPECT_EQ(call("size = pow(abs(1.0), ($"), "pow(x: float, y: float) -> float at 1");
  EXPECT_EQ(call("size = min(1.5, $2)"), "min(a: float, b: float) -> float at 1");
  EXPECT_EQ(call("size = size |> pow($"), "pow(x: float, y: float) -> float at 1");
  EXPECT_EQ(call("size = pick([1, 2, $"), "pick(list: []T) -> T at 0");
  EXPECT_EQ(call("size = pow(1, 2)$"), "none");
  EXPECT_EQ(call("size = pow(1\n      speed = $"), "none");

  const Marked start("effect a(n = 1, m = 2) do end\neffect b do\n  start a(n: 1, m: $\nend");
  EXPECT_EQ(start.call(0), "effect a(n: 1, m: 2) at 1m");
  EXPECT_EQ(start.names(start.analysis.call_at(start.marks[0])->labels), " n m origin target delay ");
}

std::optional<std::string> no_file(const std::string&, std::string&) { return std::nullopt; }

TEST(Analysis, MotesOwnFilesAreCleanAndEveryNameInThemIsKnown) {
  for (const bool is_prelude : {true, false}) {
    for (const EmbeddedFile& file : is_prelude ? prelude_files() : library_files()) {
      const std::string path = (is_prelude ? "src/lang/prelude/" : "effects/") + std::string(file.name);
      const Analysis analysis = analyse({path, file.text, no_file});
      for (const Diagnostic& diagnostic : analysis.diagnostics.all())
        ADD_FAILURE() << format_diagnostic(diagnostic);
      ASSERT_NE(analysis.module, nullptr);
      EXPECT_EQ(analysis.files[analysis.root].text, file.text);
      Names names;
      Diagnostics none;
      for (const Token& token :
           lex({none.add_file(path, file.text), 0, static_cast<uint32_t>(file.text.size())}, SIZE_MAX, names,
               none)) {
        const bool may_be_keyword = token.name <= Name::Persistent;
        if (token.kind != TokenKind::Word || may_be_keyword) continue;
        const Occurrence* found = analysis.occurrence_at(token.begin);
        ASSERT_NE(found, nullptr) << path << ": " << file.text.substr(token.begin, 40);
        EXPECT_TRUE(analysis.symbols[found->symbol].name.ends_with(names[token.name]))
            << path << ": " << names[token.name];
      }
    }
  }
}

constexpr size_t kStride = 6007;

// The server's own test takes every prefix. This takes a few of each file, and asks everything of them.
TEST(Analysis, SurvivesPrefixesOfTheLibrary) {
  for (const EmbeddedFile& file : library_files()) {
    for (size_t length = file.text.size() * 7 % 3001; length < file.text.size(); length += kStride) {
      const std::string_view text = file.text.substr(0, length);
      const Analysis analysis = analyse({"fx.mote", text, no_file});
      const auto size = static_cast<uint32_t>(analysis.files[analysis.root].text.size());
      EXPECT_EQ(analysis.module == nullptr, analysis.diagnostics.failed());
      for (const Occurrence& one : analysis.occurrences) {
        ASSERT_LT(one.symbol, analysis.symbols.size());
        ASSERT_LE(one.range.end, analysis.files[one.range.file].text.size());
      }
      EXPECT_FALSE(analysis.visible_at(size).empty());
      analysis.members_at(size);
      analysis.call_at(size);
    }
  }
}

}  // namespace
}  // namespace mote::lang::testing
