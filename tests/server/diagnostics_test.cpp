#include "lang/embedded.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

const std::string kParts = "file:///game/my_parts.mote";

TEST(Problems, ASyntaxErrorAndTwoTypeErrorsAreAllReported) {
  Editor editor;
  editor.type(in_particle("speed = true\nglyph = * 2\nlifetime = \"long\""));
  EXPECT_EQ(editor.marked(), (Strings{"true", "*", "\"long\""}));
  for (const Json& diagnostic : editor.diagnostics[kMain]) {
    EXPECT_EQ(diagnostic["severity"], 1);
    EXPECT_NE(diagnostic["code"], "");
  }
  editor.type(in_particle("speed = 1.0"));
  EXPECT_EQ(editor.marked(), Strings{});
}

TEST(Problems, IncludeWarningsAndWhatOnlyTheCompilerFinds) {
  Editor editor;
  editor.type(in_particle("fg = tint"));
  EXPECT_EQ(editor.diagnostics[kMain].at(0)["severity"], 2);
  editor.type(in_particle("for i in 0..index do pos.x += 1.0 end"));
  EXPECT_TRUE(says(editor.diagnostics[kMain].at(0)["message"], "constant"));
}

TEST(Problems, HaveTheirHintsAsFixes) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"^sped = 1.5", "speed = 1.5"},
      {"bg = ^:ornage", "bg = :orange"},
      {"speed = powr^", "speed = power"},
      {"^blend = :ad", "blend = :add"},
      {"^bg = fdae(tint, 0.5)", "bg = fade(tint, 0.5)"},
  };
  for (const auto& [wrong, right] : mistakes) {
    Editor editor;
    const Json actions = editor.type(in_particle(wrong)).ask("codeAction");
    ASSERT_FALSE(actions.empty()) << wrong;
    EXPECT_EQ(actions[0]["kind"], "quickfix");
    EXPECT_EQ(editor.with_edits(actions[0]["edit"]["changes"][kMain]), in_particle(right));
    EXPECT_EQ(editor.ask("codeAction", Json::parse(R"({"context":{"only":["refactor"]}})")), Json::array());
    EXPECT_EQ(editor.type("^" + editor.texts[kMain]).ask("codeAction"), Json::array());
  }
}

TEST(Problems, SayThatAFileIsTooLarge) {
  Editor editor;
  editor.disk["/game/big.mote"] = std::string((4 << 20) + 1, '#');
  editor.type("import \"big\"");
  EXPECT_TRUE(
      says(editor.diagnostics[kMain].at(0)["message"], "big.mote: this file is larger than the limit"));
}

TEST(Problems, NoneInMotesOwnFiles) {
  Editor editor;
  for (const auto& [folder, files] :
       {std::pair{"library/", lang::library_files()}, {"prelude/", lang::prelude_files()}}) {
    for (const lang::EmbeddedFile& file : files) {
      const std::string uri = "mote:/" + (folder + std::string(file.name));
      editor.notify("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"text", file.text}}}});
      EXPECT_EQ(editor.diagnostics.at(uri), Json::array()) << uri;
    }
  }
}

TEST(Imports, UnsavedOnesCountAndTheirImportersAreCheckedAgain) {
  Editor editor;
  editor.disk["/game/my_parts.mote"] = "def saved() do 1 end";
  editor.disk["/game/middle.mote"] = "import \"my_parts\"";
  editor.type("import \"middle\"\nprint(saved() + unsaved())");
  EXPECT_EQ(editor.marked(), Strings{"unsaved"});
  editor.type("def unsaved() do 1 end", kParts);
  EXPECT_EQ(editor.marked(), Strings{"saved"});
  editor.type("def unsaved() do 1 end\ndef saved() do 2 end", kParts);
  EXPECT_EQ(editor.marked(), Strings{});
  editor.close(kParts);
  EXPECT_EQ(editor.marked(), Strings{"unsaved"});
}

TEST(Imports, AreLookedForAgainWhenAFileAppears) {
  Editor editor;
  editor.type("import \"my_parts\"");
  EXPECT_EQ(editor.marked().size(), 1U);
  editor.disk["/game/my_parts.mote"] = "";
  editor.notify("workspace/didChangeWatchedFiles",
                {{"changes", Json::array({{{"uri", kParts}, {"type", 1}}})}});
  EXPECT_EQ(editor.marked(), Strings{});
  editor.disk.clear();
  editor.notify("textDocument/didSave", {{"textDocument", {{"uri", kMain}}}});
  EXPECT_EQ(editor.marked().size(), 1U);
}

TEST(Imports, LeaveOtherFilesAlone) {
  Editor editor;
  editor.type("x = 1");
  editor.diagnostics.clear();
  editor.type("y = 1", kParts);
  EXPECT_FALSE(editor.diagnostics.contains(kMain));
}

TEST(Imports, AnErrorInOneStandsAtTheImport) {
  Editor editor;
  editor.disk["/game/good.mote"] = "";
  editor.disk["/game/middle.mote"] = "import \"my_parts\"";
  editor.disk["/game/my_parts.mote"] = "\r\ndef f() do nope end";
  editor.type("import \"good\"\nimport \"middle\"\nimport \"paths\"\nprint(f())");
  EXPECT_EQ(editor.marked(), Strings{"\"middle\""});
  const Json& diagnostic = editor.diagnostics[kMain].at(0);
  EXPECT_TRUE(diagnostic["message"].get<std::string>().starts_with("my_parts.mote:2: "));
  EXPECT_EQ(editor.text_at(diagnostic["relatedInformation"][0]["location"]["range"], kParts), "nope");
}

TEST(Imports, WorkInFoldersWithSpaces) {
  Editor editor;
  editor.disk["/my game/the parts/é.mote"] = "def one() do 1 end";
  const std::string main = "file:///my%20game/a%20b.mote";
  editor.type("import \"the parts/é\"\nprint(^one())", main);
  EXPECT_EQ(editor.marked(main), Strings{});
  EXPECT_EQ(editor.ask("definition")["uri"], "file:///my%20game/the%20parts/%C3%A9.mote");
  editor.type("", "file:///my game/the%20parts/%c3%a9.mote");
  EXPECT_EQ(editor.marked(main), Strings{"one"});
}

TEST(Imports, StayInsideTheFilesFolder) {
  Editor editor;
  editor.disk["/secret.mote"] = "";
  editor.type("import \"../secret\"");
  EXPECT_TRUE(says(editor.diagnostics[kMain].at(0)["message"], "outside the folders"));
}

}  // namespace
}  // namespace mote::editing::tests
