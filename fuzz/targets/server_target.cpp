#include <algorithm>
#include <nlohmann/json.hpp>

#include "editing/server/framer.h"
#include "editing/server/server.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

using Json = nlohmann::json;

constexpr const char* kEditedUri = "file:///fuzz/a%20b.mote";
constexpr int kInternalError = -32603;

std::optional<std::string> read_neighbour(const std::string& path, std::string& /*why_not*/) {
  if (path != "/fuzz/other.mote") return std::nullopt;
  return "def twice(x :: float) do 2.0 * x end\neffect dot(tint = 0xff0000) do\nend\n";
}

void require_ordered_ranges(const Json& value) {
  if (value.contains("start") && value.contains("end")) {
    const auto place = [&](const char* key) {
      return std::pair<uint32_t, uint32_t>(value[key].at("line"), value[key].at("character"));
    };
    require(place("start") <= place("end"), "a range does not end before it starts");
  }
  if (!value.is_structured()) return;
  for (const Json& part : value) require_ordered_ranges(part);
}

std::vector<Json> sound_messages(const std::vector<std::string>& texts) {
  std::vector<Json> messages;
  for (const std::string& text : texts) {
    const Json& message = messages.emplace_back(Json::parse(text, nullptr, false));
    require(message.is_object() && message.value("jsonrpc", "") == "2.0", "the server writes JSON-RPC", text);
    const bool has_failed =
        message.value("/error/code"_json_pointer, 0) == kInternalError ||
        (message.value("method", "") == "window/logMessage" && message["params"]["type"] == 1);
    require(!has_failed, "the server has no fault of its own", text);
    require_ordered_ranges(message);
  }
  return messages;
}

std::vector<Json> send_to(editing::Server& server, const Json& message) {
  return sound_messages(server.handle(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

void start_server(editing::Server& server, size_t choice) {
  Json capabilities;
  capabilities["general"]["positionEncodings"].push_back(choice % 2 == 0 ? "utf-16" : "utf-8");
  capabilities["textDocument"]["documentSymbol"]["hierarchicalDocumentSymbolSupport"] = true;
  send_to(server, {{"id", 0}, {"method", "initialize"}, {"params", {{"capabilities", capabilities}}}});
}

// In pieces, as a pipe gives them.
bool try_stream(editing::Server& server, std::string_view bytes) {
  editing::Framer framer;
  const size_t piece = 1 + bytes.size() % 97;
  bool is_answered = false;
  for (size_t at = 0; at < bytes.size(); at += piece) {
    for (const Json& reply : sound_messages(server.handle_all(framer.take(bytes.substr(at, piece)))))
      is_answered |= reply.contains("result");
  }
  return is_answered;
}

// A message to a line, so that a change of length does not spoil those after it.
bool try_messages(editing::Server& server, std::string_view lines) {
  std::string stream;
  for (size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
    end = std::min(lines.find('\n', begin), lines.size());
    stream += editing::framed(lines.substr(begin, end - begin));
  }
  return try_stream(server, stream);
}

// The cursor is at the first `^`, which is taken out, or else at the end.
bool try_document(editing::Server& server, std::string text) {
  const size_t cursor = std::min(text.find('^'), text.size());
  text.erase(cursor, 1);
  const std::string_view before = std::string_view(text).substr(0, cursor);
  const Json position{{"line", std::ranges::count(before, '\n')},
                      {"character", before.size() - before.rfind('\n') - 1}};
  const Json params{{"textDocument", {{"uri", kEditedUri}, {"version", 1}, {"text", text}}},
                    {"position", position},
                    {"range", {{"start", {{"line", 0}, {"character", 0}}}, {"end", position}}},
                    {"color", {{"red", 1}, {"green", 0.5}, {"blue", 0}, {"alpha", 1}}},
                    {"newName", "renamed"}};
  const std::vector<Json> reports = send_to(server, {{"method", "textDocument/didOpen"}, {"params", params}});
  require(reports.size() == 1, "opening a file reports its diagnostics");
  for (const std::string method : {"codeAction", "colorPresentation", "completion", "definition",
                                   "documentColor", "documentHighlight", "documentSymbol", "formatting",
                                   "hover", "references", "rename", "semanticTokens/full", "signatureHelp"}) {
    const std::vector<Json> replies =
        send_to(server, {{"id", 1}, {"method", "textDocument/" + method}, {"params", params}});
    require(replies.size() == 1 && (replies[0].contains("result") || method == "rename"),
            "a request is answered", method);
  }
  return reports[0]["params"]["diagnostics"].empty();
}

}  // namespace

bool try_server(std::string_view bytes) {
  editing::Server server({.read_file = read_neighbour});
  start_server(server, bytes.size());
  if (bytes.starts_with("Content")) return try_stream(server, bytes);
  return bytes.starts_with('{') ? try_messages(server, bytes) : try_document(server, std::string(bytes));
}

}  // namespace mote::fuzz
