#include "support/terminal_process.h"

#include <poll.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <utmp.h>

#include <array>
#include <chrono>
#include <csignal>
#include <stdexcept>

namespace mote::testing_support {
namespace {

constexpr std::chrono::seconds kPatience{20};

winsize window_size(int columns, int rows) {
  return {static_cast<unsigned short>(rows), static_cast<unsigned short>(columns), 0, 0};
}

// libvterm garbles a character that is split between two writes, so a last one that may be is held back.
size_t whole_characters(std::string_view bytes) {
  for (size_t back = 1; back <= 3 && back <= bytes.size(); ++back) {
    const auto byte = static_cast<unsigned char>(bytes[bytes.size() - back]);
    const size_t length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : byte >= 0xc0 ? 2 : 0;
    if (length > back) return bytes.size() - back;
  }
  return bytes.size();
}

}  // namespace

TerminalProcess::TerminalProcess(Command command, int columns, int rows) : screen_(columns, rows) {
  const winsize size = window_size(columns, rows);
  if (openpty(&master_, &slave_, nullptr, nullptr, &size) != 0)
    throw std::runtime_error("no pseudo-terminal");
  command.environment.insert(command.environment.begin(), {"TERM=xterm-256color", "COLORTERM=truecolor",
                                                           "LC_ALL=C.UTF-8", "NO_COLOR", "LINES", "COLUMNS"});
  child_ = fork();
  if (child_ < 0) throw std::runtime_error("cannot start a process");
  if (child_ == 0) {
    close(master_);
    login_tty(slave_);
    become(command);
  }
}

TerminalProcess::~TerminalProcess() {
  if (!status_) {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(slave_);
  close(master_);
}

void TerminalProcess::type(std::string_view bytes) const {
  if (write(master_, bytes.data(), bytes.size()) < 0) throw std::runtime_error("cannot type");
}

void TerminalProcess::move_mouse(Place place) { type(screen_.mouse_move(place)); }

void TerminalProcess::mouse_button(int button, bool pressed) { type(screen_.mouse_button(button, pressed)); }

void TerminalProcess::click(Place place, int button) {
  move_mouse(place);
  mouse_button(button, true);
  mouse_button(button, false);
}

void TerminalProcess::resize(int columns, int rows) {
  screen_.resize(columns, rows);
  const winsize size = window_size(columns, rows);
  ioctl(master_, TIOCSWINSZ, &size);
}

void TerminalProcess::send_signal(int signal) const { kill(child_, signal); }

bool TerminalProcess::read_output(int timeout_ms) {
  pollfd source{master_, POLLIN, 0};
  std::array<char, 8192> buffer{};
  const ssize_t count = poll(&source, 1, timeout_ms) > 0 ? read(master_, buffer.data(), buffer.size()) : 0;
  if (count <= 0) return false;
  output_.append(buffer.data(), static_cast<size_t>(count));
  const std::string_view fresh = std::string_view(output_).substr(shown_bytes_);
  const size_t whole = whole_characters(fresh);
  screen_.feed(fresh.substr(0, whole));
  shown_bytes_ += whole;
  return true;
}

bool TerminalProcess::wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    // The rest of a frame follows at once; a program that never pauses is cut off.
    int reads = 0;
    while (read_output(reads == 0 ? 10 : 2) && reads < 32) ++reads;
  }
  return true;
}

bool TerminalProcess::wait_for(std::string_view text) {
  return wait_until([&] { return screen_.text().find(text) != std::string::npos; });
}

bool TerminalProcess::wait_for_no(std::string_view text) {
  return wait_until([&] { return screen_.text().find(text) == std::string::npos; });
}

std::optional<int> TerminalProcess::wait_for_exit() {
  wait_until([&] {
    int status = 0;
    if (!status_ && waitpid(child_, &status, WNOHANG) == child_) status_ = shell_status(status);
    return status_.has_value();
  });
  while (status_ && read_output(20)) {
  }
  return status_;
}

bool TerminalProcess::cooked() const {
  termios settings{};
  tcgetattr(slave_, &settings);
  return (settings.c_lflag & ECHO) != 0 && (settings.c_lflag & ICANON) != 0;
}

}  // namespace mote::testing_support
