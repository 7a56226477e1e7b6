#include "editing/server/server.h"

namespace mote::editing {

class Server::Dispatcher {};

Server::Server(Host) {}
Server::~Server() = default;
std::vector<std::string> Server::handle(std::string_view) { return {}; }
std::vector<std::string> Server::handle_all(std::span<const std::string>) { return {}; }
std::optional<int> Server::exit_code() const { return std::nullopt; }

}  // namespace mote::editing
