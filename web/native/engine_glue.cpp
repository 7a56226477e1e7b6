// JavaScript cannot make a C function pointer. So each callback of mote.h is an import from the module
// "mote", and `mote_callback` gives its address. `user` is the number by which JavaScript finds the function.
#include "mote/mote.h"

#define MOTE_IMPORT(name) __attribute__((import_module("mote"), import_name(name)))

extern "C" {

MOTE_IMPORT("read") bool mote_host_read(void* user, const char* path, const void** bytes, size_t* count);
MOTE_IMPORT("print") void mote_host_print(void* user, const char* line, size_t bytes);
MOTE_IMPORT("event") void mote_host_event(void* user, const mote_event* event);
MOTE_IMPORT("extern") bool mote_host_extern(void* user, const mote_value* arguments, mote_value* result);
MOTE_IMPORT("bitmap")
const uint8_t* mote_host_bitmap(void* user, uint32_t glyph, int32_t width, int32_t height);
MOTE_IMPORT("tile") int32_t mote_host_tile(void* user, uint32_t glyph, bool narrow);

// In the order of CALLBACKS, in web/package/src/native/engine.ts.
__attribute__((export_name("mote_callback"))) void* mote_callback(int32_t which) {
  switch (which) {
    case 0: return reinterpret_cast<void*>(mote_host_read);
    case 1: return reinterpret_cast<void*>(mote_host_print);
    case 2: return reinterpret_cast<void*>(mote_host_event);
    case 3: return reinterpret_cast<void*>(mote_host_extern);
    case 4: return reinterpret_cast<void*>(mote_host_bitmap);
    case 5: return reinterpret_cast<void*>(mote_host_tile);
    default: return nullptr;
  }
}

}  // extern "C"
