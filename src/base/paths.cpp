#include "base/paths.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#endif

#include <cerrno>

#include "base/utf8.h"

namespace mote {

std::filesystem::path native_path(std::string_view path) {
#ifdef _WIN32
  // The conversion to UTF-16 throws on a bad byte. No file has such a name.
  for (size_t at = 0; at < path.size();) {
    const Decoded decoded = decode_utf8(path.substr(at));
    if (!decoded.valid) return {};
    at += decoded.bytes;
  }
#endif
  if (path.find('\0') != std::string_view::npos) return {};
  return std::u8string(path.begin(), path.end());
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::FILE* create_file(const std::filesystem::path& path) {
#ifdef _WIN32
  const int file = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
#else
  return std::fopen(path.c_str(), "wbx");
#endif
}

std::string last_system_error() { return std::generic_category().message(errno != 0 ? errno : EIO); }

}  // namespace mote
