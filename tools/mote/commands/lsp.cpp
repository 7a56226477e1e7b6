#include "commands/lsp.h"

#include "input/fault.h"

#ifdef MOTE_HAS_LANGUAGE_SERVER

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <filesystem>

#include "base/paths.h"
#include "base/pending_file.h"
#include "editing/server/framer.h"
#include "editing/server/server.h"
#include "input/files.h"
#include "mote/mote.h"
#include "platform/platform.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

namespace fs = std::filesystem;

// A pipe or a device could keep the server waiting for ever.
std::optional<std::string> read_for_server(const std::string& path, std::string& why_not) {
  return is_plain_file(path) ? try_to_read_file(path, kMostSourceBytes, why_not) : std::nullopt;
}

// The nearest first, since the folder may be a whole home. Links to folders are not followed.
std::vector<std::string> sources_in(const std::string& top, bool and_below) {
  constexpr size_t kMostEntries = 50'000;
  std::vector<std::string> sources;
  size_t entries = 0;
  for (std::deque<fs::path> folders{native_path(top)}; !folders.empty(); folders.pop_front()) {
    std::error_code error;
    for (fs::directory_iterator entry(folders.front(), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (++entries > kMostEntries) return sources;
      const std::string name = path_text(entry->path().filename());
      if (name.starts_with('.') || name == "node_modules") continue;
      std::error_code ignored;
      if (entry->is_directory(ignored) && !entry->is_symlink(ignored)) {
        if (and_below) folders.push_back(entry->path());
      } else if (name.ends_with(".mote") || name.ends_with(".chasm")) {
        sources.push_back(path_text(entry->path()));
      }
    }
  }
  return sources;
}

// The path as it is, if its links go round in a circle or cannot be read.
std::string without_links(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(native_path(path), error);
  return error || real.empty() ? path : path_text(real);
}

// Empty if the user has none.
fs::path cache_folder() {
  std::error_code error;
  // Windows gives each user a temporary folder of their own.
  if constexpr (fs::path::preferred_separator != '/') return fs::temp_directory_path(error);
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && cache[0] == '/') return cache;
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? fs::path(home) / ".cache" : fs::path();
}

std::optional<std::string> read_only_copy(const std::string& name, std::string_view text) {
  const fs::path cache = cache_folder();
  if (cache.empty()) return std::nullopt;
  const fs::path copy = cache / "mote" /
                        fmt::format("{}.{}.{}", MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH) /
                        name;
  std::string path = path_text(copy);
  if (std::string why_not; read_for_server(path, why_not) == text) return path;

  std::error_code ignored;
  fs::create_directories(copy.parent_path(), ignored);
  fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add, ignored);
  PendingFile file(path);
  file.write(text);
  file.commit();
  if (!file.problem().empty()) return std::nullopt;
  fs::permissions(copy, fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write,
                  fs::perm_options::remove, ignored);
  return path;
}

}  // namespace

int lsp_command() {
  if (platform::stdin_is_terminal())
    std::fputs("This is the language server, for an editor to start. Ctrl-C ends it.\n", stderr);
  editing::Server server({
      .read_file = read_for_server,
      .list_files = [](const std::string& folder) { return sources_in(folder, true); },
      .copy_of_own_file = read_only_copy,
      .real_path = without_links,
      .list_files_directly_in = [](const std::string& folder) { return sources_in(folder, false); },
  });
  editing::Framer framer;
  platform::Input input("");
  while (!server.exit_code()) {
    const std::string bytes = input.read_some();
    if (!input.problem().empty()) throw Fault("cannot read standard input: " + input.problem());
    // An editor that goes away has said `exit` as well as it could.
    const std::vector<std::string> replies = bytes.empty()
                                                 ? server.handle(R"({"jsonrpc":"2.0","method":"exit"})")
                                                 : server.handle_all(framer.take(bytes));
    for (const std::string& reply : replies) {
      const std::string frame = editing::framed(reply);
      std::fwrite(frame.data(), 1, frame.size(), stdout);
    }
    if (std::fflush(stdout) != 0) return kExitFault;
  }
  return *server.exit_code();
}

}  // namespace mote::tool

#else

int mote::tool::lsp_command() {
  throw Fault("this mote was built without the language server", "install nlohmann/json, and build it again");
}

#endif
