#include <utility>

#include "script/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "script/lanes_simd.cpp"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace mote::script::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<uint64_t, kTile> kSlots;
constexpr hn::RebindToSigned<decltype(kSlots)> kInts;
constexpr hn::Rebind<double, decltype(kSlots)> kFloats;
using Vector = hn::Vec<decltype(kSlots)>;

template <class Floats>
HWY_INLINE Vector bits_of(Floats floats) {
  return hn::BitCast(kSlots, floats);
}

template <class Tag, class Mask>
HWY_INLINE Vector truth_of(Tag tag, Mask mask) {
  return hn::And(bits_of(hn::VecFromMask(tag, mask)), hn::Set(kSlots, 1));
}

HWY_INLINE Vector choose(Vector truth, Vector yes, Vector no) {
  return hn::IfThenElse(hn::Eq(truth, hn::Zero(kSlots)), no, yes);
}

template <LaneCode kCode>
HWY_INLINE Vector compute(Vector a, Vector b, Vector c) {
  using enum LaneCode;
  [[maybe_unused]] const auto x = hn::BitCast(kFloats, a);
  [[maybe_unused]] const auto y = hn::BitCast(kFloats, b);
  if constexpr (kCode == Add) return bits_of(hn::Add(x, y));
  if constexpr (kCode == Subtract) return bits_of(hn::Sub(x, y));
  if constexpr (kCode == Multiply) return bits_of(hn::Mul(x, y));
  if constexpr (kCode == Divide) return bits_of(hn::Div(x, y));
  if constexpr (kCode == AddProduct) return bits_of(hn::Add(x, hn::Mul(y, hn::BitCast(kFloats, c))));
  if constexpr (kCode == Sqrt) return bits_of(hn::Sqrt(x));
  // Highway's own Min and Max treat NaN as each processor does.
  if constexpr (kCode == Min) return bits_of(hn::IfThenElse(hn::Lt(x, y), x, y));
  if constexpr (kCode == Max) return bits_of(hn::IfThenElse(hn::Gt(x, y), x, y));
  if constexpr (kCode == Equal) return truth_of(kFloats, hn::Eq(x, y));
  if constexpr (kCode == Less) return truth_of(kFloats, hn::Lt(x, y));
  if constexpr (kCode == LessEqual) return truth_of(kFloats, hn::Le(x, y));
  if constexpr (kCode == AddInt) return hn::Add(a, b);
  if constexpr (kCode == SubtractInt) return hn::Sub(a, b);
  if constexpr (kCode == EqualInt) return truth_of(kSlots, hn::Eq(a, b));
  if constexpr (kCode == LessInt)
    return truth_of(kInts, hn::Lt(hn::BitCast(kInts, a), hn::BitCast(kInts, b)));
  if constexpr (kCode == And) return hn::And(a, b);
  if constexpr (kCode == Or) return hn::Or(a, b);
  if constexpr (kCode == Xor) return hn::Xor(a, b);
  if constexpr (kCode == AndNot) return hn::AndNot(a, b);
  if constexpr (kCode == Select) return choose(a, b, c);
  return a;
}

// The loads of operands that an operation does not use are optimised away.
template <LaneCode kCode, bool kMasked>
void run_tiles(const LaneOp& op, const Tiles* streams, size_t tiles) {
  Tiles a = streams[op.operands[0]];
  Tiles b = streams[op.operands[1]];
  Tiles c = streams[op.operands[2]];
  Tiles mask = streams[kMasked ? op.mask : 0];
  Tiles target = streams[op.target];
  for (; tiles > 0; --tiles) {
    for (size_t i = 0; i < kTile; i += hn::Lanes(kSlots)) {
      Vector value = compute<kCode>(hn::LoadU(kSlots, a.first + i), hn::LoadU(kSlots, b.first + i),
                                    hn::LoadU(kSlots, c.first + i));
      if constexpr (kMasked)
        value = choose(hn::LoadU(kSlots, mask.first + i), value, hn::LoadU(kSlots, target.first + i));
      hn::StoreU(value, kSlots, target.first + i);
    }
    a.first += a.stride;
    b.first += b.stride;
    c.first += c.stride;
    mask.first += mask.stride;
    target.first += target.stride;
  }
}

template <size_t... kCodes>
constexpr LaneKernels make_kernels(std::index_sequence<kCodes...> /*codes*/) {
  return {{run_tiles<static_cast<LaneCode>(kCodes), false>...},
          {run_tiles<static_cast<LaneCode>(kCodes), true>...}};
}

}  // namespace

const LaneKernels& target_kernels() {
  static constexpr LaneKernels kKernels = make_kernels(std::make_index_sequence<kVectorCodes>());
  return kKernels;
}

}  // namespace mote::script::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::script {

const LaneKernels& lane_kernels(kernel::Isa isa) { return MOTE_FOR_ISA(isa, target_kernels)(); }

}  // namespace mote::script
#endif
