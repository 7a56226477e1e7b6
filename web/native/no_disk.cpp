// Takes the place of the three files that reach for a disk, which would bring streams and locales into a
// module.
#include <algorithm>

#include "api/files.h"
#include "base/pending_file.h"
#include "lang/syntax/source_paths.h"

namespace mote {
namespace {

constexpr std::string_view kNoDisk = "WebAssembly has no disk";

}  // namespace

PendingFile::PendingFile(std::string_view /*path*/) : problem_(kNoDisk) {}
PendingFile::~PendingFile() = default;
void PendingFile::write(std::string_view /*bytes*/) {}
void PendingFile::commit() {}

}  // namespace mote

namespace mote::api {
namespace {

std::string as_folder(std::string_view path) {
  const std::string normal = lang::normal_path(path);
  return normal.empty() && !path.starts_with('/') ? normal : normal + '/';
}

bool lies_under(std::string_view path, std::string_view root) {
  const std::string file = as_folder(path);
  const std::string folder = as_folder(root);
  return file.starts_with('/') == folder.starts_with('/') && file.starts_with(folder) &&
         !std::string_view(file).substr(folder.size()).starts_with("../");
}

}  // namespace

std::optional<std::string> read_file(std::string_view /*path*/, size_t /*limit*/, std::string& why_not) {
  why_not = kNoDisk;
  return std::nullopt;
}

std::optional<std::string> read_file_under(std::span<const std::string> /*roots*/, std::string_view path,
                                           size_t limit, std::string& why_not) {
  return read_file(path, limit, why_not);
}

bool is_named_under(std::span<const std::string> roots, std::string_view path) {
  return std::ranges::any_of(roots, [&](const std::string& root) { return lies_under(path, root); });
}

std::string with_forward_slashes(std::string_view path) { return std::string(path); }

std::string folder_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "." : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

}  // namespace mote::api
