#pragma once

#include <string>
#include <vector>

namespace mote::tool {

// Runs the subcommand that the arguments name, and gives the exit status. Throws what the subcommand throws.
int run_command_line(std::vector<std::string> arguments);

}  // namespace mote::tool
