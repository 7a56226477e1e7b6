// Highway compiles this file once for each instruction set.
#include "draw/cell_loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/cell_loops_simd.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {
namespace {

// The cell that `place` is in, counted from `start`, or kHidden if it is not among the next `size`.
HWY_INLINE Words cell_within(Floats place, int32_t start, int32_t size) {
  const Floats floored = hn::Floor(hn::Add(place, hn::Set(kFloats, 0.5F)));
  const auto sound = hn::Lt(hn::Abs(floored), hn::Set(kFloats, 0x1p31F));
  const Words whole = hn::BitCast(kWords, hn::ConvertTo(kInts, hn::IfThenElseZero(sound, floored)));
  const Words cell = hn::Sub(whole, hn::Set(kWords, static_cast<uint32_t>(start)));
  const auto within =
      hn::And(hn::RebindMask(kWords, sound), hn::Lt(cell, hn::Set(kWords, static_cast<uint32_t>(size))));
  return hn::Or(cell, hn::VecFromMask(kWords, hn::Not(within)));
}

void locate(sim::Column<float> x, sim::Column<float> y, sim::Column<uint32_t> visible, size_t count,
            Rect area, int32_t* columns, int32_t* rows) {
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kFloats)) {
    const auto row = hn::BitCast(kInts, cell_within(floats_at(y, lane), area.y, area.height));
    const Words column =
        hn::Or(cell_within(floats_at(x, lane), area.x, area.width), hn::Not(words_at(visible, lane)));
    hn::StoreU(hn::Or(hn::BitCast(kInts, column), hn::BroadcastSignBit(row)), kInts, columns + lane);
    hn::StoreU(row, kInts, rows + lane);
  }
}

void address(const int32_t* columns, const int32_t* rows, size_t count, uint32_t cell_stride,
             uint32_t row_stride, uint32_t* places) {
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kInts)) {
    const auto column = hn::LoadU(kInts, columns + lane);
    const Words place =
        hn::Add(hn::Mul(hn::BitCast(kWords, column), every(cell_stride)),
                hn::Mul(hn::BitCast(kWords, hn::LoadU(kInts, rows + lane)), every(row_stride)));
    hn::StoreU(hn::AndNot(hn::BitCast(kWords, hn::BroadcastSignBit(column)), place), kWords, places + lane);
  }
}

void weigh(sim::Column<Color> colors, sim::Column<float> shares, size_t count, uint32_t* weights) {
  const Floats one = hn::Set(kFloats, 1);
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kFloats)) {
    const Floats share = floats_at(shares, lane);
    const Floats clamped = hn::Min(hn::IfThenElseZero(hn::Gt(share, hn::Zero(kFloats)), share), one);
    const Words half_steps = hn::ShiftLeft<1>(hn::And(words_at(colors, lane), hn::Set(kWords, 255)));
    const Floats scaled = hn::Mul(hn::ConvertTo(kFloats, hn::BitCast(kInts, half_steps)), clamped);
    const Words halves = hn::BitCast(kWords, hn::ConvertTo(kInts, scaled));
    hn::StoreU(hn::ShiftRight<1>(hn::Add(halves, hn::Set(kWords, 1))), kWords, weights + lane);
  }
}

HWY_INLINE auto among(Words glyphs, uint32_t first, uint32_t last) {
  return hn::Lt(hn::Sub(glyphs, hn::Set(kWords, first)), hn::Set(kWords, last - first + 1));
}

template <class Mask>
HWY_INLINE bool any_within(Mask mask, size_t lanes) {
  return !hn::AllFalse(kWords, mask) && !hn::AllFalse(kWords, hn::And(mask, hn::FirstN(kWords, lanes)));
}

bool are_showable(sim::Column<uint32_t> glyphs, size_t count) {
  if (glyphs.constant()) count = 1;
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kWords)) {
    const Words some = words_at(glyphs, lane);
    const auto doubtful = hn::Or(hn::Or(among(some, 1, 0x1f), among(some, 0x7f, 0x9f)),
                                 hn::Or(among(some, 0x2028, 0x206f), among(some, 0xd800, UINT32_MAX)));
    const auto direction_marks = hn::Or(among(some, 0x61c, 0x61c), among(some, 0x200e, 0x200f));
    if (any_within(hn::Or(doubtful, direction_marks), count - lane)) return false;
  }
  return true;
}

bool are_solid(sim::Column<uint32_t> glyphs, sim::Column<Color> colors, size_t count) {
  for (size_t lane = 0; lane < count; lane += hn::Lanes(kWords)) {
    const Words clearness = hn::AndNot(words_at(colors, lane), hn::Set(kWords, 255));
    const auto doubtful =
        hn::Or(hn::Eq(words_at(glyphs, lane), hn::Zero(kWords)), hn::Ne(clearness, hn::Zero(kWords)));
    if (any_within(doubtful, count - lane)) return false;
  }
  return true;
}

}  // namespace

constexpr CellLoops kCellLoops{locate, address, weigh, are_showable, are_solid};

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::draw {

const CellLoops& cell_loops(kernel::Isa isa) { return *MOTE_FOR_ISA(isa, kCellLoops); }

}  // namespace mote::draw
#endif
