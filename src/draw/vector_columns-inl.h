// What drawing's vector loops share. It is included once for each instruction set.
#if defined(MOTE_DRAW_VECTOR_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_DRAW_VECTOR_COLUMNS_INL_H
#undef MOTE_DRAW_VECTOR_COLUMNS_INL_H
#else
#define MOTE_DRAW_VECTOR_COLUMNS_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "sim/batch.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> kFloats;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;
using Mask = hn::Mask<decltype(kFloats)>;

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Words every(uint32_t word) { return hn::Set(kWords, word); }

// Both are for numbers from 0 to 2^31.
HWY_INLINE Floats to_floats(Words words) { return hn::ConvertTo(kFloats, hn::BitCast(kInts, words)); }
HWY_INLINE Words to_words(Floats floats) { return hn::BitCast(kWords, hn::ConvertTo(kInts, floats)); }

template <class T>
HWY_INLINE Words words_at(sim::Column<T> column, size_t lane) {
  return column.constant() ? every(column.words[0]) : hn::LoadU(kWords, column.words + lane);
}

HWY_INLINE Floats floats_at(sim::Column<float> column, size_t lane) {
  return hn::BitCast(kFloats, words_at(column, lane));
}

HWY_INLINE uint32_t bits_of(Mask mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(kFloats, mask, bytes.data());
  return hn::Lanes(kFloats) > 8 ? bytes[0] | uint32_t{bytes[1]} << 8 : bytes[0];
}

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
