// The files that the editor has open, which come before those on disk, and the programs made of them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editing/server/program.h"
#include "editing/server/server.h"

namespace mote::editing::lsp {

struct Document {
  std::string uri;  // As the editor spells it.
  int64_t version = 0;
  std::string as_edited;
  std::string identity;
  std::shared_ptr<const Text> text;  // These two are null until they are needed.
  std::shared_ptr<Program> program;
  bool is_reported = false;  // The editor has the diagnostics of `program`.
};

class Workspace {
 public:
  using Texts = std::map<std::string, std::shared_ptr<const Text>>;  // By identity.

  explicit Workspace(Host host) : host_(std::move(host)) {}

  Encoding encoding = Encoding::Utf16;
  std::set<std::string> folders;  // The editor's, each with a last `/`.

  // A copy of one of Mote's own files has that file's path.
  std::string path_of(std::string_view uri) const;
  // The editor's own, if it has the file open by any name.
  std::string uri_of(const std::string& path) const;
  // The file as it is open by this name, or else by another. Null if it is not.
  const Document* document_for(const std::string& path) const;

  // Opens it, or gives it a new text.
  void put(const std::string& uri, int64_t version, std::string as_edited);
  void close(const std::string& path);
  // Forgets what was worked out from this file.
  void note_change(const std::string& path);

  std::map<std::string, Document>& documents() { return documents_; }

  // Null if the file is neither open nor readable. Imports that are not open count as they are on disk now.
  std::shared_ptr<Program> program(const std::string& path);
  // The same, as it would be if some files had these texts.
  std::shared_ptr<Program> program_with(const std::string& path, const Texts& changed);
  File read(const std::string& path, std::string& why_not);

  // The sources in a folder and below it, open or not, in order.
  std::vector<std::string> files_under(std::string_view folder) const;
  // All that are open or in the editor's folders; and, if none of those holds `path`, those near it and those
  // in the folders above it.
  std::vector<std::string> files_around(const std::string& path) const;

  // A program that imports all of the library.
  Program& library();

 private:
  std::string identity_of(const std::string& path) const;
  // With a last `/`, as `folder` has.
  std::string real_folder(std::string_view folder) const;
  // The key of `document_for`, or null.
  const std::string* open_name(const std::string& path, const std::string& identity) const;
  File read(const std::string& path, const std::string& identity, const Texts& changed, std::string& why_not);
  // Keeps to the root's folder, as `mote check` does. `changed` must outlive it.
  Program::Reader import_reader(const std::string& root, const Texts& changed);

  Host host_;
  std::map<std::string, Document> documents_;
  std::unique_ptr<Program> library_;
};

}  // namespace mote::editing::lsp
