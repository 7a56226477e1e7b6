// The types and primitives of formulas-inl.h over Highway's vectors. It is included once for each
// instruction set, inside that set's namespace, so it has no include guard.

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kGroupLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
inline constexpr size_t kVectorLanes = hn::MaxLanes(Floats());

#define MOTE_LANE HWY_INLINE HWY_MAYBE_UNUSED

#if MOTE_FLUSHES_IN_SOFTWARE
#include "kernel/flushed_lanes-inl.h"
#else
struct F {
  MOTE_LANE F(hn::Vec<Floats> lanes) : v(lanes) {}
  MOTE_LANE F(float value) : v(hn::Set(Floats(), value)) {}
  hn::Vec<Floats> v;
};

MOTE_LANE F operator+(F a, F b) { return hn::Add(a.v, b.v); }
MOTE_LANE F operator-(F a, F b) { return hn::Sub(a.v, b.v); }
MOTE_LANE F operator*(F a, F b) { return hn::Mul(a.v, b.v); }
MOTE_LANE F operator/(F a, F b) { return hn::Div(a.v, b.v); }

// What flushed_lanes-inl.h would keep track of.
MOTE_LANE F whole_number(hn::Vec<Floats> lanes, int /*most*/ = 0) { return lanes; }
MOTE_LANE F one_of(hn::Vec<Floats> lanes, F /*a*/, F /*b*/) { return lanes; }
MOTE_LANE hn::Vec<Floats> unflushed(F a) { return a.v; }
#endif

// Unsigned, so that it wraps on the scalar target too.
struct I {
  MOTE_LANE I(hn::Vec<Words> lanes) : v(lanes) {}
  MOTE_LANE I(int32_t value) : v(hn::Set(Words(), static_cast<uint32_t>(value))) {}
  hn::Vec<Words> v;
};

struct M {
  hn::Mask<Floats> m;
};

MOTE_LANE hn::Vec<Ints> signed_lanes(I a) { return hn::BitCast(Ints(), a.v); }
MOTE_LANE I from_signed(hn::Vec<Ints> a) { return hn::BitCast(Words(), a); }
MOTE_LANE I bits_of(F a) { return hn::BitCast(Words(), a.v); }
MOTE_LANE I bits_of(I a) { return a; }
MOTE_LANE I bits_of(M a) { return hn::BitCast(Words(), hn::VecFromMask(Floats(), a.m)); }
MOTE_LANE F float_of_bits(I a) { return hn::BitCast(Floats(), a.v); }
MOTE_LANE M truth_of_bits(I a) { return {hn::RebindMask(Floats(), hn::MaskFromVec(a.v))}; }

MOTE_LANE M operator<(F a, F b) { return {hn::Lt(a.v, b.v)}; }
MOTE_LANE M operator<=(F a, F b) { return {hn::Le(a.v, b.v)}; }
MOTE_LANE M operator==(F a, F b) { return {hn::Eq(a.v, b.v)}; }

MOTE_LANE I operator+(I a, I b) { return hn::Add(a.v, b.v); }
MOTE_LANE I operator-(I a, I b) { return hn::Sub(a.v, b.v); }
MOTE_LANE I operator*(I a, I b) { return hn::Mul(a.v, b.v); }
MOTE_LANE I operator&(I a, I b) { return hn::And(a.v, b.v); }
MOTE_LANE I operator|(I a, I b) { return hn::Or(a.v, b.v); }
MOTE_LANE I operator^(I a, I b) { return hn::Xor(a.v, b.v); }
MOTE_LANE M operator<(I a, I b) {
  return {hn::RebindMask(Floats(), hn::Lt(signed_lanes(a), signed_lanes(b)))};
}
MOTE_LANE M operator==(I a, I b) { return {hn::RebindMask(Floats(), hn::Eq(a.v, b.v))}; }

MOTE_LANE M operator&&(M a, M b) { return {hn::And(a.m, b.m)}; }
MOTE_LANE M operator!(M a) { return {hn::Not(a.m)}; }

MOTE_LANE F pick(M which, F yes, F no) { return one_of(hn::IfThenElse(which.m, yes.v, no.v), yes, no); }
MOTE_LANE I pick(M which, I yes, I no) { return bits_of(pick(which, float_of_bits(yes), float_of_bits(no))); }
MOTE_LANE bool all(M truth) { return hn::AllTrue(Floats(), truth.m); }

// Each gives `b` when either is NaN. Only x86 and WebAssembly have that as one instruction.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
MOTE_LANE F lesser(F a, F b) { return hn::Min(a.v, b.v); }
MOTE_LANE F greater(F a, F b) { return hn::Max(a.v, b.v); }
#elif HWY_TARGET == HWY_WASM
MOTE_LANE F lesser(F a, F b) { return one_of({wasm_f32x4_pmin(b.v.raw, a.v.raw)}, a, b); }
MOTE_LANE F greater(F a, F b) { return one_of({wasm_f32x4_pmax(b.v.raw, a.v.raw)}, a, b); }
#else
MOTE_LANE F lesser(F a, F b) { return pick(a < b, a, b); }
MOTE_LANE F greater(F a, F b) { return pick(b < a, a, b); }
#endif

// Or else NaN.
MOTE_LANE F zero_if_finite(F a) { return whole_number(hn::Sub(a.v, a.v)); }
MOTE_LANE F square_root(F a) { return hn::Sqrt(a.v); }
MOTE_LANE F round_down(F a) { return whole_number(hn::Floor(a.v)); }
MOTE_LANE F convert(I a) { return whole_number(hn::ConvertTo(Floats(), signed_lanes(a)), 31); }
// Highway's conversion spends three more instructions on values that are out of range.
MOTE_LANE I truncate(F in_range) {
#if HWY_TARGET == HWY_AVX3
  return hn::Vec<Words>{_mm512_maskz_cvttps_epi32(0xffff, in_range.v.raw)};
#elif HWY_TARGET == HWY_AVX2
  return hn::Vec<Words>{_mm256_cvttps_epi32(in_range.v.raw)};
#else
  return from_signed(hn::ConvertTo(Ints(), unflushed(in_range)));
#endif
}

MOTE_LANE I shift_left(I a, I n) { return hn::Shl(a.v, n.v); }
MOTE_LANE I shift_right_signed(I a, I n) { return from_signed(hn::Shr(signed_lanes(a), signed_lanes(n))); }
template <int kBits>
MOTE_LANE I shift_left(I a) {
  return hn::ShiftLeft<kBits>(a.v);
}
template <int kBits>
MOTE_LANE I shift_right(I a) {
  return hn::ShiftRight<kBits>(a.v);
}

MOTE_LANE I divide_lanes(I a, I b) {
  std::array<int32_t, kVectorLanes> dividends{};
  std::array<int32_t, kVectorLanes> divisors{};
  hn::StoreU(signed_lanes(a), Ints(), dividends.data());
  hn::StoreU(signed_lanes(b), Ints(), divisors.data());
  for (size_t i = 0; i < kVectorLanes; ++i) dividends[i] = wrapping_divide(dividends[i], divisors[i]);
  return from_signed(hn::LoadU(Ints(), dividends.data()));
}

MOTE_LANE I load_lanes(const uint32_t* words) { return hn::LoadU(Words(), words); }
MOTE_LANE void store_lanes(I lanes, uint32_t* words) { hn::StoreU(lanes.v, Words(), words); }

#include "kernel/formulas-inl.h"
#undef MOTE_LANE
