// Where denormals are flushed in software, the flushes would take longer than the commonest formulas. Those
// have no need of any if their inputs are sizable, which is quicker to check. It is included once for each
// instruction set, by lanes_simd.cpp.

#if MOTE_FLUSHES_IN_SOFTWARE

// A sizable number is zero, or at least 2 to this power. Four of them can be combined, and a place added.
inline constexpr int kSizableExponent = -25;

// Sets of inputs: those to check, and those that vary in the formula's usual use.
struct UsualInputs {
  size_t checked = 0;
  size_t varying = 0;
};

// clang-format off
template <auto kFormula> inline constexpr UsualInputs kUsual;
template <> inline constexpr UsualInputs kUsual<MultiplyThenMove>{0b0111, 0b1001};
template <> inline constexpr UsualInputs kUsual<AddThenMove>{0b0111, 0b1001};
template <> inline constexpr UsualInputs kUsual<AddMultiplyThenMove>{0b01111, 0b10001};
template <> inline constexpr UsualInputs kUsual<Wane>{0b1100, 0b0011};
// clang-format on

template <auto kFormula, class Places>
HWY_INLINE bool are_sizable(const Places& operands) {
  // Doubling drops the sign, and taking one away then makes a zero the largest.
  const auto rank = [](const uint32_t* words) { return (load_lanes(words) + load_lanes(words) - 1).v; };
  auto least = hn::Set(Words(), UINT32_MAX);
#pragma GCC unroll 7
  for (size_t i = 0; i < operands.in.size(); ++i) {
    if ((kUsual<kFormula>.checked >> i & 1) == 0) continue;
    const uint32_t* words = operands.in[i].words;
    least = hn::Min(least, rank(words));
    if (operands.in[i].step == 0) continue;
    for (const uint32_t* end = words + operands.lanes; words < end; words += kGroupLanes) {
#pragma GCC unroll 4
      for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) least = hn::Min(least, rank(words + at));
    }
  }
  return all(I(126 + kSizableExponent) < shift_right<24>(I(least)));
}

template <bool kSizable, class T>
HWY_INLINE T known_as(T input) {
  if constexpr (kSizable) input.least = kSizableExponent;
  return input;
}

// The inputs that do not vary stay in registers.
template <auto kFormula, class Result, class... Inputs, size_t... kAt, class Places>
HWY_INLINE bool apply_if_sizable(Places operands, Result (*)(Inputs...), std::index_sequence<kAt...>) {
  constexpr UsualInputs kSets = kUsual<kFormula>;
  const size_t varying = ((size_t{operands.in[kAt].step != 0} << kAt) | ...);
  if (kSets.checked == 0 || varying != kSets.varying || !are_sizable<kFormula>(operands)) return false;
  const std::array<I, sizeof...(Inputs)> steady{load_lanes(operands.in[kAt].words)...};
  for (size_t lane = 0; lane < operands.lanes; lane += kGroupLanes) {
#pragma GCC unroll 4
    for (size_t at = 0; at < kGroupLanes; at += kVectorLanes) {
      const std::array<I, sizeof...(Inputs)> in{
          (kSets.varying >> kAt & 1) != 0 ? load_lanes(operands.in[kAt].words + lane + at) : steady[kAt]...};
      store_result(kFormula(known_as<((kSets.checked >> kAt & 1) != 0)>(as<Inputs>(in[kAt]))...),
                   operands.out, lane + at);
    }
  }
  return true;
}

#endif
