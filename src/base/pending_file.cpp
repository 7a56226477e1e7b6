#include "base/pending_file.h"

#include <cerrno>
#include <fstream>
#include <utility>

#include "base/paths.h"

namespace mote {
namespace {

// A rename would replace the file whatever its permissions say, and root may open any file.
bool is_writable(const std::filesystem::path& path, std::filesystem::file_status status) {
  using enum std::filesystem::perms;
  return (status.permissions() & (owner_write | group_write | others_write)) != none &&
         std::ofstream(path, std::ios::app | std::ios::binary).is_open();
}

}  // namespace

PendingFile::PendingFile(std::string_view path) : destination_(native_path(path)) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status status = fs::status(destination_, error);
  if (destination_.empty()) {
    problem_ = "that is not a file's name";
  } else if (!fs::exists(status)) {
    create_temporary();
  } else if (!fs::is_regular_file(status)) {
    problem_ = fs::is_directory(status) ? "it is a folder" : "it is not a plain file";
  } else if (!is_writable(destination_, status)) {
    problem_ = "it is read-only";
  } else {
    // A link stays a link.
    if (fs::path real = fs::canonical(destination_, error); !error) destination_ = std::move(real);
    create_temporary();
    if (file_ != nullptr) fs::permissions(temporary_, status.permissions(), error);
  }
}

void PendingFile::create_temporary() {
  constexpr int kMostNames = 10'000;
  for (int number = 0; number < kMostNames; ++number) {
    std::filesystem::path name = destination_.parent_path() / (".mote-" + std::to_string(number) + ".tmp");
    file_ = create_file(name);
    if (file_ != nullptr) return temporary_.swap(name);
    if (errno != EEXIST) break;
  }
  problem_ = errno == ENOENT ? "its folder does not exist" : last_system_error();
}

PendingFile::~PendingFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void PendingFile::write(std::string_view bytes) {
  if (!problem_.empty() || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) problem_ = last_system_error();
}

void PendingFile::commit() {
  if (!problem_.empty()) return;
  std::error_code error;
  if (std::fclose(std::exchange(file_, nullptr)) != 0) {
    problem_ = last_system_error();
  } else if (std::filesystem::rename(temporary_, destination_, error); error) {
    problem_ = error.message();
  } else {
    temporary_.clear();
  }
}

}  // namespace mote
