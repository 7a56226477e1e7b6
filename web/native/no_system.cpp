// What the C and C++ libraries would ask of a system. With these, a module imports only its own callbacks.
#include <cstddef>

extern "C" {

void emscripten_notify_memory_growth(size_t /*memory*/) {}

// A trap reaches JavaScript as an exception, with a stack trace.
[[noreturn]] void abort() { __builtin_trap(); }
[[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
[[noreturn]] void __abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// By its linker's name, since its declaration differs from one libc++ to the next.
[[noreturn]] void verbose_abort(const char* format, ...) __asm__("_ZNSt3__222__libcpp_verbose_abortEPKcz");
void verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

}  // extern "C"
