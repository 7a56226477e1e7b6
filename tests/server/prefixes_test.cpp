// Typing a library file out must never trouble the server. MOTE_EVERY_PREFIX=1 tries all of the prefixes.
#include <cstdio>
#include <cstdlib>
#include <random>

#include "lang/embedded.h"
#include "server/editor.h"

namespace mote::editing::tests {
namespace {

class PrefixTypist {
 public:
  PrefixTypist() {
    server_.handle(
        R"({"id":0,"method":"initialize","params":{"capabilities":{"general":{"positionEncodings":["utf-8"]}}}})");
  }

  // The three that follow each keystroke are always asked, and the rest in turn.
  void type(std::string_view text, bool asks_all) {
    const Json change{{"textDocument", {{"uri", kMain}}},
                      {"contentChanges", Json::array({{{"text", text}}})}};
    const Strings reports =
        server_.handle(Json{{"method", "textDocument/didChange"}, {"params", change}}.dump());
    ASSERT_EQ(reports.size(), 1U);
    ASSERT_TRUE(says(reports[0], "publishDiagnostics")) << reports[0];
    const Json end{{"line", std::ranges::count(text, '\n')},
                   {"character", text.size() - text.rfind('\n') - 1}};
    const std::string params = Json{{"textDocument", {{"uri", kMain}}},
                                    {"position", end},
                                    {"range", {{"start", end}, {"end", end}}},
                                    {"newName", "renamed"}}
                                   .dump();
    const Strings others{"codeAction", "definition", "documentColor", "documentSymbol",
                         "formatting", "references", "rename",        "semanticTokens/full"};
    Strings methods = asks_all ? others : Strings{others[text.size() % others.size()]};
    methods.insert(methods.end(), {"completion", "hover", "signatureHelp"});
    for (const std::string& method : methods) {
      const Strings replies =
          server_.handle(R"({"id":1,"method":"textDocument/)" + method + R"(","params":)" + params + "}");
      ASSERT_EQ(replies.size(), 1U);
      ASSERT_TRUE(replies[0].starts_with(R"({"id":1,"jsonrpc":"2.0","result":)") ||
                  says(replies[0], R"("code":-32803)"))
          << replies[0];
    }
  }

 private:
  Server server_;
};

TEST(Prefixes, OfTheLibraryAreAllAnswered) {
  const bool tries_all = std::getenv("MOTE_EVERY_PREFIX") != nullptr;
  constexpr size_t kUsualStride = 8000;
  std::mt19937 dice(14);
  const auto stride = [&] { return tries_all ? 1 : 1 + dice() % kUsualStride; };
  PrefixTypist typist;
  size_t tried = 0;
  for (const lang::EmbeddedFile& file : lang::library_files()) {
    for (size_t size = stride() % file.text.size() - (tries_all ? 1 : 0); size <= file.text.size();
         size += stride()) {
      if (size < file.text.size() && (file.text[size] & 0xc0) == 0x80) continue;
      ASSERT_NO_FATAL_FAILURE(typist.type(file.text.substr(0, size), !tries_all))
          << file.name << ", " << size << " bytes";
      ++tried;
    }
    if (tries_all) std::fprintf(stderr, "%s: %zu prefixes so far\n", std::string(file.name).c_str(), tried);
  }
  EXPECT_GE(tried, lang::library_files().size());
}

}  // namespace
}  // namespace mote::editing::tests
