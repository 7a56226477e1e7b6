#pragma once

#include <string>
#include <string_view>

#include "base/pending_file.h"
#include "output/output_error.h"
#include "platform/platform.h"

namespace mote::output {

// A mote::PendingFile whose members throw OutputError, and that leaves nothing if the process ends at once.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path) : name_(path), file_(path), temporary_(file_.temporary()) {
    check();
    tool::platform::remove_on_sudden_exit(&temporary_);
  }
  ~PendingFile() { tool::platform::remove_on_sudden_exit(nullptr); }
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  void write(std::string_view bytes) {
    file_.write(bytes);
    check();
  }
  void commit() {
    file_.commit();
    check();
  }
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  void check() const {
    if (!file_.problem().empty()) throw OutputError("cannot write " + name_ + ": " + file_.problem());
  }

  std::string name_;
  mote::PendingFile file_;
  std::filesystem::path temporary_;
};

}  // namespace mote::output
