#include "editing/server/framer.h"
#include "editing/server/uri.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

using namespace lsp;

int error_code(const std::vector<Json>& replies) { return replies.at(0).at("error").at("code"); }

int error_code(Server& server, std::string_view message) {
  return error_code({Json::parse(server.handle(message).at(0))});
}

void expect_alive(Editor& editor) {
  EXPECT_TRUE(says(editor.type(in_particle("spe^ed = 1.0")).hover(), "each tick"));
}

TEST(Protocol, KeepsToItsLifecycle) {
  Server server;
  EXPECT_EQ(error_code(server, R"({"id":1,"method":"shutdown"})"), -32002);
  EXPECT_TRUE(
      server.handle(R"({"method":"textDocument/didOpen","params":{"textDocument":{"uri":"a:b","text":"?"}}})")
          .empty());
  EXPECT_TRUE(
      says(server.handle(R"({"id":2,"method":"initialize"})").at(0), R"("positionEncoding":"utf-16")"));
  EXPECT_EQ(error_code(server, R"({"id":3,"method":"initialize"})"), -32600);
  EXPECT_EQ(server.handle(R"({"id":"x","method":"shutdown"})"),
            Strings{R"({"id":"x","jsonrpc":"2.0","result":null})"});
  EXPECT_EQ(error_code(server, R"({"id":4,"method":"workspace/symbol","params":{"query":""}})"), -32600);
  EXPECT_EQ(server.exit_code(), std::nullopt);
  server.handle(R"({"method":"exit"})");
  EXPECT_EQ(server.exit_code(), 0);

  Server abandoned;
  abandoned.handle(R"({"method":"exit"})");
  EXPECT_EQ(abandoned.exit_code(), 1);
}

TEST(Protocol, RefusesMalformedMessagesAndGoesOn) {
  Editor editor;
  for (const char* text : {"", "{", "nonsense", R"({"id":1,"method":"a)", R"({"id":1e999})"})
    EXPECT_EQ(error_code(editor.send(text)), -32700) << text;
  for (const char* text :
       {"[]", "3", "null", "{}", R"({"id":1,"method":2})", R"({"id":[],"method":"shutdown"})"})
    EXPECT_EQ(error_code(editor.send(text)), -32600) << text;
  EXPECT_EQ(error_code(editor.send(R"({"id":1,"method":"mote/unheardOf"})")), -32601);
  editor.type("x = 1");
  for (const char* params : {"null", "[]", R"({"textDocument":3})",
                             R"({"textDocument":{"uri":"file:///game/main.mote"},"position":{"line":"1"}})"})
    EXPECT_EQ(editor.request("textDocument/hover", Json::parse(params))["error"]["code"], -32602) << params;
  EXPECT_EQ(editor.notify("textDocument/didOpen", 4).at(0)["method"], "window/logMessage");
  EXPECT_TRUE(editor.notify("$/cancelRequest", {{"id", 1}}).empty());
  EXPECT_TRUE(editor.send(R"({"id":"watch","result":null})").empty());
  expect_alive(editor);
}

TEST(Protocol, RefusesDeepAndHugeMessagesToWhoeverAsked) {
  Editor editor;
  const auto nested = [](size_t depth) {
    return R"({"method":"a","params":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') +
           R"(,"id" : 12})";
  };
  EXPECT_EQ(error_code(editor.send(nested(100))), -32601);
  for (const std::string& text :
       {nested(101), nested(200'000), R"({"id":12,"a":[)" + std::string(1'000'000, ',') + "]}",
        R"({"id":12,"a":")" + std::string(kMostMessageBytes, 'a') + "\"}"}) {
    const std::vector<Json> replies = editor.send(text);
    EXPECT_EQ(error_code(replies), -32600);
    EXPECT_EQ(replies[0]["id"], 12);
  }
  expect_alive(editor);
}

TEST(Protocol, TakesTextThatIsNotUnicode) {
  Editor editor;
  editor.send(R"({"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:1","text":")"
              "print(\\\"\\ud83d \\ud83d\\udd25 \xff \\\\\\\\ud83d\\\", nope)\"}}}");
  EXPECT_EQ(editor.diagnostics.at("untitled:1").back()["range"]["start"]["character"], 24);
}

TEST(Protocol, AnswersAboutAnUnknownFileWithNull) {
  Editor editor;
  const Json params{{"textDocument", {{"uri", "file:///none.mote"}}}};
  EXPECT_EQ(editor.request("textDocument/documentSymbol", params).at("result"), nullptr);
  editor.disk["/none.mote"] = "def f() do 1 end";
  EXPECT_EQ(editor.request("textDocument/documentSymbol", params).at("result").at(0)["name"], "f");
}

TEST(Protocol, ReportsOnceForEditsThatComeTogether) {
  Server server;
  Strings messages{R"({"id":0,"method":"initialize"})"};
  for (const std::string version : {"1", "2", "3"}) {
    messages.push_back(
        R"({"method":"textDocument/didChange","params":{"contentChanges":[{"text":""}],"textDocument":{"uri":"a:b","version":)" +
        version + "}}}");
  }
  messages.emplace_back(R"({"id":1,"method":"shutdown"})");
  const Strings replies = server.handle_all(messages);
  ASSERT_EQ(replies.size(), 3U);
  EXPECT_EQ(Json::parse(replies[1])["params"]["version"], 3);
}

TEST(Protocol, WatchesFilesIfTheEditorCan) {
  EXPECT_TRUE(Editor().notify("initialized", {}).empty());
  Editor editor("utf-16",
                Json::parse(R"({"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}})"));
  EXPECT_EQ(editor.notify("initialized", {}).at(0)["method"], "client/registerCapability");
}

TEST(Framing, JoinsPiecesOfAnySize) {
  const std::string stream = framed("{\"a\":\"é\"}") +
                             "content-type: x\r\ncontent-length:4\r\nOther: 1\r\n\r\n[\n1]" +
                             "Content-Length: 0\n\n" + framed("{}");
  for (size_t size = 1; size <= stream.size(); ++size) {
    Framer framer;
    Strings messages;
    for (size_t at = 0; at < stream.size(); at += size) {
      for (const std::string& message : framer.take(stream.substr(at, size))) messages.push_back(message);
    }
    EXPECT_EQ(messages, (Strings{"{\"a\":\"é\"}", "[\n1]", "", "{}"})) << size;
  }
}

TEST(Framing, FindsTheNextMessageAfterAFault) {
  const std::map<std::string, Strings> faults{
      {"Content-Length: 2\r\n\r\n[1,2]", {"[1", "{}"}},
      {"Content-Length: 5000\r\n\r\n[1,2]", {"[1,2]", "{}"}},
      {"Content-Length: 99999999999999999999999\r\n\r\n[1]", {"", "{}"}},
      {"Content-Length: -3\r\n\r\n[1]", {"{}"}},
      {"Content-Length: many\r\n\r\n[1]", {"{}"}},
      {"\r\n\r\n" + std::string(100'000, 'x'), {"{}"}},
  };
  for (const auto& [fault, expected] : faults)
    EXPECT_EQ(Framer().take(fault + framed("{}")), expected) << fault.substr(0, 50);
}

TEST(Framing, TakesAMessageAtTheLimitAndNoMore) {
  EXPECT_EQ(Framer().take(framed(std::string(kMostMessageBytes, ' '))).at(0).size(), kMostMessageBytes);
  EXPECT_EQ(Framer().take(framed(std::string(kMostMessageBytes + 1, ' ')) + framed("{}")),
            (Strings{"", "{}"}));
}

TEST(Uris, HaveOnePathHoweverTheyAreSpelled) {
  for (const char* uri : {"file:///a%20b/%C3%A9%23.mote", "file:/a b/é%23.mote",
                          "FILE://localhost/a%20b/./x/../%c3%a9%23.mote"})
    EXPECT_EQ(path_of_uri(uri), "/a b/é#.mote") << uri;
  EXPECT_EQ(uri_of_path("/a b/é#%.mote"), "file:///a%20b/%C3%A9%23%25.mote");
  EXPECT_EQ(path_of_uri("file:///100%/%2"), "/100%/%2");
  EXPECT_EQ(path_of_uri("file:///C%3A/My%20Game/a.mote"), "c:/My Game/a.mote");
  EXPECT_EQ(uri_of_path("c:/My Game/a.mote"), "file:///c:/My%20Game/a.mote");
  EXPECT_EQ(uri_of_path(path_of_uri("file://nas/share/a.mote")), "file://nas/share/a.mote");
  EXPECT_FALSE(is_on_disk(path_of_uri("untitled:Untitled-1")));
}

}  // namespace
}  // namespace mote::editing::tests
