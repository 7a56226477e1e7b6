// The paths by which a source names other files: its imports and its images.
#pragma once

#include <string>
#include <string_view>

namespace mote::lang {

// Resolves `.` and `..`, so that one file has one path.
std::string normal_path(std::string_view path);
bool is_relative_name(std::string_view name);
std::string path_beside(std::string_view path, std::string_view name);

}  // namespace mote::lang
