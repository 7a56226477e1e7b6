#pragma once

#include <string>
#include <vector>

namespace mote::testing_support {

struct Command {
  std::vector<std::string> arguments;    // The program first; it is looked for on PATH.
  std::string folder;                    // Where it runs. Empty for here.
  std::vector<std::string> environment;  // NAME=VALUE sets a variable; NAME alone removes it.
};

struct Outcome {
  int status = 0;  // As a shell gives it: 128 plus the signal, if one ended the program.
  std::string out;
  std::string err;
};

// Runs it with no input. A program that hangs is ended by SIGALRM after two minutes.
Outcome run_process(const Command& command);

// For the child of a fork.
[[noreturn]] void become(const Command& command);
int shell_status(int wait_status);

}  // namespace mote::testing_support
