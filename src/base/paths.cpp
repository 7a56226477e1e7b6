#include "base/paths.h"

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

}  // namespace mote
