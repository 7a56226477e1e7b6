#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "base/paths.h"
#include "platform/platform.h"

namespace mote::tool::platform {
namespace {

// Global, as the control handler can reach nothing else.
struct Console {
  HANDLE keyboard = nullptr;
  HANDLE display = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD keyboard_mode = 0;
  DWORD display_mode = 0;
  bool knows_codes = false;
  UINT code_page = 0;
  std::string_view leave;
  std::atomic<bool> raw = false;
  ConsoleSize size_when_borrowed;
} console;

std::atomic<bool> interrupt_came = false;
std::atomic<const wchar_t*> unfinished_file = nullptr;

std::string to_utf8(std::wstring_view wide) {
  std::string text(wide.size() * 3, '\0');
  const int length = WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                         static_cast<int>(text.size()), nullptr, nullptr);
  text.resize(static_cast<size_t>(length));
  return text;
}

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

// Windows removes no file that is open, so the streams are closed first.
void remove_unfinished_file() {
  const wchar_t* file = unfinished_file.exchange(nullptr);
  if (file == nullptr) return;
  _fcloseall();
  DeleteFileW(file);
}

// Closing the console ends the process as soon as this returns.
BOOL WINAPI on_interrupt(DWORD kind) {
  if (!interrupt_came.exchange(true) && kind != CTRL_CLOSE_EVENT) return TRUE;
  remove_unfinished_file();
  close_console();
  return FALSE;
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  console.code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  console.knows_codes = GetConsoleMode(console.display, &console.display_mode) != 0 &&
                        SetConsoleMode(console.display, console.display_mode | ENABLE_PROCESSED_OUTPUT |
                                                            ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
  std::atexit([] {
    std::fflush(nullptr);
    if (console.knows_codes) SetConsoleMode(console.display, console.display_mode);
    SetConsoleOutputCP(console.code_page);
  });

  // `argv` is in the system's code page, which cannot hold every glyph or file name.
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(wide[i]));
  LocalFree(wide);
  return arguments;
}

bool stdin_is_terminal() { return is_console(STD_INPUT_HANDLE); }
bool stdout_is_terminal() { return is_console(STD_OUTPUT_HANDLE); }
bool stderr_is_terminal() { return is_console(STD_ERROR_HANDLE); }

void catch_interrupts() { SetConsoleCtrlHandler(on_interrupt, TRUE); }
bool interrupted() { return interrupt_came; }

void exit_if_interrupted() {
  if (interrupted()) std::exit(static_cast<int>(STATUS_CONTROL_C_EXIT));
}

void remove_on_sudden_exit(const std::filesystem::path* file) {
  unfinished_file = file != nullptr ? file->c_str() : nullptr;
}

// Here a new file takes its rights from its folder.
void copy_owner(const std::filesystem::path& /*from*/, const std::filesystem::path& /*to*/) {}

Input::Input(const std::string& path)
    : descriptor_(path.empty() ? _fileno(stdin) : _wopen(native_path(path).c_str(), _O_RDONLY)) {
  if (descriptor_ < 0 || _setmode(descriptor_, _O_BINARY) < 0) problem_ = last_system_error();
}

Input::~Input() {
  if (descriptor_ > 0) _close(descriptor_);
}

std::string Input::read_some() {
  std::array<char, 16384> buffer{};
  if (!problem_.empty() || interrupted()) return {};
  const int count = _read(descriptor_, buffer.data(), static_cast<unsigned>(buffer.size()));
  if (count < 0) problem_ = last_system_error();
  return {buffer.data(), static_cast<size_t>(std::max(count, 0))};
}

bool open_console(std::string_view enter, std::string_view leave) {
  console.keyboard = GetStdHandle(STD_INPUT_HANDLE);
  if (GetConsoleMode(console.keyboard, &console.keyboard_mode) == 0 || !console.knows_codes) return false;
  // Without the extended flags the console would keep the mouse for selecting text.
  SetConsoleMode(console.keyboard, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS |
                                       ENABLE_VIRTUAL_TERMINAL_INPUT);
  console.leave = leave;
  console.raw = true;
  catch_interrupts();
  write_console(enter);
  return true;
}

// A console echoes keys only while something reads them.
bool borrow_console(std::string_view enter, std::string_view leave) {
  if (!console.knows_codes) return false;
  console.size_when_borrowed = console_size();
  console.leave = leave;
  console.raw = true;
  catch_interrupts();
  write_console(enter);
  return true;
}

bool wait_undisturbed(int milliseconds) {
  Sleep(static_cast<DWORD>(std::max(milliseconds, 0)));
  return !interrupted() && console_size() == console.size_when_borrowed;
}

void close_console() {
  if (!console.raw.exchange(false)) return;
  write_console(console.leave);
  if (console.keyboard == nullptr) return;
  FlushConsoleInputBuffer(console.keyboard);
  SetConsoleMode(console.keyboard, console.keyboard_mode);
}

ConsoleSize console_size() {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  if (GetConsoleScreenBufferInfo(console.display, &info) == 0) return {};
  return {info.srWindow.Right - info.srWindow.Left + 1, info.srWindow.Bottom - info.srWindow.Top + 1};
}

void write_console(std::string_view bytes) {
  DWORD written = 0;
  while (!bytes.empty() &&
         WriteFile(console.display, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0) {
    bytes.remove_prefix(written);
  }
}

ConsoleInput read_console(int timeout_ms) {
  ConsoleInput input;
  if (WaitForSingleObject(console.keyboard, static_cast<DWORD>(timeout_ms)) != WAIT_OBJECT_0) return input;
  std::array<INPUT_RECORD, 256> records{};
  DWORD count = 0;
  input.closed = ReadConsoleInputW(console.keyboard, records.data(), records.size(), &count) == 0;
  std::wstring typed;
  for (DWORD i = 0; i < count; ++i) {
    const KEY_EVENT_RECORD& key = records[i].Event.KeyEvent;
    if (records[i].EventType == WINDOW_BUFFER_SIZE_EVENT) input.disturbed = true;
    if (records[i].EventType == KEY_EVENT && key.bKeyDown != 0 && key.uChar.UnicodeChar != 0) {
      typed += key.uChar.UnicodeChar;
    }
  }
  input.bytes = to_utf8(typed);
  return input;
}

}  // namespace mote::tool::platform
