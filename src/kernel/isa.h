#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace mote::kernel {

// An instruction set. Highway's own choice is global to the process, so each world carries one of these.
struct Isa {
  std::string_view name;  // "scalar", "sse4", "avx2", "avx512", "neon" or "simd128".
  int64_t target = 0;     // Highway's bit for it.
};

// Those that this build has and this processor runs, best first. The last is "scalar".
std::vector<Isa> available_isas();
Isa best_isa();
// Takes "best" too.
std::optional<Isa> find_isa(std::string_view name);

}  // namespace mote::kernel

// In the HWY_ONCE part of a *_simd.cpp file: the address of `symbol` as compiled for `isa`.
// NEON, under whichever name this Highway has for it, is the static target. So is WebAssembly's SIMD, which
// is built alone: there "scalar" is the same code.
#define MOTE_FOR_ISA(isa, symbol)                                       \
  ::mote::kernel::pick_for_isa<decltype(&HWY_STATIC_DISPATCH(symbol))>( \
      (isa), {{HWY_AVX3, HWY_CHOOSE_AVX3(symbol)},                      \
              {HWY_AVX2, HWY_CHOOSE_AVX2(symbol)},                      \
              {HWY_SSE4, HWY_CHOOSE_SSE4(symbol)},                      \
              {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(symbol)},        \
              {0, HWY_CHOOSE_FALLBACK(symbol)}})

namespace mote::kernel {

template <class Pointer>
Pointer pick_for_isa(Isa isa, std::initializer_list<std::pair<int64_t, Pointer>> builds) {
  for (const auto& [target, pointer] : builds) {
    if (target == isa.target && pointer != nullptr) return pointer;
  }
  return (builds.end() - 1)->second;
}

}  // namespace mote::kernel
