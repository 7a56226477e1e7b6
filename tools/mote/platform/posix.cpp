#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <tuple>

#include "platform/platform.h"

namespace mote::tool::platform {
namespace {

// Global, as signal handlers can reach nothing else.
struct Console {
  int keyboard = -1;
  termios cooked{};
  std::string_view enter;
  std::string_view leave;
  std::array<int, 2> wake_pipe{-1, -1};  // Lets a handler on any thread end the wait for input.
  std::atomic<bool> raw = false;
  std::atomic<bool> borrowed = false;
  std::atomic<bool> disturbed = false;
  std::atomic<bool> suspend_wanted = false;
} console;

std::atomic<int> interrupt_signal = 0;
std::atomic<const char*> unfinished_file = nullptr;

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

// `nohup`, and a shell that starts a job in the background, ask for some signals to be ignored.
void handle_unless_ignored(int signal, void (*handler)(int)) {
  struct sigaction before{};
  sigaction(signal, nullptr, &before);
  if (before.sa_handler != SIG_IGN) handle(signal, handler);
}

void enter_raw_mode() {
  termios raw = console.cooked;
  raw.c_iflag &= ~static_cast<tcflag_t>(IXON | ICRNL | INLCR | ISTRIP);
  raw.c_lflag &= ~static_cast<tcflag_t>(ECHO | ICANON | IEXTEN);
  raw.c_lflag |= ISIG | NOFLSH;  // Ctrl-C must not cut a frame off in the middle of an escape sequence.
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(console.keyboard, TCSANOW, &raw);
  console.raw = true;
  write_console(console.enter);
}

// Safe in a signal handler.
void leave_raw_mode() {
  if (!console.raw.exchange(false)) return;
  write_console(console.leave);
  // Mouse reports on their way would land in the shell.
  if (!console.borrowed) tcflush(console.keyboard, TCIFLUSH);
  tcsetattr(console.keyboard, TCSANOW, &console.cooked);
}

void wake_reader() {
  const int saved_errno = errno;
  [[maybe_unused]] const ssize_t written = write(console.wake_pipe[1], "", 1);
  errno = saved_errno;
}

void die_by(int signal) {
  if (const char* file = unfinished_file.exchange(nullptr)) unlink(file);
  leave_raw_mode();
  handle(signal, SIG_DFL);
  raise(signal);
}

void on_interrupt(int signal) {
  if (interrupt_signal.exchange(signal) != 0) die_by(signal);
  wake_reader();
}

void on_console_signal(int signal) {
  (signal == SIGTSTP ? console.suspend_wanted : console.disturbed) = true;
  wake_reader();
}

void suspend() {
  leave_raw_mode();
  handle(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  handle(SIGTSTP, on_console_signal);
  enter_raw_mode();
  console.disturbed = true;
}

bool prepare_console(std::string_view leave) {
  if (tcgetattr(console.keyboard, &console.cooked) != 0 || pipe(console.wake_pipe.data()) != 0) return false;
  for (const int end : console.wake_pipe) fcntl(end, F_SETFL, O_NONBLOCK);
  console.leave = leave;
  catch_interrupts();
  for (const int signal : {SIGWINCH, SIGCONT}) handle(signal, on_console_signal);
  handle_unless_ignored(SIGTSTP, on_console_signal);
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) handle(signal, die_by);
  return true;
}

}  // namespace

std::vector<std::string> start_process(int argc, char** argv) {
  handle(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails like any other.
  return {argv + 1, argv + argc};
}

bool stdin_is_terminal() { return isatty(STDIN_FILENO) == 1; }
bool stdout_is_terminal() { return isatty(STDOUT_FILENO) == 1; }
bool stderr_is_terminal() { return isatty(STDERR_FILENO) == 1; }

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handle_unless_ignored(signal, on_interrupt);
  handle_unless_ignored(SIGQUIT, die_by);
}

bool interrupted() { return interrupt_signal != 0; }

void exit_if_interrupted() {
  if (!interrupted()) return;
  std::fflush(nullptr);
  die_by(interrupt_signal);
}

void remove_on_sudden_exit(const std::filesystem::path* file) {
  unfinished_file = file != nullptr ? file->c_str() : nullptr;
}

void copy_owner(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat status{};
  if (stat(from.c_str(), &status) != 0 || chown(to.c_str(), status.st_uid, status.st_gid) == 0) return;
  std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
}

Input::Input(const std::string& path)
    : descriptor_(path.empty() ? STDIN_FILENO : open(path.c_str(), O_RDONLY)) {
  if (descriptor_ < 0) problem_ = std::strerror(errno);
}

Input::~Input() {
  if (descriptor_ > STDIN_FILENO) close(descriptor_);
}

std::string Input::read_some() {
  constexpr int kLookForInterruptMs = 100;
  std::array<char, 16384> buffer{};
  while (problem_.empty() && !interrupted()) {
    pollfd source{descriptor_, POLLIN, 0};
    if (poll(&source, 1, kLookForInterruptMs) <= 0) continue;
    const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return {buffer.data(), static_cast<size_t>(count)};
    if (errno != EINTR && errno != EAGAIN)
      problem_ = errno == EISDIR ? "it is a folder" : std::strerror(errno);
  }
  return {};
}

bool open_console(std::string_view enter, std::string_view leave) {
  if (!stdout_is_terminal()) return false;
  // With stdin redirected, keys still come from the terminal that shows the output.
  console.keyboard = isatty(STDIN_FILENO) == 1 ? STDIN_FILENO : STDOUT_FILENO;
  if (!prepare_console(leave)) return false;
  console.enter = enter;
  enter_raw_mode();
  return true;
}

bool borrow_console(std::string_view enter, std::string_view leave) {
  console.keyboard = STDOUT_FILENO;
  const pid_t foreground = tcgetpgrp(STDOUT_FILENO);
  if ((foreground > 0 && foreground != getpgrp()) || !prepare_console(leave)) return false;
  termios quiet = console.cooked;
  quiet.c_lflag &= ~static_cast<tcflag_t>(ECHO | ECHONL);
  quiet.c_lflag |= NOFLSH;
  tcsetattr(console.keyboard, TCSANOW, &quiet);
  console.borrowed = true;
  console.raw = true;
  write_console(enter);
  return true;
}

bool wait_undisturbed(int milliseconds) {
  pollfd wake{console.wake_pipe[0], POLLIN, 0};
  poll(&wake, 1, std::max(milliseconds, 0));
  return !interrupted() && !console.disturbed && !console.suspend_wanted;
}

void close_console() {
  leave_raw_mode();
  for (const int signal : {SIGWINCH, SIGTSTP, SIGCONT}) handle_unless_ignored(signal, SIG_DFL);
  if (console.suspend_wanted.exchange(false)) raise(SIGTSTP);
}

ConsoleSize console_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
  return {size.ws_col, size.ws_row};
}

void write_console(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return;
    }
  }
}

ConsoleInput read_console(int timeout_ms) {
  std::array<pollfd, 2> sources{{{console.keyboard, POLLIN, 0}, {console.wake_pipe[0], POLLIN, 0}}};
  std::array<char, 4096> buffer{};
  ConsoleInput input;
  poll(sources.data(), sources.size(), timeout_ms);
  while (read(console.wake_pipe[0], buffer.data(), buffer.size()) > 0) {
  }
  if (sources[0].revents != 0) {
    const ssize_t count = read(console.keyboard, buffer.data(), buffer.size());
    if (count > 0) input.bytes.assign(buffer.data(), static_cast<size_t>(count));
    input.closed = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  }
  if (console.suspend_wanted.exchange(false)) suspend();
  input.disturbed = console.disturbed.exchange(false);
  return input;
}

}  // namespace mote::tool::platform
