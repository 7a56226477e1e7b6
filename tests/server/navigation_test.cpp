#include "server/editor.h"

namespace mote::editing::tests {
namespace {

// The file after the rename, or why it was refused.
std::string renamed(const std::string& text, const std::string& name) {
  Editor editor;
  const Json result = editor.type(text).ask("rename", {{"newName", name}});
  return result.is_string() ? result.get<std::string>() : editor.with_edits(result.at("changes").at(kMain));
}

void expect_refused(const std::string& text, const std::string& name, const std::string& reason) {
  const std::string result = renamed(text, name);
  EXPECT_TRUE(says(result, reason)) << result << "\nlacks: " << reason;
}

std::string outline_in_words(const Json& symbols) {
  std::string words;
  for (const Json& symbol : symbols) {
    words += (words.empty() ? "" : ", ") + symbol["name"].get<std::string>();
    if (symbol.contains("children")) words += " (" + outline_in_words(symbol["children"]) + ")";
  }
  return words;
}

TEST(Definition, IsTheNearestOfItsName) {
  Editor editor;
  const Json found = editor.type("def f(a :: int) do a end\ndef g(a :: int) do ^a end").ask("definition");
  EXPECT_EQ(found["range"]["start"], (Json{{"line", 1}, {"character", 6}}));
  EXPECT_EQ(editor.type(in_particle("^speed = 1.0")).ask("definition"), nullptr);
}

TEST(Definition, LeadsIntoTheLibraryAndThePrelude) {
  const std::map<std::string, Strings> cases{
      {"import \"std\"\neffect a = la^ser()", {"mote:/library/beams.mote", "laser"}},
      {"import \"std\"\neffect a = laser(si^ze: 2.0)", {"mote:/library/beams.mote", "size"}},
      {"import \"be^ams\"", {"mote:/library/beams.mote", ""}},
      {in_particle("bg = fa^de(tint, 0.5)"), {"mote:/prelude/colour.mote", "fade"}},
  };
  for (const auto& [text, expected] : cases) {
    Editor editor;
    const Json found = editor.type(text).ask("definition");
    const std::string uri = found.at("uri");
    editor.texts[uri] = editor.request("mote/librarySource", {{"uri", uri}})["result"]["text"];
    EXPECT_EQ((Strings{uri, editor.text_at(found["range"], uri)}), expected);
  }
  EXPECT_EQ(Editor().request("mote/librarySource", {{"uri", "file:///etc/passwd"}})["error"]["code"], -32602);
}

TEST(References, ReachFilesThatAreNotOpen) {
  Editor editor;
  editor.disk["/game/levels/one.mote"] = "import \"../main\"\nprint(twice(1))";
  editor.disk["/game/all.mote"] = "import \"levels/one\"\nprint(twice(2))";
  editor.disk["/game/stranger.mote"] = "def twice(n :: int) do n end";
  editor.type("def ^twice(n :: int) do 2 * n end");
  const auto files = [&](bool with_definition) {
    Strings uris;
    for (const Json& place :
         editor.ask("references", {{"context", {{"includeDeclaration", with_definition}}}})) {
      uris.push_back(place["uri"]);
      EXPECT_EQ(editor.text_at(place["range"], place["uri"]), "twice");
    }
    return uris;
  };
  EXPECT_EQ(files(false), (Strings{"file:///game/all.mote", "file:///game/levels/one.mote"}));
  EXPECT_EQ(files(true).size(), 3U);
}

TEST(References, InOneFileTellReadsFromWrites) {
  const Json found = Editor().type(in_particle("speed = 1.0\nsize = ^speed")).ask("documentHighlight");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]["kind"], 3);
  EXPECT_EQ(found[1]["kind"], 2);
}

TEST(Rename, FollowsANameThroughPrefixesAndLabels) {
  const auto source = [](const std::string& name, const std::string& cursor) {
    return "effect a(" + name + " = 1.0) do\n  emitter do\n    particle do speed = effect." + name + " + " +
           name + " end # power\n  end\nend\neffect b(power = 2.0) do\n  start a(" + cursor + name +
           ": power)\nend\neffect c = a(" + name + ": 3.0)\n";
  };
  EXPECT_EQ(renamed(source("power", "^"), "force"), source("force", ""));
  EXPECT_EQ(renamed(in_particle("^heat = 1.0\non death do emitter do count = parent.heat + heat end end"),
                    "warmth"),
            in_particle("warmth = 1.0\non death do emitter do count = parent.warmth + warmth end end"));
  EXPECT_EQ(renamed("@^n = 0\nprint(\"#{@n}\")", "count"), "@count = 0\nprint(\"#{@count}\")");
  EXPECT_EQ(renamed("effect ^a do\nend\nplay(:a, vec2(0, 0))", "b"),
            "effect b do\nend\nplay(:b, vec2(0, 0))");
  EXPECT_EQ(
      renamed("defstruct P do\n  ^x :: int\nend\np = P{ x: 1 } with { x: 2 }\nprint(p.x + vec2(1, 2).x)",
              "n"),
      "defstruct P do\n  n :: int\nend\np = P{ n: 1 } with { n: 2 }\nprint(p.n + vec2(1, 2).x)");
}

TEST(Rename, ChangesImportersAndImports) {
  Editor editor("utf-16", Json::parse(R"({"workspace":{"workspaceEdit":{"documentChanges":true}}})"));
  editor.disk["/game/base.mote"] = "# é\r\ndef one() do 1 end";
  editor.disk["/game/other.mote"] = "import \"base\"\nprint(one())";
  const Json changes =
      editor.type("import \"base\"\nprint(^one())").ask("rename", {{"newName", "uno"}}).at("documentChanges");
  Strings texts;
  for (const Json& change : changes) {
    texts.push_back(editor.with_edits(change["edits"], change["textDocument"]["uri"]));
    EXPECT_EQ(change["textDocument"]["version"].is_null(), change["textDocument"]["uri"] != kMain);
  }
  EXPECT_EQ(texts, (Strings{"# é\r\ndef uno() do 1 end", "import \"base\"\nprint(uno())",
                            "import \"base\"\nprint(uno())"}));
}

TEST(Rename, ReadsImportsThatChangedUnannounced) {
  const std::string base = "file:///game/base.mote";
  Editor editor;
  editor.disk["/game/base.mote"] = "def f() do 1 end";
  editor.type("import \"base\"\nprint(^f())");
  editor.disk["/game/base.mote"] = "# New.\ndef f() do 1 end\ndef h() do f() end";
  EXPECT_EQ(editor.with_edits(editor.ask("rename", {{"newName", "g"}}).at("changes").at(base), base),
            "# New.\ndef g() do 1 end\ndef h() do g() end");
  editor.disk["/game/base.mote"] = "\n\ndef f() do 1 end";
  EXPECT_EQ(editor.ask("definition")["range"]["start"]["line"], 2);
  editor.disk.clear();
  EXPECT_EQ(editor.ask("definition"), nullptr);
  EXPECT_TRUE(has(editor.marked(), "import \"base\""));
}

TEST(Rename, FindsAnOpenImporterWhoseWayHasChanged) {
  Editor editor;
  editor.disk["/game/middle.mote"] = "";
  editor.type("import \"middle\"\nprint(f())", "file:///game/user.mote").type("def ^f() do 1 end");
  editor.disk["/game/middle.mote"] = "import \"main\"";
  EXPECT_TRUE(editor.ask("rename", {{"newName", "g"}}).at("changes").contains("file:///game/user.mote"));
}

TEST(Rename, RefusesAnEffectWhoseAtomAScriptHolds) {
  const std::string boom = "effect ^boom do\nend\n";
  for (const char* script : {"@fx = :boom\nplay(@fx, vec2(0, 0))", "all = [:boom, :pulse]",
                             "play(if rand() < 0.5 do :boom else :pulse end, vec2(0, 0))"})
    expect_refused(boom + script, "bang", "`:boom` on line 3 of main.mote may be played");
  expect_refused(boom + "@fx = :pulse", "pulse", "`:pulse` on line 3 of main.mote would play this effect");
  expect_refused(boom + "@fx = 1 ? :boom", "bang", "`:boom`");
  EXPECT_EQ(renamed(boom + "@fx = :bang", "bang"), "effect bang do\nend\n@fx = :bang");
  EXPECT_EQ(renamed("effect ^boom do\n  signal :boom\nend", "bang"), "effect bang do\n  signal :boom\nend");

  Editor editor;
  editor.disk["/game/level.mote"] = "import \"main\"\n@fx = :boom";
  EXPECT_TRUE(says(editor.type(boom).ask("rename", {{"newName", "bang"}}), "line 2 of level.mote"));
}

TEST(Rename, KeepsTheHostsNameForAnExtern) {
  EXPECT_EQ(renamed("## Doc.\nextern fn shake(by: float) -> void # Hard.\n^shake(1.0)", "wobble"),
            "## Doc.\nextern fn wobble(by: float) -> void = \"shake\" # Hard.\nwobble(1.0)");
  EXPECT_EQ(renamed("extern fn ^shake()", "wobble"), "extern fn wobble() = \"shake\"");
  EXPECT_EQ(renamed("extern fn ^shake() = \"rumble\"", "wobble"), "extern fn wobble() = \"rumble\"");
  EXPECT_EQ(renamed("extern fn shake(^by: float)", "amount"), "extern fn shake(amount: float)");
}

TEST(Links, LeadToImportersAndEachFileIsEditedOnce) {
  Editor editor;
  editor.links = {{"/game/fx/", "/game/v2/"}, {"/game/alias.mote", "/game/v2/base.mote"}};
  editor.disk["/game/v2/base.mote"] = "def f() do 1 end\nprint(f())";
  editor.disk["/game/by_folder.mote"] = "import \"fx/base\"\nprint(f())";
  editor.disk["/game/by_file.mote"] = "import \"alias\"\nprint(f())";
  editor.type("\ndef ^f() do 1 end\nprint(f())", "file:///game/fx/base.mote");
  const Json changes = editor.ask("rename", {{"newName", "g"}}).at("changes");
  Strings uris;
  for (const auto& change : changes.items()) uris.push_back(change.key());
  EXPECT_EQ(uris, (Strings{"file:///game/by_file.mote", "file:///game/by_folder.mote",
                           "file:///game/fx/base.mote"}));
  EXPECT_EQ(editor.ask("references").size(), 4U);

  editor.type("def ^f() do 2 end", "file:///game/alias.mote");
  EXPECT_TRUE(says(editor.ask("rename", {{"newName", "g"}}), "open by two names"));
}

TEST(Links, LeadToUnsavedText) {
  const std::string base = "file:///game/v2/base.mote";
  Editor editor;
  editor.links = {{"/game/fx/", "/game/v2/"}};
  editor.disk["/game/v2/base.mote"] = "def f() do 1 end";
  editor.type("import \"fx/base\"\nprint(f())").type("def g() do 1 end", base);
  EXPECT_EQ(editor.marked(), Strings{"f"});
  EXPECT_EQ(editor.type("import \"fx/base\"\nprint(^g())").ask("definition")["uri"], base);
}

TEST(Rename, RefusesWhatIsNotTheUsers) {
  expect_refused("import \"std\"\neffect a = ^laser()", "b", "belongs to the library");
  expect_refused("import \"std\"\neffect a = laser(^size: 2.0)", "b", "belongs to the library");
  expect_refused(in_particle("bg = ^fade(tint, 0.5)"), "b", "built in");
  expect_refused(in_particle("^speed = 1.0"), "b", "built in");
  expect_refused("x = ^1", "b", "no name here");
  expect_refused("def ^on_draw() do end", "b", "the host calls");
  expect_refused(in_particle("^vel = vec2(1, 0)\neach do pos += vel end"), "b", "walls mirror it");
  EXPECT_TRUE(
      says(Editor().type("effect ^a do\nend", "mote:/library/beams.mote").ask("prepareRename"), "library"));
  EXPECT_EQ(Editor().type("effect ^a do\nend").ask("prepareRename")["placeholder"], "a");
}

TEST(Rename, RefusesBadNames) {
  for (const char* name : {"", "2x", "a b", "é", "a\nb", "@a", " a", "a#"})
    expect_refused("def ^f() do 1 end", name, "is no name");
  expect_refused("def ^f() do 1 end", "end", "reserved");
}

TEST(Rename, RefusesClashes) {
  expect_refused("def ^f() do 1 end\ndef g() do 2 end", "g", "defined already");
  expect_refused("def ^f() do 1 end", "sin", "built in");
  expect_refused("import \"std\"\neffect ^a do\nend", "laser", "a name of the library");
  expect_refused("def f() do\n  a = 1\n  ^b = 2\n  a + b\nend", "a", "clash with another name on line 3");
  expect_refused(in_particle("^heat = 1.0\nsize = heat"), "speed", "built-in field");
  expect_refused(in_particle("size = ^power"), "speed", "built-in field on line 4");
  expect_refused(in_particle("^heat = 1.0\nsize = heat * power"), "power", "clash");
  expect_refused("def f(^a :: int, b :: int) do 1 end", "b", "`b` would");

  Editor editor;
  editor.disk["/game/extra.mote"] = "def g() do 2 end";
  editor.disk["/game/user.mote"] = "import \"extra\"\nimport \"main\"\nprint(g())";
  EXPECT_TRUE(editor.type("def ^f() do 1 end").ask("rename", {{"newName", "g"}}).is_string());
}

TEST(Rename, WorksBesideAnErrorButLeavesNoUseBehind) {
  EXPECT_EQ(renamed("def ^f() do 1 end\nprint(nope + f())", "g"), "def g() do 1 end\nprint(nope + g())");
  const std::string result = renamed("def ^f() do 1 end\nprint(1 ? ] f())", "g");
  EXPECT_TRUE(says(result, "an error hides") || says(result, "] g()")) << result;
}

TEST(Symbols, NestAsTheBlocksDo) {
  Editor editor;
  editor.type("ticks = 3\nenum Loot { Gold, Potion }\ndef f(n :: int) do n end\n" +
              in_particle("drop = 1\non death do emitter do end end") + "effect open do\n  emitter do");
  EXPECT_EQ(
      outline_in_words(editor.ask("documentSymbol")),
      "ticks, Loot (Gold, Potion), f, fx (tint, power, emitter gun (particle (emitter))), open (emitter)");
  editor.disk["/game/fx/more.mote"] = "effect flame_lick do\nend\neffect other do\nend";
  EXPECT_EQ(outline_in_words(editor.request("workspace/symbol", {{"query", "FLick"}})["result"]),
            "flame_lick");
}

}  // namespace
}  // namespace mote::editing::tests
