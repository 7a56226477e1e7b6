#include <utility>

#include "kernel/prefetch.h"
#include "script/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "script/lanes_simd.cpp"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace mote::script::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_WASM && !HWY_HAVE_FLOAT64
#include "script/wasm_lanes-inl.h"
#else
namespace hn = hwy::HWY_NAMESPACE;
#endif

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

// Operands after the first `kVarying` are uniforms, and are loaded once. The loads of those that an operation
// does not use are optimised away.
template <LaneCode kCode, bool kMasked, size_t kVarying>
HWY_INLINE void run_tiles(const LaneOp& op, const Tiles* streams, size_t tiles, Tiles upcoming) {
  Tiles a = streams[op.operands[0]];
  Tiles b = streams[op.operands[1]];
  Tiles c = streams[op.operands[2]];
  Tiles mask = streams[kMasked ? op.mask : 0];
  Tiles target = streams[op.target];
  const Vector uniform_b = hn::LoadU(kSlots, b.first);
  const Vector uniform_c = hn::LoadU(kSlots, c.first);
  for (; tiles > 0; --tiles) {
    for (size_t i = 0; i < kTile; i += hn::Lanes(kSlots)) {
      Vector value = compute<kCode>(hn::LoadU(kSlots, a.first + i),
                                    kVarying > 1 ? hn::LoadU(kSlots, b.first + i) : uniform_b,
                                    kVarying > 2 ? hn::LoadU(kSlots, c.first + i) : uniform_c);
      if constexpr (kMasked)
        value = choose(hn::LoadU(kSlots, mask.first + i), value, hn::LoadU(kSlots, target.first + i));
      hn::StoreU(value, kSlots, target.first + i);
    }
    kernel::prefetch(upcoming.first);
    upcoming.next();
    a.next();
    b.next();
    c.next();
    mask.next();
    target.next();
  }
}

template <LaneCode kCode, bool kMasked>
void run_operation(const LaneOp& op, const Tiles* streams, size_t tiles, Tiles upcoming) {
  if constexpr (kCode == LaneCode::AddProduct || kCode == LaneCode::Select) {
    if (streams[op.operands[2]].stride != 0)
      return run_tiles<kCode, kMasked, 3>(op, streams, tiles, upcoming);
  }
  if constexpr (kCode != LaneCode::Copy && kCode != LaneCode::Sqrt) {
    if (streams[op.operands[1]].stride != 0)
      return run_tiles<kCode, kMasked, 2>(op, streams, tiles, upcoming);
  }
  run_tiles<kCode, kMasked, 1>(op, streams, tiles, upcoming);
}

Coverage coverage(Tiles mask, size_t tiles) {
  Vector any = hn::Zero(kSlots);
  Vector all = hn::Set(kSlots, 1);
  for (; tiles > 0; --tiles, mask.next()) {
    for (size_t i = 0; i < kTile; i += hn::Lanes(kSlots)) {
      any = hn::Or(any, hn::LoadU(kSlots, mask.first + i));
      all = hn::And(all, hn::LoadU(kSlots, mask.first + i));
    }
  }
  if (hn::AllTrue(kSlots, hn::Eq(any, hn::Zero(kSlots)))) return Coverage::None;
  return hn::AllFalse(kSlots, hn::Eq(all, hn::Zero(kSlots))) ? Coverage::All : Coverage::Some;
}

template <size_t... kCodes>
constexpr LaneKernels make_kernels(std::index_sequence<kCodes...> /*codes*/) {
  return {{run_operation<static_cast<LaneCode>(kCodes), false>...},
          {run_operation<static_cast<LaneCode>(kCodes), true>...},
          coverage};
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
