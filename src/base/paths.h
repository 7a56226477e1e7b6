// Paths are UTF-8 on every system, until they are handed to it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace mote {

// Empty for a name that no file can have.
std::filesystem::path native_path(std::string_view path);
// With `/` between its parts.
std::string path_text(const std::filesystem::path& path);

// Opens a new file for writing. Null, with errno set, if it cannot or if the name is taken.
std::FILE* create_file(const std::filesystem::path& path);
// What errno means.
std::string last_system_error();

}  // namespace mote
