#include "editing/server/navigation.h"

#include <algorithm>
#include <set>

namespace mote::editing::lsp {
namespace {

bool is_seen_by_importers(const Program& program, const lang::Symbol& symbol) {
  using enum lang::SymbolKind;
  if (symbol.kind == Parameter) return symbol.container && program.symbol(*symbol.container).kind == Effect;
  return symbol.kind != Local && symbol.kind != OwnField && symbol.kind != Shared && symbol.kind != Emitter;
}

bool has_file(Program& program, const std::string& identity) {
  for (uint32_t file = 0; file < program.analysis().files.size(); ++file) {
    if (program.file(file).identity() == identity) return true;
  }
  return false;
}

}  // namespace

std::optional<Location> definition_at(Program& program, uint32_t offset) {
  for (const lang::Import& import : program.analysis().imports) {
    if (import.file && import.range.begin <= offset && offset <= import.range.end)
      return Location{program.file(*import.file).path, {}};
  }
  const lang::Occurrence* occurrence = program.analysis().occurrence_at(offset);
  if (occurrence == nullptr || !program.symbol(occurrence->symbol).definition) return std::nullopt;
  return program.locate(*program.symbol(occurrence->symbol).definition);
}

std::vector<const lang::Occurrence*> occurrences_in(Program& program, Program& owner, lang::SymbolId symbol) {
  const lang::Symbol& wanted = owner.symbol(symbol);
  const auto is_wanted = [&](lang::SymbolId id) {
    const lang::Symbol& other = program.symbol(id);
    if (&program == &owner) return id == symbol;
    return other.name == wanted.name && other.definition && wanted.definition &&
           other.definition->begin == wanted.definition->begin &&
           program.file(other.definition->file).identity() == owner.file(wanted.definition->file).identity();
  };
  std::vector<const lang::Occurrence*> found;
  for (const lang::Occurrence& occurrence : program.analysis().occurrences) {
    if (is_wanted(occurrence.symbol)) found.push_back(&occurrence);
  }
  return found;
}

std::vector<std::shared_ptr<Program>> programs_that_see(Workspace& workspace,
                                                        const std::shared_ptr<Program>& owner,
                                                        lang::SymbolId symbol, std::string_view word) {
  std::vector<std::shared_ptr<Program>> programs{owner};
  const lang::Symbol& wanted = owner->symbol(symbol);
  if (!wanted.definition || !is_seen_by_importers(*owner, wanted)) return programs;
  const std::string home = owner->file(wanted.definition->file).identity();
  for (const std::string& path : workspace.files_around(owner->path())) {
    std::string why_not;
    const File file = path == owner->path() ? File() : workspace.read(path, why_not);
    if (!file.text || file.text->plain().find(word) == std::string::npos) continue;
    std::shared_ptr<Program> program = workspace.program(path);
    if (program && has_file(*program, home)) programs.push_back(std::move(program));
  }
  return programs;
}

std::vector<Location> references_at(Workspace& workspace, const std::shared_ptr<Program>& program,
                                    uint32_t offset, bool with_definition) {
  const lang::Occurrence* asked = program->analysis().occurrence_at(offset);
  if (asked == nullptr) return {};
  const lang::Symbol& symbol = program->symbol(asked->symbol);
  std::map<std::string, std::string> names;  // The first that is met of each file.
  const auto locate = [&](Program& user, Range range) {
    Location place = user.locate(range);
    place.path = names.try_emplace(user.file(range.file).identity(), place.path).first->second;
    return place;
  };
  std::set<Location> found;
  for (const std::shared_ptr<Program>& other :
       programs_that_see(workspace, program, asked->symbol, symbol.name)) {
    for (const lang::Occurrence* occurrence : occurrences_in(*other, *program, asked->symbol))
      found.insert(locate(*other, occurrence->range));
  }
  if (symbol.definition && with_definition) found.insert(locate(*program, *symbol.definition));
  if (symbol.definition && !with_definition) found.erase(locate(*program, *symbol.definition));
  return {found.begin(), found.end()};
}

}  // namespace mote::editing::lsp
