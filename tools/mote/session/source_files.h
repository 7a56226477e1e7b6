#pragma once

#include <map>
#include <string>
#include <vector>

#include "input/watcher.h"

namespace mote::tool {

// A source and the files that it names. Each is read once, so that every world loads the same.
class SourceFiles {
 public:
  struct Reading {
    std::optional<std::string> bytes;
    std::string why_not;  // With no bytes, empty if there is no such file.
  };

  SourceFiles(const std::string& path, std::string text);

  // With `/` between its parts.
  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  // Only from the source's folder and those below it.
  const Reading& read(const std::string& path);
  // All that were read or looked for.
  const std::vector<FileText>& on_disk() const { return on_disk_; }

 private:
  std::string path_;
  std::string text_;
  std::map<std::string, Reading> readings_;
  std::vector<FileText> on_disk_;
};

}  // namespace mote::tool
