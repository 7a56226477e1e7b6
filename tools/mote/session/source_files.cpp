#include "session/source_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/paths.h"
#include "input/files.h"
#include "output/output_error.h"
#include "output/png_reader.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

std::string normal_path(const std::string& path) { return path_text(native_path(path).lexically_normal()); }

}  // namespace

SourceFiles::SourceFiles(const std::string& path, std::string text)
    : path_(path), text_(std::move(text)), on_disk_{{path, text_}} {
  std::ranges::replace(path_, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  substitute(path_, text_);
}

std::string SourceFiles::path_beside(const std::string& name) const { return tool::path_beside(path_, name); }

void SourceFiles::substitute(const std::string& path, std::string bytes) {
  readings_[normal_path(path)] = {std::move(bytes), ""};
}

const SourceFiles::Reading& SourceFiles::read(const std::string& path, size_t most_bytes) {
  const auto [place, is_new] = readings_.try_emplace(normal_path(path));
  Reading& reading = place->second;
  if (!is_new) return reading;
  if (!lies_under(path, folder_of(path_))) {
    reading.why_not = "it is outside the folders that imports may come from";
    return reading;
  }
  if (is_plain_file(path)) reading.bytes = try_to_read_file(path, most_bytes, reading.why_not);
  on_disk_.push_back({path, reading.bytes});
  return reading;
}

const SourceFiles::Decoding& SourceFiles::read_image(const std::string& path) {
  const auto [place, is_new] = decodings_.try_emplace(normal_path(path));
  Decoding& decoding = place->second;
  if (!is_new) return decoding;
  const Reading& reading = read(path, kMostImageFileBytes);
  if (!reading.bytes) {
    decoding.why_not = reading.why_not.empty() ? "there is no such file" : reading.why_not;
  } else if (reading.bytes->size() > kMostImageFileBytes) {
    decoding.why_not = fmt::format("it is larger than the limit of {} MiB", kMostImageFileBytes >> 20);
  } else {
    try {
      decoding.image = std::make_shared<output::Image>(output::read_png(*reading.bytes, pixels_left_));
      pixels_left_ -= std::ssize(decoding.image->pixels());
    } catch (const output::OutputError& error) {
      decoding.why_not = error.what();
    }
  }
  return decoding;
}

}  // namespace mote::tool
