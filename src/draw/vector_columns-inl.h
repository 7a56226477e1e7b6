// What drawing's vector loops share. It is included once for each instruction set.
#if defined(MOTE_DRAW_VECTOR_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_DRAW_VECTOR_COLUMNS_INL_H
#undef MOTE_DRAW_VECTOR_COLUMNS_INL_H
#else
#define MOTE_DRAW_VECTOR_COLUMNS_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "kernel/shuffles-inl.h"
#include "sim/batch.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace shuffles = kernel::HWY_NAMESPACE::shuffles;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
inline constexpr size_t kVectorLanes = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;
using Mask = hn::Mask<decltype(kFloats)>;

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Words every(uint32_t word) { return hn::Set(kWords, word); }

// Both are for numbers from 0 to 2^31.
HWY_INLINE Floats to_floats(Words words) { return hn::ConvertTo(kFloats, hn::BitCast(kInts, words)); }
HWY_INLINE Words to_words(Floats floats) { return hn::BitCast(kWords, hn::ConvertTo(kInts, floats)); }

// For numbers from 0 to 2^22. Highway's conversion takes five instructions, to give the same past that.
HWY_INLINE Words nearest_words(Floats floats) {
  return hn::And(hn::BitCast(kWords, floats + all(0x1p23F)), every(0x7fffff));
}

// 0, 1, 2...
HWY_INLINE auto first_lanes() {
  static constexpr std::array<int32_t, 16> kNumbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::LoadU(kInts, kNumbers.data());
}

// A colour's bytes are worked on in pairs, each in one half of a word.
HWY_INLINE Words even_bytes(Words words) { return hn::And(words, every(0x00ff00ff)); }
HWY_INLINE Words odd_bytes(Words words) { return even_bytes(hn::ShiftRight<8>(words)); }

HWY_INLINE Words pair_products(Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Or(hn::And(a, every(0xffff)) * hn::And(b, every(0xffff)),
                hn::And(a, every(0xffff0000)) * hn::ShiftRight<16>(b));
#else
  constexpr hn::Repartition<uint16_t, decltype(kWords)> kHalves;
  return hn::BitCast(kWords, hn::BitCast(kHalves, a) * hn::BitCast(kHalves, b));
#endif
}

// Each half, to the nearest whole number.
HWY_INLINE Words over_255(Words pairs) {
  const Words biased = pairs + every(0x00800080);
#if HWY_TARGET == HWY_SCALAR
  return odd_bytes(biased + odd_bytes(biased));
#else
  constexpr hn::Repartition<uint16_t, decltype(kWords)> kHalves;
  return hn::BitCast(kWords, hn::MulHigh(hn::BitCast(kHalves, biased), hn::Set(kHalves, 257)));
#endif
}

// From a Color to a Word.
HWY_INLINE Words in_memory_order(Words colors) {
  alignas(16) static constexpr std::array<uint32_t, 4> kReversed{0x00010203, 0x04050607, 0x08090a0b,
                                                                 0x0c0d0e0f};
  return shuffles::look_up_bytes(colors, hn::LoadDup128(kWords, kReversed.data()));
}

template <class T>
HWY_INLINE Words words_at(sim::Column<T> column, size_t lane) {
  return column.constant() ? every(column.words[0]) : hn::LoadU(kWords, column.words + lane);
}

HWY_INLINE Floats floats_at(sim::Column<float> column, size_t lane) {
  return hn::BitCast(kFloats, words_at(column, lane));
}

HWY_INLINE uint32_t bits_of(Mask mask) { return shuffles::bits_of(kFloats, mask); }

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
