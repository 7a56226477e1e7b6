#include "output/pending_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <utility>

#include "output/output_error.h"

namespace mote::output {
namespace {

std::filesystem::path path_from_utf8(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

std::string utf8_of_path(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::FILE* create_new(const std::filesystem::path& path) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"wb");
#else
  return std::fopen(path.c_str(), "wbx");
#endif
}

}  // namespace

PendingFile::PendingFile(const std::string& path) : name_(path), destination_(path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(path_from_utf8(path), error);
  if (fs::exists(status)) {
    if (!fs::is_regular_file(status))
      fail(fs::is_directory(status) ? "it is a folder" : "it is not a plain file");
    // A link stays a link.
    const fs::path real = fs::canonical(path_from_utf8(path), error);
    if (!error) destination_ = utf8_of_path(real);
  }
  const auto unique = std::chrono::steady_clock::now().time_since_epoch().count();
  const fs::path temporary =
      path_from_utf8(destination_).replace_filename(fmt::format(".mote-{:x}.tmp", unique));
  file_ = create_new(temporary);
  if (file_ == nullptr) fail(errno == ENOENT ? "its folder does not exist" : std::strerror(errno));
  temporary_ = utf8_of_path(temporary);
  if (fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
}

PendingFile::~PendingFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(path_from_utf8(temporary_), ignored);
}

void PendingFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
    fail(std::strerror(errno));
}

void PendingFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(std::strerror(errno));
  std::error_code error;
  std::filesystem::rename(path_from_utf8(temporary_), path_from_utf8(destination_), error);
  if (error) fail(error.message());
  temporary_.clear();
}

void PendingFile::fail(const std::string& why) const {
  throw OutputError(fmt::format("cannot write {}: {}", name_, why));
}

}  // namespace mote::output
