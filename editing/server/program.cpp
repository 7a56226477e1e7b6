#include "editing/server/program.h"

#include <algorithm>

#include "editing/server/uri.h"
#include "kernel/compile.h"
#include "script/machine.h"

namespace mote::editing::lsp {

Program::Program(File root, const Reader& read, Encoding encoding)
    : root_(std::move(root)), encoding_(encoding) {
  lang::Source source{.name = root_.path, .text = text().plain()};
  if (!folder_part(root_.path).empty() && !own_text(root_.path)) {
    source.read_import = [&](const std::string& path, std::string& why_not) -> std::optional<std::string> {
      const File& file = imported_[path] = read(path, why_not);
      return file.text ? std::optional(file.text->plain()) : std::nullopt;
    };
  }
  analysis_ = lang::analyse(source);
}

bool Program::imports(const std::string& path, const std::string& identity) const {
  return imported_.contains(path) || std::ranges::any_of(imported_, [&](const auto& entry) {
           return entry.second.identity() == identity;
         });
}

bool Program::is_current(const Reader& read) const {
  return std::ranges::all_of(imported_, [&](const auto& entry) {
    const File& was = entry.second;
    std::string why_not;
    const File now = read(was.path, why_not);
    return now.identity() == was.identity() &&
           (now.text == was.text || (now.text && was.text && now.text->plain() == was.text->plain()));
  });
}

const lang::Block* Program::parent_of(const lang::Block& block) const {
  return block.parent ? &analysis_.blocks[*block.parent] : nullptr;
}

uint32_t Program::offset_of(Position position) const {
  return std::min(text().offset_of(position), static_cast<uint32_t>(source().size()));
}

const File& Program::file(uint32_t number) {
  if (number == analysis_.root) return root_;
  const auto [entry, is_new] = files_.try_emplace(number);
  if (!is_new) return entry->second;
  const lang::AnalysedFile& analysed = analysis_.files[number];
  const auto imported = imported_.find(analysed.name);
  if (analysed.origin == lang::Origin::User && imported != imported_.end() && imported->second.text)
    return entry->second = imported->second;
  std::string path(kOwnScheme);
  path += analysed.origin == lang::Origin::Prelude ? "prelude/" : "library/";
  path += analysed.name.substr(folder_part(analysed.name).size());
  return entry->second = {std::move(path), std::make_shared<Text>(analysed.text, encoding_)};
}

Location Program::locate(Range range) {
  const File& found = file(range.file);
  return {found.path, found.text->span_of(range.begin, range.end)};
}

const Tokens& Program::tokens() {
  if (!tokens_) tokens_.emplace(source());
  return *tokens_;
}

const kernel::Program* Program::compiled() {
  if (compiled_) return compiled_->get();
  compiled_.emplace();
  if (analysis_.module == nullptr) return nullptr;
  Memory* memory = std::pmr::new_delete_resource();
  *compiled_ = kernel::compile(*analysis_.module, {}, memory, analysis_.diagnostics);
  if (*compiled_ && script::has_script(*analysis_.module))
    script::compile(*analysis_.module, {}, memory, analysis_.diagnostics);
  return compiled_->get();
}

std::span<const Diagnostic> Program::diagnostics() {
  compiled();
  return analysis_.diagnostics.all();
}

}  // namespace mote::editing::lsp
