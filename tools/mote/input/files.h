// Paths are UTF-8 on every system.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote::tool {

// A folder does not count.
bool file_exists(const std::string& path);
// Neither a folder, a pipe nor a device.
bool is_plain_file(const std::string& path);
// Whether `path`, with links followed, lies in or under `folder`.
bool is_inside(const std::string& path, const std::string& folder);
std::string folder_of(const std::string& path);
// The name without its folder and extension.
std::string stem_of(const std::string& path);
// In any letter case. `extension` is lower case, with its dot.
bool has_extension(std::string_view path, std::string_view extension);

// Gives nothing, and the reason, for a file that cannot be read or is longer than `most_bytes`.
std::optional<std::string> try_read_file(const std::string& path, size_t most_bytes, std::string& why_not);
// These two throw Fault.
std::string read_file(const std::string& path, size_t most_bytes);
void write_new_file(const std::string& path, std::string_view text);

}  // namespace mote::tool
