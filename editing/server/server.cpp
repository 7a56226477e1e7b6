#include "editing/server/server.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "editing/server/framer.h"
#include "editing/server/raw_message.h"
#include "editing/server/requests.h"
#include "editing/server/uri.h"

namespace mote::editing {
namespace {

using namespace lsp;

constexpr std::string_view kWatchSources =
    R"({"jsonrpc":"2.0","id":"watch","method":"client/registerCapability",)"
    R"("params":{"registrations":[{"id":"sources","method":"workspace/didChangeWatchedFiles",)"
    R"("registerOptions":{"watchers":[{"globPattern":"**/*.{mote,chasm}"}]}}]}})";

// Discarded if it is not JSON.
Json parse_message(std::string_view text) {
  Json message = Json::parse(text, nullptr, false);
  return message.is_discarded() ? Json::parse(with_valid_characters(text), nullptr, false)
                                : std::move(message);
}

bool is_request_id(const Json& id) { return id.is_number() || id.is_string(); }

// Whatever `work` throws comes back as what to tell the editor.
template <class Work>
std::optional<RequestError> failure_of(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const RequestError& error) {
    return error;
  } catch (const Json::exception& error) {
    return RequestError(ErrorCode::InvalidParams, error.what());
  } catch (const std::exception& error) {
    return RequestError(ErrorCode::InternalError, error.what());
  }
}

}  // namespace

class Server::Dispatcher {
 public:
  explicit Dispatcher(Host host) : session_{Workspace(std::move(host)), {}} {}

  void receive(std::string_view text) {
    if (exit_code_) return;
    const MessageSurvey survey = survey_message(text);
    if (survey.is_past_limits) {
      const Json id = Json::parse(survey.id, nullptr, false);
      return refuse(is_request_id(id) ? id : Json(),
                    {ErrorCode::InvalidRequest, "the message is too large or nests too deep"});
    }
    if (const auto error = failure_of([&] { dispatch(parse_message(text)); })) log(*error);
  }

  std::vector<std::string> take_output() {
    report_diagnostics();
    return std::exchange(output_, {});
  }

  std::optional<int> exit_code() const { return exit_code_; }

 private:
  enum class Phase : uint8_t { New, Running, ShutDown };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    output_.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }

  void notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }

  void refuse(const Json& id, const RequestError& error) {
    send({{"id", id}, {"error", {{"code", error.code}, {"message", error.what()}}}});
  }

  // A notification can have no reply.
  void log(const RequestError& error) {
    const bool is_own_fault = error.code == ErrorCode::InternalError;
    notify("window/logMessage", {{"type", is_own_fault ? 1 : 2}, {"message", error.what()}});
  }

  // Those that may have changed.
  void report_diagnostics() {
    for (auto& [path, document] : session_.workspace.documents()) {
      if (phase_ != Phase::Running || std::exchange(document.is_reported, true)) continue;
      const auto report = [this, &path = path, &document = document] {
        Json diagnostics = diagnostics_of(session_, *session_.workspace.program(path));
        notify(
            "textDocument/publishDiagnostics",
            {{"uri", document.uri}, {"version", document.version}, {"diagnostics", std::move(diagnostics)}});
      };
      if (const auto error = failure_of(report)) log(*error);
    }
  }

  void dispatch(const Json& message) {
    if (message.is_discarded())
      return refuse(nullptr, {ErrorCode::ParseError, "the message is not JSON, or is too large"});
    const Json& id = member(message, {"id"});
    const Json& method = member(message, {"method"});
    const Json& params = member(message, {"params"});
    // Only in a run of keystrokes are the diagnostics of all but the last of no interest.
    const bool is_change = method == "textDocument/didChange";
    if (!std::exchange(last_was_change_, is_change) || !is_change) report_diagnostics();
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (!method.is_string() || !(id.is_null() || is_request_id(id)))
      return refuse(is_request_id(id) ? id : Json(),
                    {ErrorCode::InvalidRequest, "the message is no request"});
    if (id.is_null()) return on_notification(method.get<std::string>(), params);
    const auto reply = [&] { send({{"id", id}, {"result", on_request(method.get<std::string>(), params)}}); };
    if (const auto error = failure_of(reply)) refuse(id, *error);
  }

  Json on_request(const std::string& method, const Json& params) {
    if (phase_ == Phase::ShutDown)
      throw RequestError(ErrorCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize") {
      if (phase_ != Phase::New)
        throw RequestError(ErrorCode::InvalidRequest, "the server is running already");
      phase_ = Phase::Running;
      return initialize(session_, params);
    }
    if (phase_ == Phase::New)
      throw RequestError(ErrorCode::ServerNotInitialized, "`initialize` must come first");
    if (method != "shutdown") return answer(session_, method, params);
    phase_ = Phase::ShutDown;
    return nullptr;
  }

  void on_notification(const std::string& method, const Json& params) {
    if (method == "exit") exit_code_ = phase_ == Phase::ShutDown ? 0 : 1;
    if (exit_code_) phase_ = Phase::ShutDown;
    if (phase_ != Phase::Running) return;
    if (method == "initialized" && std::exchange(session_.client.watches_files, false))
      output_.emplace_back(kWatchSources);
    if (method == "textDocument/didOpen") on_open(params.at("textDocument"));
    if (method == "textDocument/didChange") on_change(params.at("textDocument"), params.at("contentChanges"));
    if (method == "textDocument/didSave") on_save(params.at("textDocument"));
    if (method == "textDocument/didClose") on_close(params.at("textDocument"));
    if (method == "workspace/didChangeWatchedFiles") on_files_changed(params.at("changes"));
    if (method == "workspace/didChangeWorkspaceFolders") on_folders_changed(params.at("event"));
  }

  static std::string uri_in(const Json& file) { return file.at("uri").get<std::string>(); }
  std::string path_in(const Json& file) const { return session_.workspace.path_of(uri_in(file)); }

  static int64_t version_in(const Json& file) {
    const Json& version = member(file, {"version"});
    return version.is_number_integer() ? version.get<int64_t>() : 0;
  }

  void on_open(const Json& file) {
    session_.workspace.put(uri_in(file), version_in(file), file.at("text").get<std::string>());
  }

  // The server asks for whole texts, so that a lost message does no lasting harm, but it takes ranges too.
  void on_change(const Json& file, const Json& changes) {
    Workspace& workspace = session_.workspace;
    const auto open = workspace.documents().find(path_in(file));
    std::optional<std::string> text;
    if (open != workspace.documents().end()) text = open->second.as_edited;
    for (const Json& change : changes) {
      auto replacement = change.at("text").get<std::string>();
      if (member(change, {"range"}).is_null()) {
        text = std::move(replacement);
      } else if (text) {
        apply_edit({read_span(change.at("range")), std::move(replacement)}, workspace.encoding, *text);
      }
    }
    if (text && text->size() > kMostMessageBytes) return on_close(file);
    if (text) workspace.put(uri_in(file), version_in(file), std::move(*text));
  }

  // For an editor that watches no files, saving renews what its imports make of the diagnostics.
  void on_save(const Json& file) {
    const auto open = session_.workspace.documents().find(path_in(file));
    if (open == session_.workspace.documents().end()) return;
    open->second.program.reset();
    open->second.is_reported = false;
  }

  void on_close(const Json& file) {
    session_.workspace.close(path_in(file));
    notify("textDocument/publishDiagnostics", {{"uri", uri_in(file)}, {"diagnostics", Json::array()}});
  }

  void on_files_changed(const Json& changes) {
    for (const Json& change : changes) session_.workspace.note_change(path_in(change));
  }

  void on_folders_changed(const Json& event) {
    for (const Json& folder : member(event, {"removed"}))
      session_.workspace.folders.erase(folder_of_uri(uri_in(folder)));
    for (const Json& folder : member(event, {"added"}))
      session_.workspace.folders.insert(folder_of_uri(uri_in(folder)));
  }

  Session session_;
  Phase phase_ = Phase::New;
  bool last_was_change_ = false;
  std::optional<int> exit_code_;
  std::vector<std::string> output_;
};

Server::Server(Host host) : dispatcher_(std::make_unique<Dispatcher>(std::move(host))) {}

Server::~Server() = default;

std::vector<std::string> Server::handle(std::string_view message) {
  dispatcher_->receive(message);
  return dispatcher_->take_output();
}

std::vector<std::string> Server::handle_all(std::span<const std::string> messages) {
  for (const std::string& message : messages) dispatcher_->receive(message);
  return dispatcher_->take_output();
}

std::optional<int> Server::exit_code() const { return dispatcher_->exit_code(); }

}  // namespace mote::editing
