#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "editing/server/server.h"
#include "lang/embedded.h"
#include "mote_side.h"
#include "workloads.h"

namespace mote::bench {
namespace {

constexpr double kMostMillisecondsToAnswer = 20;

std::string as_json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') json += '\\';
    json += c == '\n' ? 'n' : c;
  }
  return json + '"';
}

// An editor with one file open, beside copies of the library's others.
class Typist {
 public:
  explicit Typist(std::string text) : text_(std::move(text)), server_({.read_file = read_library_copy}) {
    server_.handle(R"({"id":0,"method":"initialize","params":{"capabilities":{"textDocument":{)"
                   R"("completion":{"completionItem":{"snippetSupport":true}},)"
                   R"("documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}}}})");
  }

  // After the last such words, on a line of ASCII.
  std::string position_after(std::string_view words) const {
    const size_t found = text_.rfind(words);
    if (found == std::string::npos) throw std::runtime_error(fmt::format("the file has no `{}`", words));
    const std::string_view before = std::string_view(text_).substr(0, found + words.size());
    return fmt::format(R"("position":{{"line":{},"character":{}}})", std::ranges::count(before, '\n'),
                       before.size() - before.rfind('\n') - 1);
  }

  // A keystroke, its diagnostics, and then the request, whose answer must hold `proof`.
  void edit_and_ask(std::string_view method, std::string_view params, std::string_view proof) {
    ++version_;
    const std::string text = as_json_string(fmt::format("{}# {}\n", text_, version_));
    std::vector<std::string> replies = server_.handle(fmt::format(
        R"({{"method":"textDocument/didChange","params":{{"textDocument":{{{},"version":{}}},"contentChanges":[{{"text":{}}}]}}}})",
        kUri, version_, text));
    if (!method.empty()) {
      replies = server_.handle(
          fmt::format(R"({{"id":1,"method":"textDocument/{}","params":{{"textDocument":{{{}}}{}{}}}}})",
                      method, kUri, params.empty() ? "" : ",", params));
    }
    if (replies.size() != 1 || replies[0].find(proof) == std::string::npos)
      throw std::runtime_error(fmt::format("the server's answer to `{}` lacks {}", method, proof));
  }

 private:
  static constexpr std::string_view kUri = R"("uri":"file:///effects/edited.mote")";

  static std::optional<std::string> read_library_copy(const std::string& path, std::string& /*why_not*/) {
    for (const lang::EmbeddedFile& file : lang::library_files()) {
      if (path == "/effects/" + std::string(file.name)) return std::string(file.text);
    }
    return std::nullopt;
  }

  std::string text_;
  editing::Server server_;
  int version_ = 0;
};

struct Question {
  std::string_view method;
  std::string params;
  std::string_view proof;
};

void time_question(Bench& bench, const std::string& title, Typist& typist, const Question& question) {
  const auto ask = [&] { typist.edit_and_ask(question.method, question.params, question.proof); };
  const std::string name = fmt::format("{}: an edit's diagnostics{}{}", title,
                                       question.method.empty() ? "" : " and ", question.method);
  const Race done = bench.measure(name, "an edit", {.warm_up_ticks = 1}, Lane{name, repeating(ask)});
  bench.claim_milliseconds(done.timings[0], kMostMillisecondsToAnswer);
}

void time_questions(Bench& bench, const std::string& title, const std::string& text) {
  Typist typist(text);
  const std::string in_name = typist.position_after("\neffect ");
  const std::string in_value = typist.position_after(" lifetime = ");
  const Question questions[] = {
      {"", "", R"("diagnostics":[])"},
      {"completion", in_value, R"("label":"rand_int")"},
      {"hover", typist.position_after(" particle"), "operation"},
      {"signatureHelp", typist.position_after(" polar("), "activeParameter"},
      {"definition", in_name, "range"},
      {"references", in_name, "range"},
      {"rename", in_name + R"(,"newName":"renamed")", "newText"},
      {"documentSymbol", "", "children"},
      {"documentColor", "", "alpha"},
      {"semanticTokens/full", "", "data"},
      {"formatting", "", R"("result":[)"},
  };
  for (const Question& question : questions) time_question(bench, title, typist, question);
}

}  // namespace

void time_server(Bench& bench) {
  const lang::EmbeddedFile largest = std::ranges::max(
      lang::library_files(), {}, [](const lang::EmbeddedFile& file) { return file.text.size(); });
  time_questions(bench, fmt::format("Server, {}", largest.name), std::string(largest.text));
  Typist typist("import \"std\"\neffect mine do\n  start explosion()\nend\n");
  time_question(bench, "Server, a file that imports the library", typist,
                {"completion", typist.position_after("start "), R"("label":"laser")"});
}

}  // namespace mote::bench
