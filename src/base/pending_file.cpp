#include "base/pending_file.h"

#include <cerrno>
#include <utility>

#include "base/paths.h"

namespace mote {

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
