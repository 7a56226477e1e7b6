#include "editing/server/workspace.h"

#include <algorithm>

#include "base/encoding.h"
#include "editing/server/uri.h"

namespace mote::editing::lsp {

std::string Workspace::path_of(std::string_view uri) const {
  std::string path = path_of_uri(uri);
  const std::string_view folder = folder_part(path);
  if (!host_.copy_of_own_file || folder.empty()) return path;
  const std::string name = path.substr(folder_part(folder.substr(0, folder.size() - 1)).size());
  std::string own = std::string(kOwnScheme) + name;
  const std::optional<std::string_view> text = own_text(own);
  const std::optional<std::string> copy = text ? host_.copy_of_own_file(name, *text) : std::nullopt;
  return copy && path_of_uri(uri_of_path(*copy)) == path ? own : path;
}

std::string Workspace::uri_of(const std::string& path) const {
  if (const auto open = documents_.find(path); open != documents_.end()) return open->second.uri;
  const std::optional<std::string_view> text = own_text(path);
  if (!text || !host_.copy_of_own_file) return uri_of_path(path);
  return uri_of_path(host_.copy_of_own_file(path.substr(kOwnScheme.size()), *text).value_or(path));
}

void Workspace::put(const std::string& uri, int64_t version, std::string as_edited) {
  const std::string path = path_of(uri);
  documents_[path] = {uri, version, std::move(as_edited)};
  note_change(path);
}

void Workspace::close(const std::string& path) {
  documents_.erase(path);
  note_change(path);
}

void Workspace::note_change(const std::string& path) {
  for (auto& [_, document] : documents_) {
    if (!document.program || !document.program->imports(path)) continue;
    document.program.reset();
    document.is_reported = false;
  }
}

File Workspace::read(const std::string& path, std::string& why_not) {
  if (const auto open = documents_.find(path); open != documents_.end()) {
    Document& document = open->second;
    if (!document.text) document.text = std::make_shared<Text>(document.as_edited, encoding);
    return {path, document.text};
  }
  if (const std::optional<std::string_view> text = own_text(path))
    return {path, std::make_shared<Text>(*text, encoding)};
  std::optional<std::string> bytes =
      host_.read_file && is_on_disk(path) ? host_.read_file(path, why_not) : std::nullopt;
  if (!bytes) return {path, nullptr};
  // One that is too large may have been cut short, so it must stay too large.
  if (bytes->size() > lang::Limits().source_bytes)
    return {path, std::make_shared<Text>(std::string(bytes->size(), ' '), encoding)};
  return {path, std::make_shared<Text>(plain_text(*bytes).text, encoding)};
}

std::shared_ptr<Program> Workspace::program(const std::string& path) {
  const auto open = documents_.find(path);
  if (open == documents_.end()) return program_with(path, {});
  if (!open->second.program) open->second.program = program_with(path, {});
  return open->second.program;
}

std::shared_ptr<Program> Workspace::program_with(const std::string& path, const Texts& changed) {
  const auto reader = [&](const std::string& wanted, std::string& why_not) {
    const auto found = changed.find(wanted);
    return found != changed.end() ? File{wanted, found->second} : read(wanted, why_not);
  };
  std::string why_not;
  File root = reader(path, why_not);
  return root.text ? std::make_shared<Program>(std::move(root), reader, encoding) : nullptr;
}

std::vector<std::string> Workspace::files_under(std::string_view folder) const {
  std::set<std::string> paths;
  for (const auto& [path, _] : documents_) {
    if (path.starts_with(folder)) paths.insert(path);
  }
  if (host_.list_files && is_on_disk(folder)) {
    for (const std::string& path : host_.list_files(std::string(folder)))
      paths.insert(path_of_uri(uri_of_path(path)));
  }
  return {paths.begin(), paths.end()};
}

std::vector<std::string> Workspace::files_around(const std::string& path) const {
  std::set<std::string> searched = folders;
  if (is_on_disk(path) &&
      std::ranges::none_of(folders, [&](const std::string& folder) { return path.starts_with(folder); }))
    searched.emplace(folder_part(path));
  std::set<std::string> paths;
  for (const auto& [open, _] : documents_) paths.insert(open);
  for (const std::string& folder : searched) {
    for (std::string& found : files_under(folder)) paths.insert(std::move(found));
  }
  return {paths.begin(), paths.end()};
}

Program& Workspace::library() {
  if (!library_) {
    const File root{"std", std::make_shared<Text>("import \"std\"\n", encoding)};
    library_ = std::make_unique<Program>(root, nullptr, encoding);
  }
  return *library_;
}

}  // namespace mote::editing::lsp
