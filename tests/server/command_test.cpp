// `mote lsp` itself, with real files.
#ifdef MOTE_TOOL

#include <filesystem>

#include "editing/server/framer.h"
#include "editing/server/uri.h"
#include "server/editor.h"
#include "support/tool.h"

namespace mote::editing::tests {
namespace {

using namespace lsp;

class LspCommand : public testing::Test {
 protected:
  LspCommand() { say({{"id", 0}, {"method", "initialize"}}); }

  void say(const Json& message) { input += framed(message.dump()); }

  void open(const std::string& name, const std::string& text) {
    uri = uri_of_path(folder.path(name));
    say({{"method", "textDocument/didOpen"}, {"params", {{"textDocument", {{"uri", uri}, {"text", text}}}}}});
  }

  void ask(int id, const std::string& method, int line, int character) {
    const Json params{{"textDocument", {{"uri", uri}}},
                      {"position", {{"line", line}, {"character", character}}},
                      {"newName", "renamed"}};
    say({{"id", id}, {"method", "textDocument/" + method}, {"params", params}});
  }

  // Gives the replies by their id.
  std::map<int, Json> run(int status) {
    folder.write("input", input);
    const testing_support::Outcome outcome =
        testing_support::run_process({{"sh", "-c", R"(exec "$0" lsp --stdio <input)", MOTE_TOOL},
                                      folder.path(),
                                      {"XDG_CACHE_HOME=" + folder.path("a cache")}});
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.err, "");
    std::map<int, Json> replies;
    output.clear();
    for (const std::string& text : Framer().take(outcome.out)) {
      output += framed(text);
      Json message = Json::parse(text);
      if (message["id"].is_number())
        replies[message["id"]] = message.contains("error") ? message["error"] : message["result"];
    }
    EXPECT_EQ(output, outcome.out);
    return replies;
  }

  testing_support::TempFolder folder;
  std::string input;
  std::string output;
  std::string uri;
};

TEST_F(LspCommand, OutlivesBadInputAndEndsWhenTold) {
  input += "rubbish\r\n\r\n" + framed("{") + "Content-Length: 900000000000\r\n\r\n{}";
  say({{"id", 1}, {"method", "shutdown"}});
  say({{"method", "exit"}});
  EXPECT_EQ(run(0).at(1), nullptr);
}

TEST_F(LspCommand, RenamesInFilesOnDisk) {
  folder.write("my game/the parts/one.mote", "def one() do 1 end");
  folder.write("my game/user.mote", "import \"the parts/one\"\nprint(one())");
  folder.write("my game/.hidden.mote", "import \"the parts/one\"\nprint(one())");
  open("my game/main.mote", "import \"the parts/one\"\nprint(one())");
  ask(1, "rename", 1, 7);
  const Json changes = run(1).at(1).at("changes");
  EXPECT_EQ(changes.size(), 3U);
  EXPECT_TRUE(changes.contains(uri_of_path(folder.path("my game/user.mote"))));
}

TEST_F(LspCommand, RenamesInTheFoldersAboveAndThroughLinks) {
  folder.write("game/fx/v2/one.mote", "def one() do 1 end");
  folder.write("game/main.mote", "import \"now/one\"\nprint(one())");
  std::filesystem::create_directory_symlink("fx/v2", folder.path("game/now"));
  std::filesystem::create_symlink("one.mote", folder.path("game/fx/v2/same.mote"));
  std::filesystem::create_symlink("circle.mote", folder.path("game/circle.mote"));
  open("game/fx/v2/one.mote", "def one() do 1 end");
  ask(1, "rename", 0, 5);
  const Json changes = run(1).at(1).at("changes");
  EXPECT_EQ(changes.size(), 2U);
  EXPECT_TRUE(changes.contains(uri) && changes.contains(uri_of_path(folder.path("game/main.mote"))));
}

TEST_F(LspCommand, RenamesAboveTheRealPlaceOfAFileOpenedByALink) {
  folder.write("game/parts/one.mote", "def one() do 1 end");
  folder.write("game/main.mote", "import \"parts/one\"\nprint(one())");
  std::filesystem::create_directory_symlink("game/parts", folder.path("shortcut"));
  open("shortcut/one.mote", "def one() do 1 end");
  ask(1, "rename", 0, 5);
  const Json changes = run(1).at(1).at("changes");
  EXPECT_EQ(changes.size(), 2U);
  EXPECT_TRUE(changes.contains(uri) && changes.contains(uri_of_path(folder.path("game/main.mote"))));
}

TEST_F(LspCommand, RefusesALinkOutOfTheFolderAsCheckDoes) {
  const std::string text = "import \"one\"\nprint(one())";
  folder.write("elsewhere/one.mote", "def one() do 1 end");
  folder.write("game/main.mote", text);
  std::filesystem::create_symlink("../elsewhere/one.mote", folder.path("game/one.mote"));
  EXPECT_TRUE(says(testing_support::run_tool(folder, "check game/main.mote").err, "outside the folders"));
  open("game/main.mote", text);
  run(1);
  EXPECT_TRUE(says(output, "outside the folders")) << output;
}

TEST_F(LspCommand, ShowsTheLibraryInReadOnlyCopies) {
  open("a.mote", "import \"std\"\neffect a = laser()");
  ask(1, "definition", 1, 12);
  const Json place = run(1).at(1);
  const std::string copy = path_of_uri(place.at("uri").get<std::string>());
  const std::string text = testing_support::read_text(MOTE_SOURCE_DIR "/effects/beams.mote");
  ASSERT_TRUE(copy.starts_with(folder.path("a cache/mote/")));
  EXPECT_EQ(testing_support::read_text(copy), text);
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(copy).permissions() & perms::owner_write, perms::none);

  std::filesystem::permissions(copy, perms::owner_all);
  folder.write(copy.substr(folder.path().size() + 1), "stale");
  open(copy.substr(folder.path().size() + 1), text);
  ask(2, "rename", place["range"]["start"]["line"], place["range"]["start"]["character"]);
  EXPECT_EQ(run(1).at(2)["message"], "`laser` belongs to the library");
  EXPECT_EQ(testing_support::read_text(copy), text);
}

TEST_F(LspCommand, GivesTheCostThatTheProfileDoes) {
  const std::string text =
      in_particle("glyph = \"*\"\nlifetime = 9\nspin = rand()\neach do pos += polar(power, spin * age) end");
  folder.write("fx.mote", text);
  const Json profile =
      Json::parse(testing_support::run_tool(folder, "bench fx.mote --profile").out).at("profile").at(0);
  open("fx.mote", text);
  ask(1, "hover", 2, 6);
  const std::string shown = run(1).at(1)["contents"]["value"];
  EXPECT_TRUE(says(
      shown, profile["operations"].dump() + " operations a tick and " + profile["bytes"].dump() + " bytes"))
      << shown << profile;
}

}  // namespace
}  // namespace mote::editing::tests

#endif
