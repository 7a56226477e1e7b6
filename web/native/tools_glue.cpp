// What tools.ts calls. JavaScript first fills a call's arguments, one by one, and gets its answers through
// `answer`, so that it never owns any of the module's memory.
#include <map>
#include <new>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editing/format/format.h"
#include "editing/server/server.h"
#include "importers/import.h"

#define MOTE_EXPORT(name) extern "C" __attribute__((export_name(name)))

extern "C" __attribute__((import_module("tools"), import_name("answer"))) void host_answer(const char* bytes,
                                                                                           size_t count);

namespace mote::web {
namespace {

using Files = std::map<std::string, std::string>;
using Arguments = std::vector<std::string>;

Arguments pending_arguments;
Files files;

std::optional<std::string> find(const Files& among, const std::string& name) {
  const auto found = among.find(name);
  return found == among.end() ? std::nullopt : std::optional(found->second);
}

editing::Server& server() {
  static editing::Server server({
      .read_file = [](const std::string& path, std::string& /*why_not*/) { return find(files, path); },
      .list_files =
          [](const std::string& folder) {
            const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
            std::vector<std::string> paths;
            for (const auto& [path, text] : files) {
              if (path.starts_with(prefix) && path.ends_with(".mote")) paths.push_back(path);
            }
            return paths;
          },
  });
  return server;
}

void answer(std::string_view bytes) { host_answer(bytes.data(), bytes.size()); }

void answer(const Diagnostic& diagnostic) {
  answer(diagnostic.severity == Severity::Error     ? "error"
         : diagnostic.severity == Severity::Warning ? "warning"
                                                    : "note");
  answer(diagnostic.message);
  answer(diagnostic.hint);
  answer(std::to_string(diagnostic.line));
  answer(std::to_string(diagnostic.column));
  answer(format_diagnostic(diagnostic));
}

#ifdef MOTE_HAS_IMPORTERS
constexpr auto format_of = importers::identify;
constexpr auto convert = importers::import_effect;
#else
importers::Format format_of(std::string_view name, std::string_view /*bytes*/) {
  const bool is_foreign = name.ends_with(".pex") || name.ends_with(".plist") || name.ends_with(".p");
  return is_foreign ? importers::Format::OtherTool : importers::Format::Unknown;
}

importers::Result convert(const importers::Request& request) {
  return {.diagnostics = {
              {.file = std::string(request.file_name),
               .message = "this build cannot import, as it was made without pugixml, libpng or zlib"}}};
}
#endif

// False if memory ran out.
bool with_arguments(void (*work)(Arguments&)) try {
  Arguments arguments = std::exchange(pending_arguments, {});
  work(arguments);
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

}  // namespace

// Room for the next argument. Null if there is none, and then the call is off.
MOTE_EXPORT("argument") char* argument(size_t bytes) try {
  return pending_arguments.emplace_back(bytes, '\0').data();
} catch (const std::exception&) {
  pending_arguments.clear();
  return nullptr;
}

// Takes messages, and answers with messages.
MOTE_EXPORT("lsp") bool lsp() {
  return with_arguments([](Arguments& messages) {
    for (const std::string& message : server().handle_all(messages)) answer(message);
  });
}

// Takes a path and its bytes, or a path alone to remove the file.
MOTE_EXPORT("set_file") bool set_file() {
  return with_arguments([](Arguments& given) {
    if (given.size() == 1) {
      files.erase(given[0]);
    } else {
      files[given[0]] = std::move(given[1]);
    }
  });
}

// Takes a name and bytes, and answers with the number of the format.
MOTE_EXPORT("identify") bool identify_file() {
  return with_arguments(
      [](Arguments& given) { answer(std::to_string(static_cast<int>(format_of(given[0], given[1])))); });
}

// Takes a name, bytes, the effect's name, and the name and bytes of each file beside it. Answers with the
// effect's name, its source, the number of images, the name and bytes of each, and then the diagnostics.
MOTE_EXPORT("import_effect") bool import_file() {
  return with_arguments([](Arguments& given) {
    Files beside;
    for (size_t at = 3; at + 1 < given.size(); at += 2) beside[given[at]] = std::move(given[at + 1]);
    const importers::Result result =
        convert({.file_name = given[0],
                 .bytes = given[1],
                 .read_image = [&](const std::string& name) { return find(beside, name); },
                 .effect_name = given[2]});
    answer(result.effect_name);
    answer(result.failed() ? ""
                           : editing::format_source(given[0], result.source).text.value_or(result.source));
    answer(std::to_string(result.images.size()));
    for (const importers::Image& image : result.images) {
      answer(image.name);
      answer(image.bytes);
    }
    for (const Diagnostic& diagnostic : result.diagnostics) answer(diagnostic);
  });
}

}  // namespace mote::web
