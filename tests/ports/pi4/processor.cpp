#include <hwy/targets.h>

#include <cstdlib>

int64_t hwy::SupportedTargets() { return HWY_NEON_WITHOUT_AES | HWY_EMU128 | HWY_SCALAR; }

void hwy::Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) { std::abort(); }
