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

bool stdin_is_terminal();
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

// Gives `to` the owner and the group of `from`, as far as this user may.
void copy_owner(const std::filesystem::path& from, const std::filesystem::path& to);

// A file, a pipe or with no path standard input, read as its bytes come.
class Input {
 public:
  explicit Input(const std::string& path);
  ~Input();
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  // Empty at the end, after a failure and after an interrupt.
  std::string read_some();
  // Empty while all is well.
  const std::string& problem() const { return problem_; }

 private:
  int descriptor_ = 0;
  std::string problem_;
};

struct ConsoleSize {
  int columns = 80;
  int rows = 24;
  friend bool operator==(ConsoleSize, ConsoleSize) = default;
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
// As `open_console`, for showing something briefly: keys are not echoed, but wait for whatever reads next.
// `enter` is written once. A suspension waits for `close_console`. False too for a job in the background.
bool borrow_console(std::string_view enter, std::string_view leave);
// For a borrowed console. False, at once, after an interrupt, a resize or a request to suspend.
bool wait_undisturbed(int milliseconds);
void close_console();
ConsoleSize console_size();
void write_console(std::string_view bytes);
// Returns early for input, a resize or an interrupt.
ConsoleInput read_console(int timeout_ms);

}  // namespace mote::tool::platform
