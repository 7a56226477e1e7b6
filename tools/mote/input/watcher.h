#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace mote::tool {

struct FileText {
  std::string path;
  std::optional<std::string> text;  // Nothing if it could not be read.
};

// Notices when files are saved. It compares what is at each path with what was there, so that it makes no
// difference how an editor saves, or how coarse the file system's clock is. Of a large file, it compares only
// the size and the time.
class Watcher {
 public:
  // Starts again, with each file as it was when it was read.
  void watch(const std::vector<FileText>& files);
  // Call it as often as you like. A change counts once it has stood still for a moment, so that a
  // half-written file is never loaded.
  bool changed();
  // A file that was read and has since been gone for longer than any editor takes to save it, or null.
  const std::string* missing() const;

 private:
  struct Watched {
    FileText file;
    std::optional<std::string> unsettled;
    int looks_in_vain = 0;
  };

  std::vector<Watched> files_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace mote::tool
