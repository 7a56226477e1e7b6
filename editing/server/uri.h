// Editors spell one file's URI in several ways, so the server knows a file by its path.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote::editing::lsp {

// The path of a file of Mote's own is this and its name, as in `mote:/library/beams.mote`.
inline constexpr std::string_view kOwnScheme = "mote:/";

// `/home/a b.mote`, `c:/a.mote` or `\\server/share/a.mote`. What is no `file:` URI keeps its scheme.
std::string path_of_uri(std::string_view uri);
// With a last `/`.
std::string folder_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

bool is_on_disk(std::string_view path);
// With its last `/`. Empty if it has none.
std::string_view folder_part(std::string_view path);

// The text of a file of Mote's own.
std::optional<std::string_view> own_text(std::string_view path);

}  // namespace mote::editing::lsp
