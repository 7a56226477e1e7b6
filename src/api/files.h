#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Paths are UTF-8.
namespace mote::api {

// At most `limit` + 1 bytes, so that the caller can tell a file that is too long without holding all of it.
std::optional<std::string> read_file(std::string_view path, size_t limit, std::string& why_not);

// The same for a plain file that lies under one of `roots` once links are followed.
std::optional<std::string> read_file_under(std::span<const std::string> roots, std::string_view path,
                                           size_t limit, std::string& why_not);

std::string with_forward_slashes(std::string_view path);
std::string folder_of(std::string_view path);

}  // namespace mote::api
