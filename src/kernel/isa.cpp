#include "kernel/isa.h"

#include <hwy/targets.h>

#include <array>

namespace mote::kernel {
namespace {

constexpr Isa kScalarIsa{"scalar", 0};
constexpr std::array<Isa, 4> kVectorIsas{
    {{"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"neon", HWY_NEON}}};

bool runs_here(Isa isa) { return (hwy::SupportedTargets() & (HWY_TARGETS)&isa.target) != 0; }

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
