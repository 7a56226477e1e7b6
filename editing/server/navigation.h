// Where a name is defined, and where it is used.
#pragma once

#include <optional>
#include <vector>

#include "editing/server/workspace.h"

namespace mote::editing::lsp {

// Of the name or the import at the offset.
std::optional<Location> definition_at(Program& program, uint32_t offset);

// The occurrences in `program` of what `owner` knows as `symbol`.
std::vector<const lang::Occurrence*> occurrences_in(Program& program, Program& owner, lang::SymbolId symbol);

// `owner` and the other programs that have the file which defines the symbol. Only files that hold `word` are
// tried.
std::vector<std::shared_ptr<Program>> programs_that_see(Workspace& workspace,
                                                        const std::shared_ptr<Program>& owner,
                                                        lang::SymbolId symbol, std::string_view word);

std::vector<Location> references_at(Workspace& workspace, const std::shared_ptr<Program>& program,
                                    uint32_t offset, bool with_definition);

}  // namespace mote::editing::lsp
