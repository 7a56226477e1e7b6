#include "lang/tables.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

Strings offered_for(const std::string& text) { return Editor().type(text).completions(); }

void expect_offer(const std::string& text, const Strings& wanted, const Strings& unwanted) {
  const Strings labels = offered_for(text);
  for (const std::string& label : wanted)
    EXPECT_TRUE(has(labels, label)) << label << " is missing in\n" << text;
  for (const std::string& label : unwanted)
    EXPECT_FALSE(has(labels, label)) << label << " is offered in\n" << text;
}

// The text after taking an item.
std::string completed(const std::string& text, const std::string& label,
                      const Json& capabilities = Json::object()) {
  Editor editor("utf-16", capabilities);
  const Json list = editor.type(text).ask("completion");
  for (const Json& item : list.at("items")) {
    if (item["label"] != label) continue;
    Json edits = item.value("additionalTextEdits", Json::array());
    edits.push_back(item["textEdit"]);
    return editor.with_edits(edits);
  }
  return "not offered";
}

TEST(Completion, OfAStatementKnowsItsBlock) {
  expect_offer(in_particle("drop = 1\nsp^"),
               {"speed", "light.color", "layer", "drop", "each", "on death", "emitter", "end"},
               {"count", "life_done", "particle", "die", "sin", "tint", "sp", "def", "break"});
  expect_offer(in_particle("each do ^ end"), {"fg", "die", "signal"}, {"layer", "each", "count"});
  expect_offer("effect a do\n  emitter do\n    ^\n  end\nend", {"count", "limit.alive", "particle", "shared"},
               {"glyph", "tick_rate"});
  expect_offer("effect a do\n  ^\nend", {"tick_rate", "emitter", "start"},
               {"count", "particle", "each", "effect"});
  expect_offer("e^", {"effect", "def", "import", "print"}, {"emitter", "glyph", "end"});
  expect_offer("def f(n :: int) do\n  while true do\n    ^\n  end\nend",
               {"n", "break", "return", "print", "f"}, {"glyph", "def"});
}

TEST(Completion, WorksBeforeTheEndsAreTyped) {
  expect_offer("effect a(tint = 0xff0000) do\n  emitter do\n    particle do\n      gl^", {"glyph"},
               {"count"});
  expect_offer("effect a(tint = 0xff0000) do\n  emitter do\n    particle do\n      fg = fade(^",
               {"tint", ":red"}, {"draw_text"});
}

TEST(Completion, OffersEveryFieldThatCanBeSet) {
  const Strings labels = offered_for(in_particle("^"));
  for (const lang::FieldRow& field : lang::kFields) {
    if (field.owner != lang::ScopeKind::Particle) continue;
    EXPECT_EQ(has(labels, std::string(field.name)), field.access != lang::Access::Read) << field.name;
  }
}

TEST(Completion, OfAValuePutsWhatFitsFirst) {
  EXPECT_EQ(offered_for(in_particle("fg = ^")).at(0), "tint");
  EXPECT_EQ(offered_for(in_particle("fg = fade(tint, ^)")).at(0), "power");
  EXPECT_EQ(offered_for(in_particle("blend = ^")).at(0), ":alpha");
  expect_offer(in_particle("speed = 2 * ^"), {"power", "life_done", "rand", "origin", "pi", "gun", "if"},
               {":red", "fx", "each", "print"});
  expect_offer(in_particle("      fg = if age > 2 do ^"), {"tint", ":red"}, {"each"});
  expect_offer("n = 1\nprint(\"a #{^}\")", {"n"}, {});
}

TEST(Completion, OfAnAtomKnowsItsField) {
  const Strings arrivals{":die", ":stay"};
  for (const char* line :
       {"arrival = :^", "arrival = :st^", "when arrival == :^",
        "each do\ncase arrival do\n  when :^\nend\nend", "      arrival = if index > 2 do :die else :^"})
    EXPECT_EQ(offered_for(in_particle(line)), arrivals) << line;
  EXPECT_EQ(offered_for(in_particle("image.filter = :^")), (Strings{":smooth", ":pixel"}));
  for (const char* line :
       {"fg = :^", "light.color = :or^", "bg = gradient([:red, :^", "bg = color_lerp(tint, :^, 0.5)"})
    expect_offer(in_particle("on death do signal :boom end\n" + std::string(line)),
                 {":orange", ":transparent"}, {":add", ":boom", "tint"});
  expect_offer("effect a(c :: color = :^) do\nend", {":gold"}, {});
  EXPECT_EQ(offered_for(in_particle("on death do signal :boom end\neach do signal :b^ end")),
            Strings{":boom"});
  expect_offer("print(key_down(:^))", {":left", ":space"}, {":red"});
  expect_offer("effect mine do\nend\nplay(:^", {":mine", ":laser"}, {":red"});
}

TEST(Completion, AfterADotOffersMembers) {
  EXPECT_EQ(offered_for(in_particle("light.^")), (Strings{"color", "radius"}));
  expect_offer(in_particle("speed = effect.^"), {"power", "tint"}, {"glyph"});
  expect_offer(in_particle("speed = emitter.^\nsize = 1.0"), {"life_done"}, {"glyph"});
  expect_offer(in_particle("speed = gun.li^"), {"life_done"}, {"glyph"});
  expect_offer(in_particle("each do pos.^ end"), {"x", "y"}, {"r", "speed"});
  expect_offer("defstruct Hero do\n  hp :: int\nend\nhero = Hero{}\nprint(hero.^", {"hp"}, {"x"});
}

TEST(Completion, OffersEffectsAndTheirParameters) {
  const std::string blink = "effect blink(tint = 0xffffff, ticks = 3) do\nend\n";
  EXPECT_EQ(offered_for(blink + "effect a do\n  start ^\nend").at(0), "blink");
  expect_offer(blink + "effect a do\n  start blink() then b^\nend", {"blink"}, {"a", "sin"});
  expect_offer(blink + "effect a = ^", {"blink"}, {"sin"});
  EXPECT_EQ(offered_for(blink + "effect a do\n  start blink(ticks: 2, ^\nend"),
            (Strings{"tint", "origin", "target", "delay"}));
  EXPECT_EQ(offered_for(blink + "effect a = blink(^, tint: :red)"), Strings{"ticks"});
  expect_offer(blink + "effect a = blink(tint: :^", {":red"}, {"ticks"});
  expect_offer("import \"std\"\neffect a = laser(^)", {"tint", "size"}, {});
  EXPECT_EQ(offered_for("defstruct P do\n  x :: int\n  y :: int\nend\np = P{ x: 1, ^ }"), Strings{"y"});
}

const std::string kHeroAndLoot =
    "enum Loot { Gold(int), Potion }\nenum Door { Open }\n"
    "defstruct Hero do\n  hp :: int\n  tint :: color\n  at :: vec2\n  loot :: Loot\nend\n"
    "def make() :: Hero do Hero{} end\na = Hero{}\nall = [a]\nl = Loot.Potion\n";

TEST(Completion, OffersMembersAfterWith) {
  for (const char* text :
       {"b = a with { h^ }", "b = a with {^", "b = make() with { ^ }", "b = all[0] with { ^ }",
        "b = Hero{} with { ^ }", "b = a with { hp: 1 } with { ^ }", "b = (a) with {\n  ^\n}"})
    EXPECT_EQ(offered_for(kHeroAndLoot + text), (Strings{"hp", "tint", "at", "loot"})) << text;
  for (const char* text : {"b = a with { hp: 1, ^ }", "b = a with {\n  hp: 1\n  t^\n}"})
    EXPECT_EQ(offered_for(kHeroAndLoot + text), (Strings{"tint", "at", "loot"})) << text;
  EXPECT_EQ(offered_for(kHeroAndLoot + "b = a.at with { ^ }"), (Strings{"x", "y"}));
  EXPECT_EQ(completed(kHeroAndLoot + "b = a with { h^ }", "hp"), kHeroAndLoot + "b = a with { hp:  }");
  expect_offer(kHeroAndLoot + "b = a with { hp: 1, tint: ^ }", {":red", "a"}, {"hp"});
  expect_offer(kHeroAndLoot + "b = a with { hp: 1\n^", {"print"}, {"tint"});
}

TEST(Completion, OffersTheSubjectsVariantsInPatterns) {
  for (const char* text :
       {"x = case l do\n  when Go^ -> 2\n  _ -> 1\nend", "x = case l do\n  when Go^\n  _ -> 1\nend",
        "case l do when ^", "case a.loot do\n  when Potion -> do\n    print(1)\n  end\n  when ^\nend",
        "case make().loot do\nwhen Potion -> print(1)\nwhen ^\nend", "x = match l { Po^ => 1 }",
        "x = match (l) { Gold(n) => n, ^ }", "x = match all[0].loot {\n  Gold(n) => n\n  ^\n}"})
    EXPECT_EQ(offered_for(kHeroAndLoot + text), (Strings{"Gold", "Potion"})) << text;
  EXPECT_EQ(offered_for("ok = true\nx = match ok { ^ }"), (Strings{"true", "false"}));
  expect_offer(in_particle("size = match walls { :^ }"), {":bounce"}, {":red"});
  for (const char* text : {"x = match l { Potion => ^ }", "x = match l {\n  Potion => do\n    ^\n  end\n}"})
    expect_offer(kHeroAndLoot + text, {"make"}, {"Gold"});
  expect_offer(in_particle("case nth do\n  when 1 -> size = 2.0\nend\nwhen ^"), {"age"}, {});
  for (const std::string ended :
       {"size = max(1, case nth do\n  when 1 -> 1\n  _ -> 2\nend)",
        "size = case nth do\n  when 1 -> 1\n  _ -> 2 end", "size = case nth do when 1 -> 1 _ -> 2 end * 2"})
    expect_offer(in_particle(ended + "\nwhen ^"), {"age"}, {});
}

TEST(Completion, CanReplaceTheRestOfAWord) {
  const auto ranges = [](const std::string& text, bool is_supported) {
    Json capabilities;
    capabilities["textDocument"]["completion"]["completionItem"]["insertReplaceSupport"] = is_supported;
    Editor editor("utf-16", capabilities);
    const Json edit = editor.type(text).ask("completion").at("items").at(0).at("textEdit");
    if (edit.contains("range")) return Strings{editor.text_at(edit["range"])};
    return Strings{editor.text_at(edit.at("insert")), editor.text_at(edit.at("replace"))};
  };
  EXPECT_EQ(ranges(in_particle("fg = :r^ed"), true), (Strings{":r", ":red"}));
  EXPECT_EQ(ranges(in_particle("size = si^n(1.0)"), true), (Strings{"si", "sin"}));
  EXPECT_EQ(ranges("import \"be^ams\"", true), (Strings{"be", "beams"}));
  EXPECT_EQ(ranges(in_particle("fg = :r^"), true), Strings{":r"});
  EXPECT_EQ(ranges(in_particle("fg = :r^ed"), false), Strings{":r"});
}

TEST(Completion, ImportsTheLibraryForOneOfItsEffects) {
  EXPECT_EQ(completed("# Mine.\n## Red.\neffect a = las^", "laser"),
            "# Mine.\nimport \"std\"\n\n## Red.\neffect a = laser($0)");
  EXPECT_EQ(completed("import \"paths\"\r\neffect a = las^", "laser"),
            "import \"paths\"\r\nimport \"std\"\r\neffect a = laser($0)");
  EXPECT_EQ(completed("import \"std\"\neffect a = las^", "laser"), "import \"std\"\neffect a = laser($0)");
}

TEST(Completion, OffersTypesAndFiles) {
  expect_offer("defstruct P do\nend\ndef f(a :: []^", {"float", "color", "P"}, {"sin"});
  Editor editor;
  editor.disk["/game/fx/mine.mote"] = editor.disk["/game/main.mote"] = "";
  const Strings files = editor.type("import \"^\"").completions();
  EXPECT_TRUE(has(files, "std") && has(files, "fx/mine") && has(files, "beams") && !has(files, "main"));
}

TEST(Completion, KeepsQuietWhereNothingFits) {
  for (const char* text : {"# sp^", "x = 1 # a^", "x = \"a^b\"", "x = \"ab^", "x = 1.^", "x = 0xf^", "def n^",
                           "def f(a^", "effect e(a = 1, ^", "for i^"})
    EXPECT_EQ(offered_for(text), Strings{}) << text;
  expect_offer(in_particle("when age > 2 d^"), {"do", "and"}, {"distance", "dt"});
  const Json by_colon = Json::parse(R"({"context":{"triggerKind":2,"triggerCharacter":":"}})");
  EXPECT_EQ(Editor().type("import \"std\"\neffect a = laser(tint:^").completions(by_colon), Strings{});
  EXPECT_TRUE(has(Editor().type(in_particle("fg = :^")).completions(by_colon), ":red"));
}

TEST(Completion, TypesWhatFollowsUnlessItIsThere) {
  EXPECT_EQ(completed(in_particle("sp^"), "speed"), in_particle("speed = $0"));
  EXPECT_EQ(completed(in_particle("sp^ = 1"), "speed"), in_particle("speed = 1"));
  EXPECT_EQ(completed(in_particle("light.c^"), "color"), in_particle("light.color"));
  EXPECT_EQ(completed(in_particle("fg = :or^"), ":orange"), in_particle("fg = :orange"));
  EXPECT_EQ(completed(in_particle("fg = or^"), ":orange"), in_particle("fg = :orange"));
  EXPECT_EQ(completed(in_particle("fg = fa^"), "fade"), in_particle("fg = fade($0)"));
  EXPECT_EQ(completed(in_particle("fg = fa^(tint, 1)"), "fade"), in_particle("fg = fade(tint, 1)"));
  EXPECT_EQ(completed("@score = 0\nprint(@^)", "@score"), "@score = 0\nprint(@score)");
  const Json plain = Json::parse(R"({"textDocument":{"completion":null}})");
  EXPECT_EQ(completed(in_particle("ea^"), "each", plain), in_particle("each"));
}

}  // namespace
}  // namespace mote::editing::tests
