#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Paths are UTF-8.
namespace mote::api {

inline constexpr std::string_view kOutsideRoots = "it is outside the folders that imports may come from";

// At most `limit` + 1 bytes, so that the caller can tell a file that is too long without holding all of it.
std::optional<std::string> read_file(std::string_view path, size_t limit, std::string& why_not);

// The same for a plain file that lies under one of `roots` once links are followed.
std::optional<std::string> read_file_under(std::span<const std::string> roots, std::string_view path,
                                           size_t limit, std::string& why_not);

// For paths that are not the disk's: whether `path` lies under one of `roots` going by their text alone.
bool is_named_under(std::span<const std::string> roots, std::string_view path);

std::string with_forward_slashes(std::string_view path);
std::string folder_of(std::string_view path);

}  // namespace mote::api
