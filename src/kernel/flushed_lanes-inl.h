// The floats of vector_lanes-inl.h where the processor has no mode that flushes denormals. It is included
// there, so it has no include guard.
//
// A flush costs four instructions, so each value carries a bound that proves most of them needless. Formulas
// are inlined, so the bounds are constants and the compiler drops all that is not used.

inline constexpr int kLeastExponent = -126;
inline constexpr int kNoBound = 1000;
// A float is a multiple of its leading bit, shifted down by this many.
inline constexpr int kFractionBits = 23;

struct F {
  MOTE_LANE F(hn::Vec<Floats> lanes, int least_exponent = kLeastExponent)
      : v(lanes), rough(lanes), least(least_exponent) {}
  MOTE_LANE F(float value) : F(hn::Set(Floats(), value)) {
    if (!__builtin_constant_p(value)) return;
    never_zero = value != 0;
    least = never_zero ? static_cast<int>(std::bit_cast<uint32_t>(value) >> kFractionBits & 255) - 127 : 127;
    most = std::isfinite(value) ? (never_zero ? least + 1 : 0) : kNoBound;
  }

  hn::Vec<Floats> v;
  hn::Vec<Floats> rough;  // Before it was flushed.
  int least;              // No lane but a zero is nearer to zero than 2 to this power.
  int most = kNoBound;    // No lane is farther than 2 to this power.
  bool never_zero = false;
};

MOTE_LANE F result_of(hn::Vec<Floats> lanes, int least) {
  if (least >= kLeastExponent) return {lanes, least};
  const auto size = hn::BitCast(Ints(), hn::Abs(lanes));
  const auto denormal_part = hn::IfThenElseZero(hn::Lt(size, hn::Set(Ints(), 1 << kFractionBits)), size);
  F result(hn::Xor(lanes, hn::BitCast(Floats(), denormal_part)));
  result.rough = lanes;
  return result;
}

// Whether adding a denormal to it changes nothing.
MOTE_LANE bool swamps_denormals(F a) { return a.never_zero && a.least > kLeastExponent + kFractionBits + 2; }

// To cancel a term that is not zero, the other must be at least half as large.
MOTE_LANE int least_of_sum(F a, F b) {
  if (swamps_denormals(a)) return a.least - kFractionBits - 1;
  if (swamps_denormals(b)) return b.least - kFractionBits - 1;
  const int cancelled = (a.least < b.least ? b.least : a.least) - kFractionBits - 1;
  const int alone = a.least < b.least ? a.least : b.least;
  return cancelled < alone ? cancelled : alone;
}

MOTE_LANE hn::Vec<Floats> term(F a, F other) { return swamps_denormals(other) ? a.rough : a.v; }

MOTE_LANE F operator+(F a, F b) { return result_of(hn::Add(term(a, b), term(b, a)), least_of_sum(a, b)); }
MOTE_LANE F operator-(F a, F b) { return result_of(hn::Sub(term(a, b), term(b, a)), least_of_sum(a, b)); }
MOTE_LANE F operator*(F a, F b) { return result_of(hn::Mul(a.v, b.v), a.least + b.least); }
MOTE_LANE F operator/(F a, F b) { return result_of(hn::Div(a.v, b.v), a.least - b.most); }

MOTE_LANE F whole_number(hn::Vec<Floats> lanes, int most = kNoBound) {
  F result(lanes, 0);
  result.most = most;
  return result;
}

MOTE_LANE F one_of(hn::Vec<Floats> lanes, F a, F b) {
  F result(lanes, a.least < b.least ? a.least : b.least);
  result.most = a.most < b.most ? b.most : a.most;
  return result;
}

// For a use that takes a denormal as zero anyway.
MOTE_LANE hn::Vec<Floats> unflushed(F a) { return a.rough; }
