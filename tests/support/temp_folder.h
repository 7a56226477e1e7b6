#pragma once

#include <string>
#include <string_view>

namespace mote::testing_support {

// Empty if the file cannot be read.
std::string read_text(const std::string& path);

// A new folder that is removed, with all in it, at the end of the scope.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string path(const std::string& name) const { return path_ + "/" + name; }
  // Makes any folders on the way. Returns the file's path.
  std::string write(const std::string& name, std::string_view text) const;
  // Saves as careful editors do: to another name, which is then renamed.
  void replace(const std::string& name, std::string_view text) const;

 private:
  std::string path_;
};

}  // namespace mote::testing_support
