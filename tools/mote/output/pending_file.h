#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace mote::output {

// A file that is written under a temporary name and takes its own only once it is whole, so that a failure
// leaves the old one. The members throw OutputError.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(const std::string& why) const;

  std::string name_;
  std::string destination_;
  std::string temporary_;
  std::FILE* file_ = nullptr;
};

}  // namespace mote::output
