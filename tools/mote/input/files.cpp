#include "input/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/ascii.h"
#include "base/paths.h"
#include "input/fault.h"
#include "input/text.h"

namespace mote::tool {

namespace fs = std::filesystem;

bool file_exists(const std::string& path) {
  std::error_code error;
  return fs::exists(native_path(path), error) && !fs::is_directory(native_path(path), error);
}

bool is_plain_file(const std::string& path) {
  std::error_code error;
  return fs::is_regular_file(native_path(path), error);
}

std::string stem_of(const std::string& path) { return path_text(native_path(path).stem()); }

bool has_extension(std::string_view path, std::string_view extension) {
  return lower_case(path).ends_with(extension);
}

bool is_same_file(const std::string& one, const std::string& other) {
  std::error_code error;
  return fs::equivalent(native_path(one), native_path(other), error);
}

bool lies_under(const std::string& file, const std::string& folder) {
  std::error_code error;
  const auto real = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(native_path(path), error), error);
  };
  const fs::path way = real(file).lexically_relative(real(folder));
  return !way.empty() && *way.begin() != "..";
}

std::string folder_of(const std::string& path) {
  const fs::path folder = native_path(path).parent_path();
  return folder.empty() ? "." : path_text(folder);
}

std::string path_beside(const std::string& path, const std::string& name) {
  return path_text(native_path(path).parent_path() / native_path(name));
}

std::optional<std::string> try_to_read_file(const std::string& path, size_t most_bytes,
                                            std::string& why_not) {
  if (std::error_code error; fs::is_directory(native_path(path), error)) {
    why_not = "it is a folder";
    return std::nullopt;
  }
  errno = 0;
  std::ifstream file(native_path(path), std::ios::binary);
  std::string bytes;
  std::array<char, 16384> piece{};
  while (file && bytes.size() <= most_bytes) {
    file.read(piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<size_t>(file.gcount()));
  }
  if (!file.is_open() || file.bad()) {
    why_not = last_system_error();
    return std::nullopt;
  }
  bytes.resize(std::min(bytes.size(), most_bytes + 1));
  return bytes;
}

void refuse_to_replace(const std::string& output, const std::string& input) {
  if (!is_same_file(output, input)) return;
  throw Fault(fmt::format("the output `{}` would replace the input `{}`", output, input),
              "give -o another name", kExitUsage);
}

std::string read_file(const std::string& path, size_t most_bytes) {
  std::string why_not;
  std::optional<std::string> text = try_to_read_file(path, most_bytes, why_not);
  if (!text) throw file_fault(path, "cannot read this file: " + why_not);
  if (text->size() > most_bytes) {
    throw file_fault(path, fmt::format("the file is larger than the limit of {} MiB", most_bytes >> 20));
  }
  return std::move(*text);
}

void write_new_file(const std::string& path, std::string_view text) {
  std::FILE* file = create_file(native_path(path));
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
