#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "input/watcher.h"
#include "output/image.h"

namespace mote::tool {

// A source and the files that it names, which come only from its folder and those below. Each is read once,
// so that every world loads the same.
class SourceFiles {
 public:
  struct Reading {
    std::optional<std::string> bytes;
    std::string why_not;  // With no bytes, empty if there is no such file.
  };
  struct Decoding {
    std::shared_ptr<const output::Image> image;
    std::string why_not;
  };

  SourceFiles(const std::string& path, std::string text);

  // With `/` between its parts.
  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  std::string path_beside(const std::string& name) const;

  // Of a longer file than `most_bytes`, one byte more than that.
  const Reading& read(const std::string& path, size_t most_bytes);
  const Decoding& read_image(const std::string& path);
  // From now on this is what the file holds, whatever is on the disk.
  void substitute(const std::string& path, std::string bytes);
  // All that were read or looked for.
  const std::vector<FileText>& on_disk() const { return on_disk_; }

 private:
  std::string path_;
  std::string text_;
  std::map<std::string, Reading> readings_;
  std::map<std::string, Decoding> decodings_;
  int64_t pixels_left_ = kMostImagePixels;
  std::vector<FileText> on_disk_;
};

}  // namespace mote::tool
