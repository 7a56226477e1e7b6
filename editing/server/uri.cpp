#include "editing/server/uri.h"

#include <charconv>

#include "base/ascii.h"
#include "lang/embedded.h"
#include "lang/syntax/source_paths.h"

namespace mote::editing::lsp {
namespace {

// Windows takes this for the `//` before a server's name, and normal_path leaves it whole.
constexpr std::string_view kShare = R"(\\)";

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    uint8_t byte = 0;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    bytes += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return bytes;
}

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const char c : path) {
    const bool is_letter = lower_case(c) >= 'a' && lower_case(c) <= 'z';
    const auto byte = static_cast<uint8_t>(c);
    if (is_letter || std::string_view("0123456789-._~/:").find(c) != std::string_view::npos) {
      text += c;
    } else {
      text += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return text;
}

bool starts_with_drive(std::string_view path) {
  return path.size() > 2 && lower_case(path[0]) >= 'a' && lower_case(path[0]) <= 'z' &&
         path.substr(1, 2) == ":/";
}

}  // namespace

std::string path_of_uri(std::string_view uri) {
  if (lower_case(uri.substr(0, 6)) != "file:/") return lang::normal_path(percent_decoded(uri));
  std::string path = percent_decoded(uri.substr(5));
  if (path.starts_with("//localhost/")) path.erase(2, 9);
  if (path.starts_with("///")) path.erase(0, 2);
  if (path.starts_with("//")) path.replace(0, 2, kShare);
  if (starts_with_drive(std::string_view(path).substr(1))) path = lower_case(path[1]) + path.substr(2);
  return lang::normal_path(path);
}

std::string folder_of_uri(std::string_view uri) { return path_of_uri(uri) + "/"; }

std::string uri_of_path(std::string_view path) {
  if (path.starts_with(kShare)) return "file://" + percent_encoded(path.substr(kShare.size()));
  if (starts_with_drive(path)) return "file:///" + percent_encoded(path);
  return (path.starts_with('/') ? "file://" : "") + percent_encoded(path);
}

bool is_on_disk(std::string_view path) {
  return path.starts_with('/') || path.starts_with(kShare) || starts_with_drive(path);
}

std::string_view folder_part(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

std::optional<std::string_view> own_text(std::string_view path) {
  const std::string_view folder = folder_part(path);
  if (folder != "mote:/library/" && folder != "mote:/prelude/") return std::nullopt;
  for (const lang::EmbeddedFile& file :
       folder == "mote:/library/" ? lang::library_files() : lang::prelude_files()) {
    if (file.name == path.substr(folder.size())) return file.text;
  }
  return std::nullopt;
}

}  // namespace mote::editing::lsp
