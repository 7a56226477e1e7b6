// An editor for tests. It counts positions in its own way, so that it shares no mistake with the server.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "editing/server/server.h"

namespace mote::editing::tests {

using Json = nlohmann::json;
using Strings = std::vector<std::string>;

inline const std::string kMain = "file:///game/main.mote";

inline bool has(const Strings& all, const std::string& one) { return std::ranges::count(all, one) > 0; }
inline bool says(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

// An effect with these lines in its one particle block.
inline std::string in_particle(const std::string& lines) {
  return "effect fx(tint = 0xff8000, power = 1.0) do\n  emitter gun do\n    particle do\n" + lines +
         "\n    end\n  end\nend\n";
}

class Editor {
 public:
  explicit Editor(const std::string& encoding = "utf-16", const Json& more_capabilities = Json::object())
      : encoding_(encoding), server_(host()) {
    Json capabilities = Json::parse(R"({"textDocument": {
      "completion": {"completionItem": {"snippetSupport": true}},
      "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})");
    capabilities["general"]["positionEncodings"].push_back(encoding);
    capabilities.merge_patch(more_capabilities);
    offered = request("initialize", {{"capabilities", capabilities}, {"rootUri", "file:///game"}})
                  .at("result")
                  .at("capabilities");
  }

  std::map<std::string, std::string> disk;   // By path.
  std::map<std::string, std::string> links;  // From the start of a path to what it stands for.
  std::map<std::string, std::string> texts;  // These two are by URI.
  std::map<std::string, Json> diagnostics;
  Json offered;

  std::vector<Json> send(const std::string& bytes) {
    std::vector<Json> messages;
    for (const std::string& text : server_.handle(bytes)) {
      const Json& message = messages.emplace_back(Json::parse(text));
      if (message.value("method", "") == "textDocument/publishDiagnostics")
        diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"];
    }
    return messages;
  }

  std::vector<Json> notify(const std::string& method, const Json& params) {
    return send(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
  }

  // The whole reply.
  Json request(const std::string& method, const Json& params) {
    return send(Json{{"jsonrpc", "2.0"}, {"id", 7}, {"method", method}, {"params", params}}.dump()).at(0);
  }

  // Opens or changes a file, and turns to it. The cursor goes to the `^`, if there is one.
  Editor& type(std::string text, const std::string& uri = kMain) {
    const size_t cursor = std::min(text.find('^'), text.size());
    text.erase(cursor, 1);
    uri_ = uri;
    position_ = position_in(text, cursor);
    if (texts.insert_or_assign(uri, text).second) {
      notify("textDocument/didOpen",
             {{"textDocument", {{"uri", uri}, {"version", ++version_}, {"text", text}}}});
    } else {
      notify("textDocument/didChange", {{"textDocument", {{"uri", uri}, {"version", ++version_}}},
                                        {"contentChanges", Json::array({{{"text", text}}})}});
    }
    return *this;
  }

  void close(const std::string& uri) {
    texts.erase(uri);
    notify("textDocument/didClose", {{"textDocument", {{"uri", uri}}}});
  }

  // About the cursor's place. Gives the result, or the message of the error.
  Json ask(const std::string& method, Json params = Json::object()) {
    params["textDocument"]["uri"] = uri_;
    params["position"] = position_;
    if (method == "codeAction") params["range"] = {{"start", position_}, {"end", position_}};
    const Json reply = request("textDocument/" + method, params);
    return reply.contains("error") ? reply["error"]["message"] : reply.at("result");
  }

  Strings completions(const Json& params = Json::object()) {
    Strings labels;
    const Json list = ask("completion", params);
    for (const Json& item : list.at("items")) labels.push_back(item["label"]);
    return labels;
  }

  std::string hover() {
    const Json found = ask("hover");
    return found.is_null() ? "" : found.at("contents").at("value");
  }

  // What the diagnostics of a file underline.
  Strings marked(const std::string& uri = kMain) {
    Strings words;
    for (const Json& diagnostic : diagnostics.at(uri)) words.push_back(text_at(diagnostic["range"], uri));
    return words;
  }

  std::string text_at(const Json& range, const std::string& uri = kMain) const {
    const std::string text = text_of(uri);
    const size_t begin = offset_in(text, range.at("start"));
    return text.substr(begin, offset_in(text, range.at("end")) - begin);
  }

  std::string with_edits(const Json& edits, const std::string& uri = kMain) const {
    std::string text = text_of(uri);
    std::map<size_t, Json, std::greater<>> last_first;
    for (const Json& edit : edits) last_first[offset_in(text, edit.at("range").at("start"))] = edit;
    for (const auto& [begin, edit] : last_first)
      text.replace(begin, offset_in(text, edit["range"]["end"]) - begin, edit["newText"].get<std::string>());
    return text;
  }

 private:
  Host host() {
    return {.read_file =
                [this](const std::string& path, std::string&) {
                  return disk.contains(real(path)) ? std::optional(disk[real(path)]) : std::nullopt;
                },
            .list_files =
                [this](const std::string& folder) {
                  Strings paths;
                  for (const auto& [path, _] : disk) {
                    if (path.starts_with(folder)) paths.push_back(path);
                  }
                  for (const auto& [link, target] : links) {
                    if (link.starts_with(folder) && disk.contains(target)) paths.push_back(link);
                  }
                  return paths;
                },
            .real_path = [this](const std::string& path) { return real(path); }};
  }

  std::string real(const std::string& path) const {
    for (const auto& [link, target] : links) {
      if (path.starts_with(link)) return target + path.substr(link.size());
    }
    return path;
  }

  std::string text_of(const std::string& uri) const {
    return texts.contains(uri) ? texts.at(uri) : disk.at(real(uri.substr(7)));
  }

  void advance(const std::string& text, size_t at, int& line, int& character) const {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '\n' || (byte == '\r' && text[at + 1] != '\n')) {
      ++line;
      character = 0;
    } else if (encoding_ == "utf-8" || (byte & 0xc0) != 0x80) {
      character += byte >= 0xf0 && encoding_ == "utf-16" ? 2 : 1;
    }
  }

  Json position_in(const std::string& text, size_t offset) const {
    int line = 0;
    int character = 0;
    for (size_t at = 0; at < offset; ++at) advance(text, at, line, character);
    return {{"line", line}, {"character", character}};
  }

  // Throws if no character starts there.
  size_t offset_in(const std::string& text, const Json& position) const {
    const std::pair<int, int> wanted(position.at("line"), position.at("character"));
    std::pair<int, int> place;
    for (size_t at = 0; at <= text.size(); ++at) {
      if (place == wanted && (text[at] & 0xc0) != 0x80) return at;
      if (at < text.size()) advance(text, at, place.first, place.second);
    }
    throw std::out_of_range("the text has no position " + position.dump());
  }

  std::string encoding_;
  Server server_;
  std::string uri_;
  Json position_;
  int version_ = 0;
};

}  // namespace mote::editing::tests
