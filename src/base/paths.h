// Paths are UTF-8 on every system, until they are handed to it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mote {

// Empty for a name that no file can have.
std::filesystem::path native_path(std::string_view path);
// With `/` between its parts.
std::string path_text(const std::filesystem::path& path);

}  // namespace mote
