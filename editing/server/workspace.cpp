#include "editing/server/workspace.h"

#include <algorithm>

#include "base/encoding.h"
#include "editing/server/uri.h"

namespace mote::editing::lsp {
namespace {

// A path from the host, spelled as one from a URI is.
std::string as_known(const std::string& path) { return path_of_uri(uri_of_path(path)); }

}  // namespace

std::string Workspace::identity_of(const std::string& path) const {
  return host_.real_path && is_on_disk(path) ? as_known(host_.real_path(path)) : path;
}

std::string Workspace::real_folder(std::string_view folder) const {
  std::string real = identity_of(std::string(folder));
  if (!real.ends_with('/')) real += '/';
  return real;
}

const std::string* Workspace::open_name(const std::string& path, const std::string& identity) const {
  auto open = documents_.find(path);
  if (open == documents_.end())
    open = std::ranges::find_if(documents_,
                                [&](const auto& entry) { return entry.second.identity == identity; });
  return open != documents_.end() ? &open->first : nullptr;
}

const Document* Workspace::document_for(const std::string& path) const {
  const std::string* name = open_name(path, documents_.contains(path) ? path : identity_of(path));
  return name != nullptr ? &documents_.at(*name) : nullptr;
}

std::string Workspace::path_of(std::string_view uri) const {
  std::string path = path_of_uri(uri);
  const std::string_view folder = folder_part(path);
  if (!host_.copy_of_own_file || folder.empty()) return path;
  const std::string name = path.substr(folder_part(folder.substr(0, folder.size() - 1)).size());
  std::string own = std::string(kOwnScheme) + name;
  const std::optional<std::string_view> text = own_text(own);
  const std::optional<std::string> copy = text ? host_.copy_of_own_file(name, *text) : std::nullopt;
  return copy && identity_of(as_known(*copy)) == identity_of(path) ? own : path;
}

std::string Workspace::uri_of(const std::string& path) const {
  if (const Document* open = document_for(path)) return open->uri;
  const std::optional<std::string_view> text = own_text(path);
  if (!text || !host_.copy_of_own_file) return uri_of_path(path);
  return uri_of_path(host_.copy_of_own_file(path.substr(kOwnScheme.size()), *text).value_or(path));
}

void Workspace::put(const std::string& uri, int64_t version, std::string as_edited) {
  const std::string path = path_of(uri);
  documents_[path] = {uri, version, std::move(as_edited), identity_of(path)};
  note_change(path);
}

void Workspace::close(const std::string& path) {
  documents_.erase(path);
  note_change(path);
}

void Workspace::note_change(const std::string& path) {
  const std::string identity = identity_of(path);
  for (auto& [_, document] : documents_) {
    if (!document.program || !document.program->imports(path, identity)) continue;
    document.program.reset();
    document.is_reported = false;
  }
}

File Workspace::read(const std::string& path, std::string& why_not) {
  return read(path, identity_of(path), {}, why_not);
}

File Workspace::read(const std::string& path, const std::string& identity, const Texts& changed,
                     std::string& why_not) {
  const auto with_text = [&](std::string_view text) {
    return File{path, std::make_shared<Text>(text, encoding), identity};
  };
  if (const auto found = changed.find(identity); found != changed.end())
    return {path, found->second, identity};
  if (const std::string* name = open_name(path, identity)) {
    Document& document = documents_.at(*name);
    if (!document.text) document.text = std::make_shared<Text>(document.as_edited, encoding);
    return {path, document.text, identity};
  }
  if (const std::optional<std::string_view> text = own_text(path)) return with_text(*text);
  const std::optional<std::string> bytes =
      host_.read_file && is_on_disk(path) ? host_.read_file(path, why_not) : std::nullopt;
  if (!bytes) return {path, nullptr, identity};
  // One that is too large may have been cut short, so it must stay too large.
  if (bytes->size() > lang::Limits().source_bytes) return with_text(std::string(bytes->size(), ' '));
  return with_text(plain_text(*bytes).text);
}

Program::Reader Workspace::import_reader(const std::string& root, const Texts& changed) {
  return [this, &changed, folder = real_folder(folder_part(root))](const std::string& path,
                                                                   std::string& why_not) {
    const std::string identity = identity_of(path);
    if (identity.starts_with(folder)) return read(path, identity, changed, why_not);
    why_not = "it is outside the folders that imports may come from";
    return File{path, nullptr, identity};
  };
}

std::shared_ptr<Program> Workspace::program(const std::string& path) {
  const auto open = documents_.find(path);
  if (open == documents_.end()) return program_with(path, {});
  Document& document = open->second;
  // An editor may watch no files, or tell of a change late.
  if (document.program && !document.program->is_current(import_reader(path, {}))) {
    document.program.reset();
    document.is_reported = false;
  }
  if (!document.program) document.program = program_with(path, {});
  return document.program;
}

std::shared_ptr<Program> Workspace::program_with(const std::string& path, const Texts& changed) {
  std::string why_not;
  File root = read(path, identity_of(path), changed, why_not);
  return root.text ? std::make_shared<Program>(std::move(root), import_reader(path, changed), encoding)
                   : nullptr;
}

std::vector<std::string> Workspace::files_under(std::string_view folder) const {
  std::set<std::string> paths;
  for (const auto& [path, _] : documents_) {
    if (path.starts_with(folder)) paths.insert(path);
  }
  if (host_.list_files && is_on_disk(folder)) {
    for (const std::string& path : host_.list_files(std::string(folder))) paths.insert(as_known(path));
  }
  return {paths.begin(), paths.end()};
}

std::vector<std::string> Workspace::files_around(const std::string& path) const {
  std::set<std::string> searched = folders;
  std::set<std::string> paths;
  // The search of a folder follows no link to another, so it is the real paths that tell what it holds.
  const std::string identity = identity_of(path);
  const auto holds_it = [&](const std::string& folder) { return identity.starts_with(real_folder(folder)); };
  if (is_on_disk(path) && std::ranges::none_of(folders, holds_it)) {
    for (const std::string_view own : std::set{folder_part(path), folder_part(identity)}) {
      searched.emplace(own);
      // A program imports only from its folder and below, so these and their imports are all the others.
      for (std::string_view above = own; host_.list_files_directly_in && is_on_disk(above);
           above = folder_part(above.substr(0, above.size() - 1))) {
        for (const std::string& found : host_.list_files_directly_in(std::string(above)))
          paths.insert(as_known(found));
      }
    }
  }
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
