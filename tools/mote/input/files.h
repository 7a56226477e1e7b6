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
// The name without its folder and extension.
std::string stem_of(const std::string& path);
// In any letter case. `extension` is lower case, with its dot.
bool has_extension(std::string_view path, std::string_view extension);

// Also through links.
bool is_same_file(const std::string& one, const std::string& other);
// Whether the file is in the folder or below it, once links have been followed.
bool lies_under(const std::string& file, const std::string& folder);
// "." for a bare name.
std::string folder_of(const std::string& path);
// Of a file in the same folder as `path`.
std::string path_beside(const std::string& path, const std::string& name);

// Of a longer file than `most_bytes`, one byte more than that. On failure nothing, and the reason in
// `why_not`.
std::optional<std::string> try_to_read_file(const std::string& path, size_t most_bytes, std::string& why_not);

// These throw Fault.
void refuse_to_replace(const std::string& output, const std::string& input);
std::string read_file(const std::string& path, size_t most_bytes);
void write_new_file(const std::string& path, std::string_view text);

}  // namespace mote::tool
