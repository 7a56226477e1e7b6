#include "kernel/isa.h"

#include <hwy/targets.h>

#include <array>

namespace mote::kernel {
namespace {

// Newer Highways keep the name HWY_NEON for processors with AES, which a Raspberry Pi 4 lacks.
#ifdef HWY_NEON_WITHOUT_AES
constexpr int64_t kNeonTarget = HWY_NEON_WITHOUT_AES;
#else
constexpr int64_t kNeonTarget = HWY_NEON;
#endif

constexpr Isa kScalarIsa{"scalar", 0};
constexpr std::array<Isa, 5> kVectorIsas{{{"avx512", HWY_AVX3},
                                          {"avx2", HWY_AVX2},
                                          {"sse4", HWY_SSE4},
                                          {"neon", kNeonTarget},
                                          {"simd128", HWY_WASM}}};

// What the compiler takes for granted is not asked about, since older Highways deny NEON without AES.
bool runs_here(Isa isa) {
  const int64_t built = HWY_TARGETS;
  const int64_t granted = HWY_STATIC_TARGET;
  if (isa.target == granted) return true;
  return built != granted && (built & hwy::SupportedTargets() & isa.target) != 0;
}

}  // namespace

std::vector<Isa> available_isas() {
  std::vector<Isa> isas;
  for (const Isa isa : kVectorIsas) {
    if (runs_here(isa)) isas.push_back(isa);
  }
  isas.push_back(kScalarIsa);
  return isas;
}

Isa best_isa() {
  for (const Isa isa : kVectorIsas) {
    if (runs_here(isa)) return isa;
  }
  return kScalarIsa;
}

std::optional<Isa> find_isa(std::string_view name) {
  if (name == "best") return best_isa();
  if (name == kScalarIsa.name) return kScalarIsa;
  for (const Isa isa : kVectorIsas) {
    if (isa.name == name && runs_here(isa)) return isa;
  }
  return std::nullopt;
}

}  // namespace mote::kernel
