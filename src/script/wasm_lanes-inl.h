// Highway 1.0.3 has no 64-bit floats on WebAssembly. This stands in for as much of it as lanes_simd.cpp uses,
// with the compiler's own vectors. It is included inside that file's namespace, so it has no include guard.

namespace hn {

template <class Lane>
struct Tag {
  using Vector [[gnu::vector_size(16)]] = Lane;
};

template <class Lane, size_t kMostLanes>
using CappedTag = Tag<Lane>;
template <class Lane, class OtherTag>
using Rebind = Tag<Lane>;
template <class OtherTag>
using RebindToSigned = Tag<int64_t>;
template <class AnyTag>
using Vec = typename AnyTag::Vector;

using Words = Tag<uint64_t>;
using Bits = Vec<Words>;  // As a mask, each lane is all ones or all zeros.
using Floats = Vec<Tag<double>>;

HWY_INLINE constexpr size_t Lanes(Words) { return 2; }
HWY_INLINE Bits Set(Words, uint64_t value) { return Bits{value, value}; }
HWY_INLINE Bits Zero(Words) { return Bits{}; }
HWY_INLINE Bits LoadU(Words, const uint64_t* from) { return Bits(wasm_v128_load(from)); }
HWY_INLINE void StoreU(Bits lanes, Words, uint64_t* to) { wasm_v128_store(to, v128_t(lanes)); }
HWY_INLINE bool AllTrue(Words, Bits mask) { return wasm_i64x2_all_true(v128_t(mask)); }
HWY_INLINE bool AllFalse(Words, Bits mask) { return !wasm_v128_any_true(v128_t(mask)); }
HWY_INLINE Bits And(Bits a, Bits b) { return a & b; }
HWY_INLINE Bits Or(Bits a, Bits b) { return a | b; }
HWY_INLINE Bits Xor(Bits a, Bits b) { return a ^ b; }
HWY_INLINE Bits AndNot(Bits a, Bits b) { return ~a & b; }
HWY_INLINE Floats Sqrt(Floats a) { return Floats(wasm_f64x2_sqrt(v128_t(a))); }

// clang-format off
template <class T, class V> HWY_INLINE Vec<T> BitCast(T, V lanes) { return Vec<T>(lanes); }
template <class T> HWY_INLINE Bits VecFromMask(T, Bits mask) { return mask; }
template <class V> HWY_INLINE V Add(V a, V b) { return a + b; }
template <class V> HWY_INLINE V Sub(V a, V b) { return a - b; }
template <class V> HWY_INLINE V Mul(V a, V b) { return a * b; }
template <class V> HWY_INLINE V Div(V a, V b) { return a / b; }
template <class V> HWY_INLINE Bits Eq(V a, V b) { return Bits(a == b); }
template <class V> HWY_INLINE Bits Lt(V a, V b) { return Bits(a < b); }
template <class V> HWY_INLINE Bits Le(V a, V b) { return Bits(a <= b); }
template <class V> HWY_INLINE Bits Gt(V a, V b) { return Bits(a > b); }
// clang-format on

template <class V>
HWY_INLINE V IfThenElse(Bits mask, V yes, V no) {
  return V(wasm_v128_bitselect(v128_t(yes), v128_t(no), v128_t(mask)));
}

}  // namespace hn
