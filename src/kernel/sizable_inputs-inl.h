// Where denormals are flushed in software, the flushes would take longer than the commonest formulas. Those
// have no need of any if their inputs are sizable, which is quicker to check. It is included once for each
// instruction set, by lanes_simd.cpp.

#if MOTE_FLUSHES_IN_SOFTWARE

// A sizable number is zero, or at least 2 to this power. Four of them can be combined, and a place added.
inline constexpr int kSizableExponent = -25;

// The set of inputs to check.
// clang-format off
template <auto kFormula> inline constexpr size_t kChecked = 0;
template <> inline constexpr size_t kChecked<MultiplyThenMove> = 0b0111;
template <> inline constexpr size_t kChecked<AddThenMove> = 0b0111;
template <> inline constexpr size_t kChecked<AddMultiplyThenMove> = 0b01111;
template <> inline constexpr size_t kChecked<Wane> = 0b1100;
// clang-format on

template <auto kFormula, class Places>
HWY_INLINE bool are_sizable(const Places& operands) {
  // Doubling drops the sign, and taking one away then makes a zero the largest.
  const auto rank = [](const uint32_t* words) { return (load_lanes(words) + load_lanes(words) - 1).v; };
  auto least = hn::Set(Words(), UINT32_MAX);
#pragma GCC unroll 7
  for (size_t i = 0; i < operands.in.size(); ++i) {
    if ((kChecked<kFormula> >> i & 1) == 0) continue;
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

template <auto kFormula, class... Inputs>
HWY_INLINE auto on_sizable(Inputs... inputs) {
  return [&]<size_t... kAt>(std::index_sequence<kAt...>) __attribute__((always_inline)) {
    return kFormula(known_as < (kChecked<kFormula> >> kAt & 1) != 0 > (inputs)...);
  }(std::index_sequence_for<Inputs...>());
}

template <auto kFormula, class Result, class... Inputs>
constexpr auto sizable_form(Result (*)(Inputs...)) {
  return on_sizable<kFormula, Inputs...>;
}

template <auto kFormula, size_t kInputs, size_t kOutputs>
HWY_INLINE bool apply_if_sizable(const Operands<kInputs, kOutputs>& operands) {
  if constexpr (kChecked<kFormula> != 0) {
    if (!are_sizable<kFormula>(operands)) return false;
    apply<sizable_form<kFormula>(kFormula)>(operands, kFormula, std::make_index_sequence<kInputs>());
  }
  return kChecked<kFormula> != 0;
}

#else

template <auto kFormula, class Places>
HWY_INLINE bool apply_if_sizable(const Places& /*operands*/) {
  return false;
}

#endif
