#include "session/source_files.h"

#include <algorithm>
#include <filesystem>

#include "input/files.h"
#include "session/limits.h"

namespace mote::tool {

SourceFiles::SourceFiles(const std::string& path, std::string text)
    : path_(path), text_(std::move(text)), on_disk_{{path, text_}} {
  std::ranges::replace(path_, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  readings_[path_].bytes = text_;
}

const SourceFiles::Reading& SourceFiles::read(const std::string& path) {
  const auto [place, is_new] = readings_.try_emplace(path);
  Reading& reading = place->second;
  if (!is_new) return reading;
  if (!lies_under(path, folder_of(path_))) {
    reading.why_not = "it is outside the folders that imports may come from";
    return reading;
  }
  if (is_plain_file(path)) reading.bytes = try_to_read_file(path, kMostSourceBytes, reading.why_not);
  on_disk_.push_back({path, reading.bytes});
  return reading;
}

}  // namespace mote::tool
