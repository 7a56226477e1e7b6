// Mote's language server, with no I/O: whole JSON-RPC messages go in and come out. See docs/editors.md.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mote::editing {

// What the server asks of the program around it. Any may be empty. Paths have `/` between their parts.
struct Host {
  // The bytes of a file that the editor has not opened. `why_not` may say why there are none.
  std::function<std::optional<std::string>(const std::string& path, std::string& why_not)> read_file;
  // The paths of the .mote files in a folder and below it, for a rename to reach files that are not open.
  std::function<std::vector<std::string>(const std::string& folder)> list_files;
  // The path of a copy of one of Mote's own files, such as "library/beams.mote", for an editor to open.
  // Without one, the file is `mote:/library/beams.mote`, whose text `mote/librarySource` gives.
  std::function<std::optional<std::string>(const std::string& name, std::string_view text)> copy_of_own_file;
  // The path with its symbolic links resolved, as far as it exists. Without this, each path is its own file.
  std::function<std::string(const std::string& path)> real_path;
  // As `list_files`, but not below the folder: for the importers of a file outside the editor's folders.
  std::function<std::vector<std::string>(const std::string& folder)> list_files_directly_in;
};

class Server {
 public:
  explicit Server(Host host = {});
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Gives the reply, if one is due, and then the diagnostics that the message changed. Any bytes will do.
  std::vector<std::string> handle(std::string_view message);
  // The same for messages that came together. A run of changes gets its diagnostics once.
  std::vector<std::string> handle_all(std::span<const std::string> messages);

  // Set once the editor has said `exit`.
  std::optional<int> exit_code() const;

 private:
  class Dispatcher;
  std::unique_ptr<Dispatcher> dispatcher_;
};

}  // namespace mote::editing
