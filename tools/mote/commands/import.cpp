#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <set>

#include "base/paths.h"
#include "base/utf8.h"
#include "commands/commands.h"
#include "editing/format/format.h"
#include "input/fault.h"
#include "input/files.h"
#include "output/pending_file.h"
#include "platform/platform.h"
#include "session/foreign.h"

namespace mote::tool {
namespace {

bool is_taken(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(native_path(path), error));
}

// Many files call their image `texture.png`, so one that differs from what is there gets a number.
class ImageNamer {
 public:
  explicit ImageNamer(std::string output) : output_(std::move(output)) {}

  std::string operator()(const std::string& wanted, std::string_view bytes) {
    for (int number = 1;; ++number) {
      std::string name = number == 1 ? wanted : fmt::format("{}-{}.png", stem_of(wanted), number);
      const std::string path = path_beside(output_, name);
      std::string why_not;
      const bool fits = !is_taken(path) || (is_plain_file(path) && lies_under(path, folder_of(output_)) &&
                                            try_to_read_file(path, bytes.size(), why_not) == bytes);
      if (fits && given_.insert(name).second) return name;
    }
  }

 private:
  std::string output_;
  std::set<std::string> given_;
};

// All of it or nothing. Gives the paths of the images that were not there yet.
std::vector<std::string> write_imported(const importers::Result& result, const std::string& output) {
  platform::catch_interrupts();
  output::PendingFile file(output);
  file.write(editing::format_source(output, result.source).text.value_or(result.source));
  std::vector<std::string> written;
  try {
    for (const importers::Image& image : result.images) {
      const std::string path = path_beside(output, image.name);
      if (is_taken(path)) continue;
      write_new_file(path, image.bytes);
      written.push_back(path);
    }
    file.commit();
  } catch (...) {
    std::error_code ignored;
    for (const std::string& path : written) std::filesystem::remove(native_path(path), ignored);
    throw;
  }
  return written;
}

}  // namespace

void import_command(const std::string& file, const std::string& named_output) {
  const std::string output = named_output.empty() ? stem_of(file) + ".mote" : named_output;
  if (!has_extension(output, ".mote"))
    throw Fault(fmt::format("the output `{}` must end in .mote", output), {}, kExitUsage);
  SourceFiles files(file, read_file(file, importers::kMostFileBytes));
  const std::string name = stem_of(output);
  const importers::Result result =
      convert_foreign(files, {.effect_name = name, .choose_image_name = ImageNamer(output)});
  std::string remarks;
  for (const Diagnostic& diagnostic : result.diagnostics) remarks += format_diagnostic(diagnostic);
  if (result.failed()) throw Fault::from_report(remarks);
  for (const FileText& input : files.on_disk()) refuse_to_replace(output, input.path);
  const bool replaces = is_taken(output);
  if (named_output.empty() && replaces)
    throw file_fault(output, "the file exists already", "name the output with -o, which may replace a file");
  std::fputs(remarks.c_str(), stderr);
  for (const std::string& image : write_imported(result, output)) fmt::print("Wrote {}.\n", printable(image));
  fmt::print("{1} {0}. To see it change as you edit: mote play {0}\n", printable(output),
             replaces ? "Replaced" : "Wrote");
}

}  // namespace mote::tool
