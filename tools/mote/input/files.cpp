#include "input/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "input/fault.h"
#include "platform/platform.h"

namespace mote::tool {
namespace {

namespace fs = std::filesystem;

fs::path native_path(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string utf8_path(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace

bool file_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(native_path(path), error) && !fs::is_directory(native_path(path), error);
}

bool is_plain_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(native_path(path), error);
}

bool is_inside(const std::string& path, const std::string& folder) {
  std::error_code error;
  const fs::path root = fs::canonical(native_path(folder), error);
  if (error) return false;
  const fs::path file = fs::weakly_canonical(fs::absolute(native_path(path), error), error);
  return !error && std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first == root.end();
}

std::string folder_of(const std::string& path) {
  const fs::path folder = native_path(path).parent_path();
  return folder.empty() ? "." : utf8_path(folder);
}

std::string stem_of(const std::string& path) { return utf8_path(native_path(path).stem()); }

bool has_extension(std::string_view path, std::string_view extension) {
  const auto same_letter = [](char lower, char c) { return lower == (c >= 'A' && c <= 'Z' ? c + 32 : c); };
  return path.size() >= extension.size() &&
         std::equal(extension.rbegin(), extension.rend(), path.rbegin(), same_letter);
}

std::optional<std::string> try_read_file(const std::string& path, size_t most_bytes, std::string& why_not) {
  std::FILE* file = platform::open_file(path);
  if (file == nullptr) {
    why_not = fmt::format("cannot read the file: {}", std::strerror(errno));
    return std::nullopt;
  }
  std::string text;
  std::array<char, 65536> chunk{};
  while (text.size() <= most_bytes && std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  const int error = std::ferror(file) != 0 ? errno : 0;
  std::fclose(file);
  if (error == 0 && text.size() <= most_bytes) return text;
  why_not = error != 0 ? fmt::format("cannot read the file: {}", std::strerror(error))
                       : fmt::format("the file is larger than the limit of {} MiB", most_bytes >> 20);
  return std::nullopt;
}

std::string read_file(const std::string& path, size_t most_bytes) {
  std::string why_not;
  std::optional<std::string> text = try_read_file(path, most_bytes, why_not);
  if (!text) throw file_fault(path, why_not);
  return std::move(*text);
}

void write_new_file(const std::string& path, std::string_view text) {
  std::FILE* file = platform::create_file(path);
  if (file == nullptr && errno == EEXIST)
    throw file_fault(path, "the file exists already", "choose another name");
  if (file == nullptr) throw file_fault(path, fmt::format("cannot make the file: {}", std::strerror(errno)));
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && written) return;
  const std::string reason = std::strerror(errno);
  std::error_code ignored;
  fs::remove(native_path(path), ignored);
  throw file_fault(path, "cannot write the file: " + reason);
}

}  // namespace mote::tool
