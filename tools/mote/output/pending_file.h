#pragma once

#include <string>
#include <string_view>

#include "base/pending_file.h"
#include "output/output_error.h"

namespace mote::output {

// A mote::PendingFile whose members throw OutputError.
class PendingFile {
 public:
  explicit PendingFile(const std::string& path) : name_(path), file_(path) { check(); }

  void write(std::string_view bytes) {
    file_.write(bytes);
    check();
  }
  void commit() {
    file_.commit();
    check();
  }

 private:
  void check() const {
    if (!file_.problem().empty()) throw OutputError("cannot write " + name_ + ": " + file_.problem());
  }

  std::string name_;
  mote::PendingFile file_;
};

}  // namespace mote::output
