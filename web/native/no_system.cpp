// What the C and C++ libraries would ask of a system. With these, a module imports only its own callbacks.
#include <cstddef>
#include <cstdint>

extern "C" {

void emscripten_notify_memory_growth(size_t /*memory*/) {}

// The importers' libraries can print and read the environment. Mote has them do neither.
constexpr uint16_t kNoSuchFile = 8;
uint16_t __wasi_fd_close(uint32_t /*file*/) { return kNoSuchFile; }
uint16_t __wasi_fd_seek(uint32_t /*file*/, int64_t /*by*/, uint8_t /*from*/, uint64_t* /*place*/) {
  return kNoSuchFile;
}
uint16_t __wasi_fd_write(uint32_t /*file*/, const void* /*parts*/, size_t /*count*/, size_t* /*written*/) {
  return kNoSuchFile;
}
char* getenv(const char* /*name*/) { return nullptr; }

// A trap reaches JavaScript as an exception, with a stack trace.
[[noreturn]] void abort() { __builtin_trap(); }
[[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
[[noreturn]] void __abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// By its linker's name, since its declaration differs from one libc++ to the next.
[[noreturn]] void verbose_abort(const char* format, ...) __asm__("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

}  // extern "C"
