// Moving values between lanes. Highway 1.0.3 does each of these through memory on WebAssembly, a byte at a
// time, though that has an instruction for it. It is included once for each instruction set.
#if defined(MOTE_KERNEL_SHUFFLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_KERNEL_SHUFFLES_INL_H
#undef MOTE_KERNEL_SHUFFLES_INL_H
#else
#define MOTE_KERNEL_SHUFFLES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace mote::kernel::HWY_NAMESPACE::shuffles {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<uint32_t, 16>;
using Lanes = hn::Vec<Tag>;

#if HWY_TARGET == HWY_WASM

using Order = Lanes;

HWY_INLINE Lanes look_up_bytes(Lanes table, Lanes places) {
  return {wasm_i8x16_swizzle(table.raw, places.raw)};
}
HWY_INLINE Order order_of(Lanes sources) {
  return sources * hn::Set(Tag(), 0x04040404) + hn::Set(Tag(), 0x03020100);
}
HWY_INLINE Lanes reordered(Lanes lanes, Order order) { return look_up_bytes(lanes, order); }

template <class MaskTag>
HWY_INLINE uint32_t bits_of(MaskTag /*tag*/, hn::Mask<MaskTag> mask) {
  return wasm_i32x4_bitmask(mask.raw);
}

#else

using Order = decltype(hn::IndicesFromVec(Tag(), Lanes()));

// Within each 16 bytes.
HWY_INLINE HWY_MAYBE_UNUSED Lanes look_up_bytes(Lanes table, Lanes places) {
  return hn::TableLookupBytes(table, places);
}
// Each lane names the lane that it is to take.
HWY_INLINE HWY_MAYBE_UNUSED Order order_of(Lanes sources) { return hn::IndicesFromVec(Tag(), sources); }
HWY_INLINE HWY_MAYBE_UNUSED Lanes reordered(Lanes lanes, Order order) {
  return hn::TableLookupLanes(lanes, order);
}

// One for each lane, the first lowest.
template <class MaskTag>
HWY_INLINE uint32_t bits_of(MaskTag tag, hn::Mask<MaskTag> mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return hn::MaxLanes(tag) > 8 ? bytes[0] | uint32_t{bytes[1]} << 8 : bytes[0];
}

#endif

}  // namespace mote::kernel::HWY_NAMESPACE::shuffles
HWY_AFTER_NAMESPACE();

#endif
