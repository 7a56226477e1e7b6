#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace mote {

// A file that is written under a temporary name and takes its own only once it is whole, so that a failure
// leaves the old one. After a failure the members do nothing, and `problem` says what it was.
class PendingFile {
 public:
  explicit PendingFile(std::string_view path);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void write(std::string_view bytes);
  void commit();
  // Empty while all is well.
  const std::string& problem() const { return problem_; }
  // Empty if there is none, as after `commit`.
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  void create_temporary();

  std::filesystem::path destination_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
  std::string problem_;
};

}  // namespace mote
