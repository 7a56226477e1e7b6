// A rename is tried on copies of the files first, and refused unless every name still means what it meant.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "editing/server/workspace.h"

namespace mote::editing::lsp {

// It says why, to the user.
class RenameRefused : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// Both throw RenameRefused.
const lang::Occurrence& renameable_at(Program& program, uint32_t offset);
// By path.
std::map<std::string, std::vector<Edit>> rename_at(Workspace& workspace,
                                                   const std::shared_ptr<Program>& program, uint32_t offset,
                                                   std::string new_name);

}  // namespace mote::editing::lsp
