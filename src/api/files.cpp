#include "api/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "base/paths.h"

namespace mote::api {
namespace {

namespace fs = std::filesystem;

fs::path real_path(std::string_view path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(native_path(path), error);
  return error ? fs::path() : fs::weakly_canonical(absolute, error);
}

bool lies_under(const fs::path& file, const fs::path& root) {
  const fs::path relative = file.lexically_relative(root);
  return !root.empty() && !relative.empty() && *relative.begin() != "..";
}

}  // namespace

std::optional<std::string> read_file(std::string_view path, size_t limit, std::string& why_not) {
  std::error_code error;
  if (fs::is_directory(native_path(path), error)) {
    why_not = "it is a folder";
    return std::nullopt;
  }
  errno = 0;
  std::ifstream file(native_path(path), std::ios::binary);
  std::string text;
  std::array<char, 16384> piece{};
  while (file && text.size() <= limit) {
    file.read(piece.data(), piece.size());
    text.append(piece.data(), static_cast<size_t>(file.gcount()));
  }
  if (!file.is_open() || file.bad()) {
    why_not = last_system_error();
    return std::nullopt;
  }
  if (text.size() > limit) text.resize(limit + 1);
  return text;
}

std::optional<std::string> read_file_under(std::span<const std::string> roots, std::string_view path,
                                           size_t limit, std::string& why_not) {
  const fs::path file = real_path(path);
  if (std::none_of(roots.begin(), roots.end(),
                   [&](const std::string& root) { return lies_under(file, real_path(root)); })) {
    why_not = kOutsideRoots;
    return std::nullopt;
  }
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return std::nullopt;
  return read_file(path_text(file), limit, why_not);
}

bool is_named_under(std::span<const std::string> roots, std::string_view path) {
  const fs::path file = native_path(path).lexically_normal();
  return std::any_of(roots.begin(), roots.end(), [&](const std::string& root) {
    return lies_under(file, native_path(root.empty() ? "." : root).lexically_normal());
  });
}

std::string with_forward_slashes(std::string_view path) {
  std::string text(path);
  std::replace(text.begin(), text.end(), static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

std::string folder_of(std::string_view path) {
  const fs::path folder = native_path(path).parent_path();
  return folder.empty() ? "." : path_text(folder);
}

}  // namespace mote::api
