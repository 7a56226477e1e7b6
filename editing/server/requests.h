// The protocol's side of each feature: JSON in and out. The features themselves know nothing of JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>

#include "editing/server/workspace.h"

namespace mote::editing::lsp {

using Json = nlohmann::json;

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestFailed = -32803,
};

class RequestError : public std::runtime_error {
 public:
  RequestError(ErrorCode error_code, const std::string& message) : runtime_error(message), code(error_code) {}

  ErrorCode code;
};

// What the editor said that it can do.
struct Client {
  bool hovers_in_markdown = true;
  bool completes_in_markdown = true;
  bool signs_in_markdown = true;
  bool has_snippets = false;
  bool replaces_words = false;
  bool has_label_offsets = false;
  bool nests_symbols = true;
  bool takes_versioned_edits = false;
  bool watches_files = false;
};

struct Session {
  Workspace workspace;
  Client client;
};

// Null, and no error, where the way ends early or there is something else in place of an object.
const Json& member(const Json& object, std::initializer_list<const char*> way);
Span read_span(const Json& range);

// These throw RequestError, and the JSON library's exceptions for parameters of the wrong shape.
Json initialize(Session& session, const Json& params);
Json answer(Session& session, const std::string& method, const Json& params);

Json diagnostics_of(Session& session, Program& program);

}  // namespace mote::editing::lsp
