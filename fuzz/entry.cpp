#include "targets/targets.h"

// A broken promise is an exception that nothing catches, which libFuzzer takes for a crash.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  mote::fuzz::MOTE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
