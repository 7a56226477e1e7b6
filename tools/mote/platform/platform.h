// All that the command needs of the operating system beyond the C++ library.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mote::tool::platform {

// Makes the standard streams carry UTF-8 bytes unchanged, and gives the arguments after the program's name.
std::vector<std::string> start_process(int argc, char** argv);

bool stdout_is_terminal();
bool stderr_is_terminal();

// From now on Ctrl-C and the like only set `interrupted()`, so that the command can tidy up. A second one
// ends the process at once. A signal that the process was started to ignore stays ignored.
void catch_interrupts();
bool interrupted();
// Ends the process as the interrupt would have, if there was one.
void exit_if_interrupted();

// A file to remove if the process has to end at once. It must outlive the next call; null for none.
void remove_on_sudden_exit(const std::filesystem::path* file);

struct ConsoleSize {
  int columns = 80;
  int rows = 24;
};

struct ConsoleInput {
  std::string bytes;
  bool disturbed = false;  // It was resized, or others have used it while the process was suspended.
  bool closed = false;
};

// Takes the console over: keys come unbuffered and unechoed. `enter` is written now and after each
// suspension; `leave` before each suspension, on closing and on a crash. Both must outlive the console.
// Also catches interrupts. False if there is no console.
bool open_console(std::string_view enter, std::string_view leave);
void close_console();
ConsoleSize console_size();
void write_console(std::string_view bytes);
// Returns early for input, a resize or an interrupt.
ConsoleInput read_console(int timeout_ms);

}  // namespace mote::tool::platform
