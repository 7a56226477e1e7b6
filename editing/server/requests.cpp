#include "editing/server/requests.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/ascii.h"
#include "editing/server/colors.h"
#include "editing/server/completion.h"
#include "editing/server/formatting.h"
#include "editing/server/help.h"
#include "editing/server/highlighting.h"
#include "editing/server/navigation.h"
#include "editing/server/outline.h"
#include "editing/server/problems.h"
#include "editing/server/rename.h"
#include "editing/server/uri.h"

namespace mote::editing::lsp {
namespace {

uint32_t read_count(const Json& number) {
  return static_cast<uint32_t>(std::clamp(number.get<double>(), 0.0, double{INT32_MAX}));
}

Position read_position(const Json& position) {
  return {read_count(position.at("line")), read_count(position.at("character"))};
}

Json json_of(Position position) { return {{"line", position.line}, {"character", position.character}}; }
Json json_of(Span span) { return {{"start", json_of(span.start)}, {"end", json_of(span.end)}}; }
Json json_of(const Edit& edit) { return {{"range", json_of(edit.span)}, {"newText", edit.text}}; }

Json json_of(const std::vector<Edit>& edits) {
  Json list = Json::array();
  for (const Edit& edit : edits) list.push_back(json_of(edit));
  return list;
}

Json json_of(const Session& session, const Location& location) {
  return {{"uri", session.workspace.uri_of(location.path)}, {"range", json_of(location.span)}};
}

Json json_of(const Help& help, bool in_markdown) {
  return {{"kind", in_markdown ? "markdown" : "plaintext"},
          {"value", in_markdown ? help.as_markdown() : help.as_plain_text()}};
}

Json json_of(const Session& session, const Problem& problem) {
  Json diagnostic{{"range", json_of(problem.span)},
                  {"severity", problem.is_error ? 1 : 2},
                  {"code", problem.code},
                  {"source", "mote"},
                  {"message", problem.message}};
  for (const Problem::Note& note : problem.notes)
    diagnostic["relatedInformation"].push_back(
        {{"location", json_of(session, note.location)}, {"message", note.message}});
  return diagnostic;
}

// With versions, an editor refuses edits to a text that has changed since.
Json workspace_edit(Session& session, const std::map<std::string, std::vector<Edit>>& edits) {
  const bool versioned = session.client.takes_versioned_edits;
  Json changes = versioned ? Json::array() : Json::object();
  for (const auto& [path, list] : edits) {
    const std::string uri = session.workspace.uri_of(path);
    const Document* open = session.workspace.document_for(path);
    const Json version = open != nullptr ? Json(open->version) : Json();
    if (versioned) {
      changes.push_back({{"textDocument", {{"uri", uri}, {"version", version}}}, {"edits", json_of(list)}});
    } else {
      changes[uri] = json_of(list);
    }
  }
  return {{versioned ? "documentChanges" : "changes", std::move(changes)}};
}

// A request about one file.
struct Request {
  Session& session;
  const Json& params;
  std::shared_ptr<Program> program;

  uint32_t offset() const { return program->offset_of(read_position(params.at("position"))); }
  Range range() const {
    const Span span = read_span(params.at("range"));
    return {0, program->offset_of(std::min(span.start, span.end)),
            program->offset_of(std::max(span.start, span.end))};
  }
};

Json completion_item(const Completion& item, size_t rank, const Json& ranges, const Client& client) {
  const bool as_snippet = client.has_snippets && !item.snippet.empty();
  Json json = Json::object();
  json["label"] = item.label;
  json["kind"] = item.kind;
  json["sortText"] = std::to_string(1'000'000 + rank);
  Json& edit = json["textEdit"] = ranges;
  edit["newText"] = as_snippet ? item.snippet : item.text.empty() ? item.label : item.text;
  if (as_snippet) json["insertTextFormat"] = 2;
  if (!item.filter.empty()) json["filterText"] = item.filter;
  if (!item.help.code.empty()) json["detail"] = item.help.code;
  if (!item.help.prose.empty())
    json["documentation"] = json_of(Help{"", item.help.prose}, client.completes_in_markdown);
  if (item.import) json["additionalTextEdits"].push_back(json_of(*item.import));
  return json;
}

Json on_completion(const Request& request) {
  const bool by_sign = member(request.params, {"context", "triggerKind"}) == 2;
  const Completions found =
      completions_at(request.session.workspace, *request.program, request.offset(), by_sign);
  const Json ranges = request.session.client.replaces_words && found.whole_word != found.typed
                          ? Json{{"insert", json_of(found.typed)}, {"replace", json_of(found.whole_word)}}
                          : Json{{"range", json_of(found.typed)}};
  Json list{{"isIncomplete", false}, {"items", Json::array()}};
  Json& items = list["items"];
  for (const Completion& item : found.items)
    items.push_back(completion_item(item, items.size(), ranges, request.session.client));
  return list;
}

Json on_hover(const Request& request) {
  const std::optional<Hover> hover = hover_at(*request.program, request.offset());
  if (!hover) return nullptr;
  return {{"contents", json_of(hover->help, request.session.client.hovers_in_markdown)},
          {"range", json_of(hover->span)}};
}

Json on_signature_help(const Request& request) {
  const std::optional<Signatures> found = signatures_at(*request.program, request.offset());
  if (!found) return nullptr;
  const Client& client = request.session.client;
  Json signatures = Json::array();
  for (const Signature& signature : found->overloads) {
    const Text label(signature.help.code, request.session.workspace.encoding);
    Json parameters = Json::array();
    for (const auto [begin, end] : signature.parameters) {
      const Span span = label.span_of(begin, end);
      parameters.push_back(
          {{"label", client.has_label_offsets ? Json::array({span.start.character, span.end.character})
                                              : Json(label.plain().substr(begin, end - begin))}});
    }
    signatures.push_back(
        {{"label", label.plain()},
         {"documentation", json_of(Help{"", signature.help.prose}, client.signs_in_markdown)},
         {"parameters", std::move(parameters)},
         {"activeParameter", signature.active}});
  }
  return {{"signatures", std::move(signatures)},
          {"activeSignature", found->active},
          {"activeParameter", found->overloads.at(found->active).active}};
}

Json on_definition(const Request& request) {
  const std::optional<Location> found = definition_at(*request.program, request.offset());
  return found ? json_of(request.session, *found) : Json();
}

Json on_references(const Request& request) {
  const bool with_definition = member(request.params, {"context", "includeDeclaration"}) != false;
  Json locations = Json::array();
  for (const Location& location :
       references_at(request.session.workspace, request.program, request.offset(), with_definition))
    locations.push_back(json_of(request.session, location));
  return locations;
}

Json on_highlight(const Request& request) {
  Program& program = *request.program;
  const lang::Occurrence* asked = program.analysis().occurrence_at(request.offset());
  Json highlights = Json::array();
  if (asked == nullptr) return highlights;
  for (const lang::Occurrence* found : occurrences_in(program, program, asked->symbol)) {
    if (program.in_root(found->range))
      highlights.push_back({{"range", json_of(program.span_of(found->range))},
                            {"kind", found->role == lang::Role::Read ? 2 : 3}});
  }
  return highlights;
}

Json on_prepare_rename(const Request& request) {
  const lang::Occurrence& found = renameable_at(*request.program, request.offset());
  return {{"range", json_of(request.program->span_of(found.range))},
          {"placeholder", request.program->symbol(found.symbol).name}};
}

Json on_rename(const Request& request) {
  return workspace_edit(request.session,
                        rename_at(request.session.workspace, request.program, request.offset(),
                                  request.params.at("newName").get<std::string>()));
}

Json nested_symbols(const std::vector<OutlineEntry>& entries) {
  Json symbols = Json::array();
  for (const OutlineEntry& entry : entries) {
    symbols.push_back({{"name", entry.name},
                       {"detail", entry.detail},
                       {"kind", entry.kind},
                       {"range", json_of(entry.whole)},
                       {"selectionRange", json_of(entry.head)}});
    if (!entry.children.empty()) symbols.back()["children"] = nested_symbols(entry.children);
  }
  return symbols;
}

Json flat_symbol(const Session& session, const std::string& path, const OutlineEntry& entry) {
  return {{"name", entry.name}, {"kind", entry.kind}, {"location", json_of(session, {path, entry.whole})}};
}

Json on_document_symbols(const Request& request) {
  const std::vector<OutlineEntry> outline = outline_of(*request.program);
  if (request.session.client.nests_symbols) return nested_symbols(outline);
  Json symbols = Json::array();
  for (const OutlineEntry& entry : outline)
    symbols.push_back(flat_symbol(request.session, request.program->path(), entry));
  return symbols;
}

Json on_formatting(const Request& request) {
  const std::optional<std::vector<Edit>> edits =
      formatting_edits(request.program->path(), request.program->text());
  return edits ? json_of(*edits) : Json();
}

// All the fixes of the lines asked about, since the cursor is seldom on the very word.
Json on_code_actions(const Request& request) {
  const Span asked = read_span(request.params.at("range"));
  const Json& only = member(request.params, {"context", "only"});
  Json actions = Json::array();
  if (only.is_array() && std::find(only.begin(), only.end(), "quickfix") == only.end()) return actions;
  for (const Problem& problem : problems_of(*request.program)) {
    if (problem.span.end.line < asked.start.line || asked.end.line < problem.span.start.line) continue;
    for (const Problem::QuickFix& fix : problem.fixes) {
      actions.push_back({{"title", fix.title},
                         {"kind", "quickfix"},
                         {"isPreferred", &fix == problem.fixes.data()},
                         {"diagnostics", Json::array({json_of(request.session, problem)})},
                         {"edit", workspace_edit(request.session, {{request.program->path(), {fix.edit}}})}});
    }
  }
  return actions;
}

Json on_colors(const Request& request) {
  Json swatches = Json::array();
  for (const auto& [range, color] : swatches_of(*request.program)) {
    const Json channels{{"red", red(color) / 255.0},
                        {"green", green(color) / 255.0},
                        {"blue", blue(color) / 255.0},
                        {"alpha", alpha(color) / 255.0}};
    swatches.push_back({{"range", json_of(request.program->span_of(range))}, {"color", channels}});
  }
  return swatches;
}

Json on_color_presentation(const Request& request) {
  const auto channel = [&](const char* name) {
    return static_cast<uint32_t>(
        std::lround(std::clamp(request.params.at("color").at(name).get<double>(), 0.0, 1.0) * 255));
  };
  const Color color = rgba(channel("red"), channel("green"), channel("blue"), channel("alpha"));
  const Range range = request.range();
  Json presentations = Json::array();
  for (const std::string& spelling :
       spellings_of(color, request.program->source().substr(range.begin, range.end - range.begin)))
    presentations.push_back(
        {{"label", spelling}, {"textEdit", json_of(Edit{request.program->span_of(range), spelling})}});
  return presentations;
}

Json on_all_tokens(const Request& request) {
  return {{"data", semantic_tokens(*request.program, 0, UINT32_MAX)}};
}

Json on_some_tokens(const Request& request) {
  const Range range = request.range();
  return {{"data", semantic_tokens(*request.program, range.begin, range.end)}};
}

constexpr std::pair<std::string_view, Json (*)(const Request&)> kFileRequests[] = {
    {"textDocument/codeAction", on_code_actions},
    {"textDocument/colorPresentation", on_color_presentation},
    {"textDocument/completion", on_completion},
    {"textDocument/definition", on_definition},
    {"textDocument/documentColor", on_colors},
    {"textDocument/documentHighlight", on_highlight},
    {"textDocument/documentSymbol", on_document_symbols},
    {"textDocument/formatting", on_formatting},
    {"textDocument/hover", on_hover},
    {"textDocument/prepareRename", on_prepare_rename},
    {"textDocument/references", on_references},
    {"textDocument/rename", on_rename},
    {"textDocument/semanticTokens/full", on_all_tokens},
    {"textDocument/semanticTokens/range", on_some_tokens},
    {"textDocument/signatureHelp", on_signature_help},
};

constexpr std::string_view kCapabilities = R"({
  "textDocumentSync": {"openClose": true, "change": 1, "save": true},
  "codeActionProvider": {"codeActionKinds": ["quickfix"]},
  "colorProvider": true,
  "completionProvider": {"triggerCharacters": [".", ":", "\"", "@"]},
  "definitionProvider": true,
  "documentFormattingProvider": true,
  "documentHighlightProvider": true,
  "documentSymbolProvider": true,
  "hoverProvider": true,
  "referencesProvider": true,
  "renameProvider": {"prepareProvider": true},
  "semanticTokensProvider": {"full": true, "range": true},
  "signatureHelpProvider": {"triggerCharacters": ["(", ",", "{"], "retriggerCharacters": [":"]},
  "workspaceSymbolProvider": true,
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

bool has_letters_in_order(std::string_view name, std::string_view query) {
  for (const char letter : name) {
    if (!query.empty() && lower_case(letter) == lower_case(query[0])) query.remove_prefix(1);
  }
  return query.empty();
}

Json on_workspace_symbols(Session& session, const Json& params) {
  const auto query = params.at("query").get<std::string>();
  Json symbols = Json::array();
  for (const std::string& path : session.workspace.files_around("")) {
    const std::shared_ptr<Program> program = session.workspace.program(path);
    if (!program) continue;
    for (const OutlineEntry& entry : outline_of(*program)) {
      if (has_letters_in_order(entry.name, query)) symbols.push_back(flat_symbol(session, path, entry));
    }
  }
  return symbols;
}

Json on_library_source(const Session& session, const Json& params) {
  const std::optional<std::string_view> text =
      own_text(session.workspace.path_of(params.at("uri").get<std::string>()));
  if (!text) throw RequestError(ErrorCode::InvalidParams, "that is no file of the library or the prelude");
  return {{"text", *text}};
}

Client read_client(const Json& capabilities) {
  const Json& files = member(capabilities, {"textDocument"});
  const auto takes_markdown = [&](std::initializer_list<const char*> way) {
    const Json& formats = member(files, way);
    return !formats.is_array() || std::find(formats.begin(), formats.end(), "markdown") != formats.end();
  };
  return {
      .hovers_in_markdown = takes_markdown({"hover", "contentFormat"}),
      .completes_in_markdown = takes_markdown({"completion", "completionItem", "documentationFormat"}),
      .signs_in_markdown = takes_markdown({"signatureHelp", "signatureInformation", "documentationFormat"}),
      .has_snippets = member(files, {"completion", "completionItem", "snippetSupport"}) == true,
      .replaces_words = member(files, {"completion", "completionItem", "insertReplaceSupport"}) == true,
      .has_label_offsets = member(files, {"signatureHelp", "signatureInformation", "parameterInformation",
                                          "labelOffsetSupport"}) == true,
      .nests_symbols = member(files, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true,
      .takes_versioned_edits =
          member(capabilities, {"workspace", "workspaceEdit", "documentChanges"}) == true,
      .watches_files =
          member(capabilities, {"workspace", "didChangeWatchedFiles", "dynamicRegistration"}) == true,
  };
}

// The editor's favourite.
std::pair<const char*, Encoding> choose_encoding(const Json& offered) {
  for (const Json& name : offered) {
    if (name == "utf-16") break;
    if (name == "utf-8") return {"utf-8", Encoding::Utf8};
    if (name == "utf-32") return {"utf-32", Encoding::Utf32};
  }
  return {"utf-16", Encoding::Utf16};
}

}  // namespace

const Json& member(const Json& object, std::initializer_list<const char*> way) {
  static const Json nothing;
  const Json* found = &object;
  for (const char* key : way) {
    const auto next = found->find(key);
    if (next == found->end()) return nothing;
    found = &*next;
  }
  return *found;
}

Span read_span(const Json& range) {
  return {read_position(range.at("start")), read_position(range.at("end"))};
}

Json initialize(Session& session, const Json& params) {
  session.client = read_client(member(params, {"capabilities"}));
  const auto [encoding_name, encoding] =
      choose_encoding(member(params, {"capabilities", "general", "positionEncodings"}));
  session.workspace.encoding = encoding;
  const auto add_folder = [&](const Json& uri) {
    if (uri.is_string()) session.workspace.folders.insert(folder_of_uri(uri.get<std::string>()));
  };
  add_folder(member(params, {"rootUri"}));
  for (const Json& folder : member(params, {"workspaceFolders"})) add_folder(member(folder, {"uri"}));

  Json capabilities = Json::parse(kCapabilities);
  capabilities["positionEncoding"] = encoding_name;
  capabilities["semanticTokensProvider"]["legend"] = {{"tokenTypes", kTokenTypes},
                                                      {"tokenModifiers", kTokenModifiers}};
  return {{"capabilities", std::move(capabilities)},
          {"serverInfo", {{"name", "mote"}, {"version", MOTE_SERVER_VERSION}}}};
}

Json answer(Session& session, const std::string& method, const Json& params) {
  if (method == "workspace/symbol") return on_workspace_symbols(session, params);
  if (method == "mote/librarySource") return on_library_source(session, params);
  for (const auto& [name, respond] : kFileRequests) {
    if (name != method) continue;
    const std::string path =
        session.workspace.path_of(params.at("textDocument").at("uri").get<std::string>());
    const Request request{session, params, session.workspace.program(path)};
    try {
      return request.program ? respond(request) : Json();
    } catch (const RenameRefused& refusal) {
      throw RequestError(ErrorCode::RequestFailed, refusal.what());
    }
  }
  throw RequestError(ErrorCode::MethodNotFound, "there is no request `" + method.substr(0, 100) + "`");
}

Json diagnostics_of(Session& session, Program& program) {
  Json diagnostics = Json::array();
  for (const Problem& problem : problems_of(program)) diagnostics.push_back(json_of(session, problem));
  return diagnostics;
}

}  // namespace mote::editing::lsp
