// Paths are UTF-8 on every system.
#pragma once

#include <string>
#include <string_view>

namespace mote::tool {

// A folder does not count.
bool file_exists(const std::string& path);
// Neither a folder, a pipe nor a device.
bool is_plain_file(const std::string& path);
// The name without its folder and extension.
std::string stem_of(const std::string& path);
// In any letter case. `extension` is lower case, with its dot.
bool has_extension(std::string_view path, std::string_view extension);

// These two throw Fault.
std::string read_file(const std::string& path, size_t most_bytes);
void write_new_file(const std::string& path, std::string_view text);

}  // namespace mote::tool
