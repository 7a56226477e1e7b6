#include "output/pending_file.h"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <utility>

#include "base/paths.h"
#include "output/output_error.h"
#include "platform/platform.h"

namespace mote::output {

PendingFile::PendingFile(const std::string& path) : name_(path), destination_(path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(native_path(path), error);
  if (fs::exists(status)) {
    if (!fs::is_regular_file(status))
      fail(fs::is_directory(status) ? "it is a folder" : "it is not a plain file");
    // A link stays a link.
    const fs::path real = fs::canonical(native_path(path), error);
    if (!error) destination_ = path_text(real);
  }
  const auto unique = std::chrono::steady_clock::now().time_since_epoch().count();
  const fs::path temporary =
      native_path(destination_).replace_filename(fmt::format(".mote-{:x}.tmp", unique));
  file_ = tool::platform::create_file(path_text(temporary));
  if (file_ == nullptr) fail(errno == ENOENT ? "its folder does not exist" : std::strerror(errno));
  temporary_ = path_text(temporary);
  if (fs::exists(status)) fs::permissions(temporary, status.permissions(), error);
}

PendingFile::~PendingFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(native_path(temporary_), ignored);
}

void PendingFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size())
    fail(std::strerror(errno));
}

void PendingFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(std::strerror(errno));
  std::error_code error;
  std::filesystem::rename(native_path(temporary_), native_path(destination_), error);
  if (error) fail(error.message());
  temporary_.clear();
}

void PendingFile::fail(const std::string& why) const {
  throw OutputError(fmt::format("cannot write {}: {}", name_, why));
}

}  // namespace mote::output
